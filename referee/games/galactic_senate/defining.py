"""`define`: the table supplies figures, and `keep` carries them to later games."""

import re
from typing import TYPE_CHECKING

from referee.engine.play import change
from referee.engine.verbs import Verbs
from referee.errors import Invalid
from referee.games.galactic_senate.board.placing import warn_of_wrecks
from referee.games.galactic_senate.inputs.gaps import FIXED, NAMED, RANK, defined, keys_of, meaning, read_gap, store
from referee.games.galactic_senate.inputs.naming import announce_new, spelt, terrains
from referee.games.galactic_senate.model.state import Senate, State
from referee.language.names import fitting
from referee.language.slots import Text

if TYPE_CHECKING:
    from referee.storage.kept import Definitions, Kept

verbs = Verbs()


class _Definition(Text[State]):
    def completions(self, start: str, state: State) -> list[str]:
        return fitting(start, [*FIXED, RANK, *_on_the_board(state)])


def _on_the_board(state: State) -> list[str]:
    return [*terrains(state), *(it.name for it in state.leaders), *(it.name for it in state.planets)]


def read_definition(text: str) -> list[tuple[str, str, int | str]]:
    """`scout cost=2 mp=3`, or `scout.cost=2`."""
    undotted = re.sub(r"^([^ .=]+)\.", r"\1 ", text)
    tight = re.sub(r" ?([=/]) ?", r"\1", undotted)
    thing, *pairs = tight.replace(",", " ").split() or [""]
    if not pairs or "=" in thing or not all("=" in pair for pair in pairs):
        raise Invalid("Type `define THING KEY=VALUE...`, with the thing in one word. `? gaps` lists the figures.")
    figures = [read_gap(thing, *pair.split("=", 1)) for pair in pairs]
    if len({key for _, key, _ in figures}) < len(figures):
        raise Invalid("A figure is given twice.")
    return figures


@verbs.add(
    "define FIGURES",
    "what the sheet lacks: THING KEY=VALUE...",
    "aside",
    example="define scout cost=N upkeep=N",
    after_the_end=True,
    figures=_Definition(),
)
def define(play: Senate, figures: str) -> None:
    for thing, key, value in read_definition(figures):
        known = [*FIXED, *_on_the_board(play.state), *(it for it, keys in play.state.defs.items() if "rp" not in keys)]
        if keys_of(thing) is NAMED and thing != RANK and key != "rp" and not spelt(thing, known):
            announce_new(play, thing, "name", known)
        define_one(play, thing, key, value)


def define_one(play: Senate, thing: str, key: str, value: int | str) -> None:
    old = defined(play.state, thing, key)
    store(play.state, thing, key, value)
    for planet in play.state.planets:
        if key == "potential" and spelt(thing, [planet.name]):
            planet.potential = None
    text = meaning(thing, key)
    text = text[0].upper() + text[1:]
    play.say(f"{text}: {value}." if old in (None, value) else f"{change(f'{text}:', old, value)}.")
    if key == "armour":
        warn_of_wrecks(play, (unit for unit in play.state.units if unit.model == thing))


def definitions(state: State) -> "Definitions":
    return {thing: dict(keys) for thing, keys in state.defs.items()}


def adopt(state: State, kept: "Kept") -> None:
    for thing, key, value in kept.read(read_gap):
        store(state, thing, key, value)
