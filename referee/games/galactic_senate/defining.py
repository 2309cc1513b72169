"""`define`: the table supplies figures, and `keep` carries them to later games."""

import re
from typing import TYPE_CHECKING

from referee.engine.definable import Definable, Written
from referee.engine.play import change
from referee.engine.visibility import EVERYONE, OWNER
from referee.errors import Invalid
from referee.games.galactic_senate.board.placing import warn_of_wrecks
from referee.games.galactic_senate.inputs.gaps import (
    EFFECTS,
    FIXED,
    NAMED,
    RANK,
    defined,
    figures_of,
    is_of_a_tech,
    keys_of,
    meaning,
    priced,
    public_definitions,
    read_gap,
    store,
)
from referee.games.galactic_senate.inputs.naming import announce_new, terrains, unused
from referee.games.galactic_senate.inputs.offers import At, names_of
from referee.games.galactic_senate.inputs.questions import Prompt
from referee.games.galactic_senate.model.effects import EFFECT, in_english, read_effects
from referee.games.galactic_senate.model.reference_sheet import STATION
from referee.games.galactic_senate.model.state import Player, Senate, State
from referee.language.names import fitting, spelt
from referee.language.signature import Parts
from referee.language.slots import Offer, Text, Words

if TYPE_CHECKING:
    from referee.storage.kept import Definitions

Typed = tuple[str, list[tuple[str, str]]]  # a thing, and each of its keys with the value as typed
TECH_COST = "(a tech's cost)"  # in the log, as the line would give its name away
_EFFECTS = re.compile(r"(?i) (effects?) ?=(.*?)(?= \w+ ?=|$)")


def _on_the_board(state: State) -> list[str]:
    return [*terrains(state), *(it.name for it in state.leaders), *(it.name for it in state.planets)]


def _is_about_a_tech(state: State, definition: Typed) -> bool:
    thing, pairs = definition
    keys = [read_gap(thing, *pair)[1] for pair in pairs]
    return any(is_of_a_tech(state, thing, key) for key in keys if key != EFFECT or "hire" not in keys)


class _Figures(Definable[Typed, State]):
    field = "defs"
    placeholder = "FIGURES"
    seen_by = OWNER.when(_is_about_a_tech, instead=TECH_COST)

    def read(self, text: str, state: State) -> Typed:
        """`scout cost=2 mp=3`, `scout.cost=2`, or `Robots rp=6 effect=lp 2, maintenance -1`."""
        undotted = re.sub(r"^([^ .=]+)\.", r"\1 ", text)
        tight = re.sub(r" ?([=/]) ?", r"\1", _EFFECTS.sub("", undotted))
        thing, *pairs = tight.replace(",", " ").split() or [""]
        pairs += [f"{key}={effects.strip(' ,')}" for key, effects in _EFFECTS.findall(undotted)]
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
        bearer = Text[State](1).offering(lambda _: [*techs, *pieces, *priced(state, "hire"), another])
        with_effects = Parts[State](f"THING {EFFECT}= EFFECTS", thing=bearer, effects=EFFECTS)
        return [figures_of([*FIXED, RANK, *stations, *named, another]), with_effects]

    def settle(self, play: Senate, definition: Typed) -> None:
        state, (typed, pairs) = play.state, definition
        figures = [read_gap(typed, *pair) for pair in pairs]
        if len({key for _, key, _ in figures}) < len(figures):
            raise Invalid("A figure is given twice.")
        for thing, key, value in sorted(figures, key=lambda figure: figure[1] == EFFECT):
            known = [*FIXED, *_on_the_board(state), *public_definitions(state)]
            is_named = keys_of(thing) is NAMED and thing != RANK
            if is_named and not is_of_a_tech(state, thing, key) and not spelt(thing, known):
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
    if key == EFFECT:
        is_secret = is_of_a_tech(play.state, thing, key)
        play.say("The effect is noted." if is_secret else f"{thing}: {in_english(read_effects(str(value)))}.")
        return
    text = meaning(thing, key)
    text = text[0].upper() + text[1:]
    play.say(f"{text}: {value}." if old in (None, value) else f"{change(f'{text}:', old, value)}.")
    if key == "armour":
        warn_of_wrecks(play, (unit for unit in play.state.units if unit.model == thing))


def ask_for_effect(play: Senate, player: Player, thing: str) -> None:
    """Of a tech or a leader that has just come into play. The brisk pace asks once, and the plain one says how."""
    if defined(play.state, thing, EFFECT) is not None:
        return
    is_tech = is_of_a_tech(play.state, thing, EFFECT)
    how = f"`define {'TECH' if is_tech else thing} effect=lp 2` and the like enter a lasting effect: `? effects`."
    if not play.state.is_brisk:
        play.say(how)
        return
    question = Prompt[str](
        player.name,
        f"What lasting effect has {'this tech' if is_tech else thing}?",
        "effects",
        EFFECTS,
        lambda text: define_one(play, thing, EFFECT, text),
        is_wanted=lambda: defined(play.state, thing, EFFECT) is None,
        on_skip=lambda: play.say(how),
        form="Like `lp 2, range 1` (see `? effects`), `none`",
        seen_by=OWNER if is_tech else EVERYONE,
        topic=EFFECT,
    )
    play.ask(question)


FIGURES = _Figures()
verbs = FIGURES.verbs("define scout cost=N upkeep=N", "what the sheet lacks: THING KEY=VALUE...")
