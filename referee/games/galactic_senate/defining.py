"""`define`: the table supplies figures, and `keep` carries them to later games."""

import re
from typing import TYPE_CHECKING

from referee.engine.definable import Definable, Written
from referee.engine.play import change
from referee.engine.visibility import OWNER
from referee.errors import Invalid
from referee.games.galactic_senate.board.placing import warn_of_wrecks
from referee.games.galactic_senate.inputs.gaps import (
    FIXED,
    NAMED,
    RANK,
    defined,
    figures_of,
    keys_of,
    meaning,
    priced,
    read_gap,
    store,
)
from referee.games.galactic_senate.inputs.naming import announce_new, terrains, unused
from referee.games.galactic_senate.inputs.offers import At, names_of
from referee.games.galactic_senate.model.reference_sheet import STATION
from referee.games.galactic_senate.model.state import Senate, State
from referee.language.names import fitting, spelt
from referee.language.slots import Offer, Words

if TYPE_CHECKING:
    from referee.storage.kept import Definitions

Typed = tuple[str, list[tuple[str, str]]]  # a thing, and each of its keys with the value as typed
TECH_COST = "(a tech's cost)"  # in the log, as the line would give its name away


def _on_the_board(state: State) -> list[str]:
    return [*terrains(state), *(it.name for it in state.leaders), *(it.name for it in state.planets)]


def _prices_a_tech(_: State, definition: Typed) -> bool:
    thing, pairs = definition
    return any(read_gap(thing, *pair)[1] == "rp" for pair in pairs)


class _Figures(Definable[Typed, State]):
    field = "defs"
    placeholder = "FIGURES"
    seen_by = OWNER.when(_prices_a_tech, instead=TECH_COST)

    def read(self, text: str, state: State) -> Typed:
        """`scout cost=2 mp=3`, or `scout.cost=2`."""
        undotted = re.sub(r"^([^ .=]+)\.", r"\1 ", text)
        tight = re.sub(r" ?([=/]) ?", r"\1", undotted)
        thing, *pairs = tight.replace(",", " ").split() or [""]
        if not pairs or "=" in thing or not all("=" in pair for pair in pairs):
            raise Invalid("Type `define THING KEY=VALUE...`, with the thing in one word. `? gaps` lists the figures.")
        return thing, [(key, value) for key, _, value in (pair.partition("=") for pair in pairs)]

    def completions(self, start: str, state: State) -> list[str]:
        return fitting(start, [*FIXED, RANK, *_on_the_board(state)])

    def options(self, at: At) -> list[Offer]:
        """A seat is offered its own leaders, planets and techs. The host is offered everyone's, but no tech."""
        state, player = at.state, at.state.player(at.player)
        highest = max((unit.number for unit in state.units if unit.is_station), default=0)
        stations = [f"{STATION}{level}" for level in range(1, highest + 2)]
        techs = [*player.projects, *player.techs] if at.private else []
        owners = [at.player] if at.private else state.names
        pieces = [it for name in owners for it in names_of((*state.leaders_of(name), *state.planets_of(name)))]
        named = [*terrains(state), *pieces, *priced(state, "upkeep"), *priced(state, "hire"), *techs]
        another = Words[State]("another terrain, leader, tech or station", unused("Name", state), most_words=1)
        return [figures_of([*FIXED, RANK, *stations, *named, another])]

    def settle(self, play: Senate, definition: Typed) -> None:
        state, (typed, pairs) = play.state, definition
        figures = [read_gap(typed, *pair) for pair in pairs]
        if len({key for _, key, _ in figures}) < len(figures):
            raise Invalid("A figure is given twice.")
        for thing, key, value in figures:
            known = [*FIXED, *_on_the_board(state), *(it for it, keys in state.defs.items() if "rp" not in keys)]
            if keys_of(thing) is NAMED and thing != RANK and key != "rp" and not spelt(thing, known):
                announce_new(play, thing, "name", known)
            define_one(play, thing, key, value)

    def definitions(self, state: State) -> "Definitions":
        return state.defs

    def enter(self, state: State, written: Written) -> None:
        for typed_key, text in written.values.items():
            with written.blaming(typed_key):
                thing, key, value = read_gap(written.thing, typed_key, text)
                if written.is_kept and defined(state, thing, key) is not None:
                    raise Invalid("it is given twice.")
                store(state, thing, key, value)


def _owner_of(state: State, thing: str) -> str | None:
    """Of a planet or a leader. Other figures are the table's: any seat may supply one, but none may change it."""
    owners = {it.name: it.owner for it in state.planets} | {it.name: it.owner for it in state.leaders}
    return owners.get(spelt(thing, owners) or "")


def define_one(play: Senate, thing: str, key: str, value: int | str) -> None:
    old = defined(play.state, thing, key)
    owner = _owner_of(play.state, thing)
    is_asked_for = old is None and play.asked == play.seat
    if (owner and not is_asked_for) or old not in (None, value):
        play.act_for(owner, "change that figure" if old is not None else "give that figure")
    store(play.state, thing, key, value)
    for planet in play.state.planets:
        if key == "potential" and spelt(thing, [planet.name]):
            planet.potential = None
    text = meaning(thing, key)
    text = text[0].upper() + text[1:]
    play.say(f"{text}: {value}." if old in (None, value) else f"{change(f'{text}:', old, value)}.")
    if key == "armour":
        warn_of_wrecks(play, (unit for unit in play.state.units if unit.model == thing))


FIGURES = _Figures()
verbs = FIGURES.verbs("define scout cost=N upkeep=N", "what the sheet lacks: THING KEY=VALUE...")
