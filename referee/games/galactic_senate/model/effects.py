"""The lasting effects of techs, leaders and planets: the words that the table defines them in, and what they add."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from referee.games.galactic_senate.model.pieces import Unit
from referee.games.galactic_senate.model.reference_sheet import TROOP
from referee.games.galactic_senate.model.state import Player, State
from referee.language.effects import Effect, Vocabulary
from referee.language.names import fold
from referee.language.slots import LARGEST_NUMBER, Number
from referee.reply import Term

EFFECT, NO_EFFECT = "effect", "none"
WORDS = Vocabulary[None]("effect", {"n": Number(-LARGEST_NUMBER), "roll": Number(1)})
for _usage, _english in {
    "lp N": "{n:+} LP",
    "potential N": "{n:+} LP potential on each colony",
    "maintenance N": "{n:+} LP of maintenance",
    "rp N": "{n:+} RP",
    "science N": "{n:+} RP per scientist",
    "fp N": "{n:+} FP",
    "cr N": "{n:+} CR of revenue",
    "range N": "{n:+} range",
    "supply N": "{n:+} supply in range",
    "mp N": "{n:+} MP",
    "acc N": "{n:+} accuracy",
    "def N": "{n:+} defence",
    "dmg N": "{n:+} damage",
    "armour N": "{n:+} armour",
    "ground N": "{n:+} accuracy for troops",
    "fitted": "only on units upgraded with it",
    "public": "no secret",
}.items():
    WORDS.declare(_usage, _english, None)
WORDS.declare("soak N [on ROLL]", "soaks {n} damage", None, n=Number(1))

Effects = tuple[Effect[None], ...]


@lru_cache(maxsize=512)
def read_effects(text: str) -> Effects:
    return () if fold(text) == NO_EFFECT else WORDS.read_list(text)


def as_typed(effects: Effects) -> str:
    typed = (f"soak {it.amount} on {roll}" if (roll := it.arguments.get("roll")) else str(it) for it in effects)
    return ", ".join(typed) or NO_EFFECT


def in_english(effects: Effects) -> str:
    said = (
        it.english() + (f" on a roll of {roll} or less" if (roll := it.arguments.get("roll")) else "") for it in effects
    )
    return ", ".join(said) or "no lasting effect"


def effects_of(state: State, name: str) -> Effects:
    figures = next((keys for thing, keys in state.defs.items() if fold(thing) == fold(name)), {})
    return read_effects(str(figures.get(EFFECT, NO_EFFECT)))


def _has(effects: Effects, word: str) -> bool:
    return any(effect.name == word for effect in effects)


class Source(NamedTuple):
    """`label` is what anybody may read of it. A leader or a planet helps the units in its `system`."""

    name: str
    label: str
    effects: Effects
    is_tech: bool = False
    system: str | None = None


def sources(state: State, player: Player) -> Iterator[Source]:
    """An inactive leader does nothing. A secret tech goes by its place in its owner's list."""
    if not any(EFFECT in figures for figures in state.defs.values()):
        return
    for number, tech in enumerate(player.techs, 1):
        if effects := effects_of(state, tech):
            yield Source(tech, tech if _has(effects, "public") else f"secret tech {number}", effects, is_tech=True)
    posts = [(it.name, it.at) for it in state.leaders_of(player.name) if it.state == "active"]
    for name, place in (*posts, *((it.name, it.system) for it in state.planets_of(player.name))):
        if effects := effects_of(state, name):
            yield Source(name, name, effects, system=place and state.system_of(place))


def lasting(state: State, player: Player, word: str, times: int = 1) -> list[Term]:
    """A line for each effect of that word on a whole empire."""
    found = ((source, it) for source in sources(state, player) for it in source.effects if it.name == word)
    return [Term(f"{source.label}: {it.english()}", it.amount * times, "effects") for source, it in found]


def added(state: State, player: Player, word: str) -> int:
    return sum(int(term.amount) for term in lasting(state, player, word))


def _helps(state: State, source: Source, unit: Unit, word: str) -> bool:
    is_fitted = any(fold(it.tech or "") == fold(source.name) for it in unit.upgrades)
    if is_fitted or _has(source.effects, "fitted"):
        return is_fitted
    is_there = source.is_tech or source.system == state.system_of(unit.at)
    return is_there and (unit.type == TROOP) == (word == "ground")


def on_unit(state: State, unit: Unit, word: str) -> list[tuple[Source, Effect[None]]]:
    """An upgrade goes on working after its unit is traded to somebody without the tech."""
    own = list(sources(state, state.player(unit.owner)))
    known = {fold(source.name) for source in own}
    foreign = [it.tech for it in unit.upgrades if it.tech and fold(it.tech) not in known]
    every = [*own, *(Source(tech, "an upgrade", effects_of(state, tech), is_tech=True) for tech in foreign)]
    return [
        (source, it)
        for source in every
        for it in source.effects
        if it.name == word and _helps(state, source, unit, word)
    ]


def called_out(state: State, unit: Unit, word: str) -> list[Term]:
    """A line for each effect on a unit. In combat the sheet has techs called out, so they are named."""
    return [Term(f"{source.name}: {it.english()}", it.amount, "effects") for source, it in on_unit(state, unit, word)]


def added_to(state: State, unit: Unit, word: str) -> int:
    return sum(effect.amount for _, effect in on_unit(state, unit, word))
