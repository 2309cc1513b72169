"""The gaps, or figures that the sheet lacks: how they are named, read and stored."""

import re
from collections.abc import Iterable
from typing import Any

from referee.english import joined
from referee.errors import Invalid, Refused
from referee.games.galactic_senate.inputs.naming import is_a_name, kind_of
from referee.games.galactic_senate.model.effects import EFFECT, NO_EFFECT, WORDS, added_to, as_typed, read_effects
from referee.games.galactic_senate.model.pieces import Planet, Unit
from referee.games.galactic_senate.model.reference_sheet import SHIPS, STATION, TROOP
from referee.games.galactic_senate.model.state import MOST_PLAYERS, State
from referee.language.cursor import Cursor
from referee.language.effects import list_of
from referee.language.keys import pairs_of
from referee.language.names import UnknownName, fitting, fold, resolve, spelt
from referee.language.signature import Parts
from referee.language.slots import LARGEST_NUMBER, Number, Offer, Slot, Text, Words

MOST_SIDES = 1000

# Each key in plain words, in which {} is the thing.
_UNIT = {
    "cost": "the LP to build a {}",
    "upkeep": "the LP of maintenance for a {}",
    "repair": "the LP to repair one point of a {}",
    "armour": "the armour of a {}",
    "mp": "the MP of a {}",
    "acc": "the accuracy of a {}",
    "def": "the defence of a {}",
    "dmg": "the damage that a {} deals",
    "slots": "the tech slots of a {}",
}
FIXED = dict.fromkeys((*SHIPS, TROOP), _UNIT) | {
    "transport": _UNIT
    | {
        "supply": "the supply that a transport gives (1 or 2)",
        "troops": "the number of troops that a transport carries",
    },
    "colony": {"cost": "the CR to found a colony"},
    "outpost": {"cost": "the CR to place an outpost", "upkeep": "the CR of upkeep for an outpost"},
    "base": {"cost": "the CR for a Colony Base"},
    "morale": {"cost": "the CR to raise morale by one"},
    "capital": {"cost": "the CR to change the capital"},
    "combat": {"die": "the number of sides of the combat die"},
    "subdue": {"intel": "the Intel that it takes to subdue a leader"},
    "fire": {"ga": "the GA lost for firing a leader in the Civilian Phase"},
    "ruler": {"share": "the share of all votes that elects a ruler (such as 2/3, or majority)"},
}
# Of terrains, leaders, planets and techs, which the table names. Research is secret, so a tech goes unnamed.
NAMED = {
    "upkeep": "the CR of upkeep a round for {}",
    "hire": "the CR to hire {}",
    "potential": "the LP potential of {}",
    "rp": "the RP that this tech costs",
    "level": "the level of this tech",
    "size": "the slots that this tech fills",
    "hull": "the smallest class of ship that takes this tech",
    EFFECT: "the lasting effect",
}
OF_TECHS = ("rp", "level", "size", "hull")
_IN_FULL = ("slots", "troops", "level", "size", "hull", EFFECT)  # no prefix stands for these
RANK = "rank"
_STATION = re.compile(rf"{STATION}([1-9]\d{{0,5}})")


class Share(Slot[str, object]):
    """A fraction of the votes, or `majority`."""

    def read(self, text: str, state: object) -> str:
        parts = re.fullmatch(r"(\d{1,4}) ?/ ?(\d{1,4})", text.strip())
        if parts and 0 < int(parts[1]) <= int(parts[2]):
            return f"{int(parts[1])}/{int(parts[2])}"
        if fold(text) and "majority".startswith(fold(text)):
            return "majority"
        raise Invalid(f'"{text}" is no share of the votes. Type a fraction, such as 2/3, or majority.')

    def options(self, at: Cursor[object]) -> Iterable[Offer]:
        return ["majority", Words("a fraction", "2/3", most_words=1)]


class _Effects(Slot[str, object]):
    """A list of effects, spelt out in full."""

    def read(self, text: str, state: object) -> str:
        if not text.strip(" ,"):
            raise Invalid(f"Give effects, such as `lp 2, range 1`, or `{NO_EFFECT}`.")
        return as_typed(read_effects(text))

    def options(self, at: Cursor[object]) -> Iterable[Offer]:
        return [list_of(WORDS.values()), NO_EFFECT]


EFFECTS = _Effects()


def keys_of(thing: str) -> dict[str, str]:
    return FIXED.get(thing) or (_UNIT if _STATION.fullmatch(thing) else NAMED)


def meaning(thing: str, key: str) -> str:
    if thing == RANK:
        return f"the GA for rank {key} in a category"
    station = _STATION.fullmatch(thing)
    return keys_of(thing)[key].format(f"level {station[1]} station" if station else thing)


def gap_name(typed: str, key: str) -> tuple[str, str]:
    """The thing and the key, as they are stored."""
    thing, key = fold(typed), EFFECT if fold(key) == f"{EFFECT}s" else key

    def among(keys: Iterable[str]) -> list[str]:
        return [it for it in keys if it not in _IN_FULL or it == fold(key)]

    if thing == STATION:
        raise Invalid("A station's figures go by its level: station1, station2 and so on.")
    if thing in (RANK, "ranks"):
        return RANK, str(Number(1).read(key, None))
    if thing.removesuffix("s") in FIXED:
        thing = thing.removesuffix("s")
    elif not _STATION.fullmatch(thing):
        if not is_a_name(typed):
            raise Invalid(f'"{typed}" is no name: a name is one word, starting with a letter.')
        thing = "gaia" if thing == "gia" else typed
        if not fitting(key, among(NAMED)) or fold(key) in ("r", "re"):  # then it can't be one that the table names
            hint = f"For a tech or a leader: `define {typed} effect={key.lower()} N`." if key.lower() in WORDS else ""
            thing = resolve(typed, FIXED, f'thing with a figure "{key}", called', hint=hint)
    keys = keys_of(thing)
    spellings = {"armor": "armour", "accuracy": "acc", "defence": "def", "defense": "def", "damage": "dmg"}
    try:
        return thing, resolve(spellings.get(key.lower(), key), among(keys), "figure")
    except UnknownName:
        raise Invalid(f'{thing} has no figure "{key}". It has {joined(keys)}.') from None


def _number(thing: str, key: str) -> Number[Any]:
    if key in ("level", "troops") and thing != RANK:
        return Number(1)
    return Number(-LARGEST_NUMBER if thing == RANK or key in ("acc", "def", "supply") else 0)


def read_gap(typed: str, typed_key: str, text: str) -> tuple[str, str, int | str]:
    """One figure, from a line, a save or a kept file."""
    thing, key = gap_name(typed, typed_key)
    if key == "share":
        return thing, key, Share().read(text, None)
    if key == EFFECT:
        return thing, key, EFFECTS.read(text, None)
    value = _number(thing, key).read(text, None)
    if key == "supply" and value not in (1, 2):
        raise Refused("supply-number", f"A transport supplies 1 or 2, not {value}.")
    if key == "die" and not 2 <= value <= MOST_SIDES:
        raise Refused("gap-combat-die", f"A die has 2 to {MOST_SIDES} sides, not {value}.")
    if key == "armour" and not value:
        raise Refused("damage", "A unit without armour is destroyed, so it needs at least 1.")
    return thing, key, value


def figures_of(things: Iterable[Offer], only: str = "") -> Parts[State]:
    """As an option: one of the things, and its figures, or `only` that one."""

    def pairs(at: Cursor[State]) -> list[Offer]:
        typed = at.given["thing"]
        thing = next((it for it in (*FIXED, RANK) if fold(typed) in (it, f"{it}s")), fold(typed))
        keys = map(str, range(1, MOST_PLAYERS + 1)) if thing == RANK else keys_of(thing)
        wanted = [only] if only else [key for key in keys if key != EFFECT]
        return [pairs_of({key: Share() if key == "share" else _number(thing, key) for key in wanted})]

    return Parts("THING PAIRS", thing=Text(1).offering(lambda _: things), pairs=Text().offering(pairs))


def priced(state: State, key: str) -> list[str]:
    """What the table has named only to give it that figure: terrains or leaders that aren't in the game yet."""
    named = (thing for thing, keys in state.defs.items() if key in keys and keys_of(thing) is NAMED)
    return [thing for thing in named if not kind_of(thing, state)]


def is_of_a_tech(state: State, thing: str, key: str) -> bool:
    """Whether the figure is secret. What has an effect is taken for a tech until it is known to be something else."""
    if key != EFFECT:
        return key in OF_TECHS
    return not kind_of(thing, state) and all(defined(state, thing, it) is None for it in ("hire", "upkeep"))


def public_definitions(state: State) -> dict[str, dict[str, int | str]]:
    """A tech's figures would give its name away."""
    shown = {
        thing: {key: it for key, it in values.items() if not is_of_a_tech(state, thing, key)}
        for thing, values in state.defs.items()
    }
    return {thing: shown[thing] for thing in sorted(shown, key=str.lower) if shown[thing]}


def store(state: State, thing: str, key: str, value: int | str) -> None:
    state.defs.setdefault(spelt(thing, state.defs) or thing, {})[key] = value


def defined(state: State, thing: str, key: str) -> int | str | None:
    return state.defs.get(spelt(thing, state.defs) or "", {}).get(key)


class Gaps:
    """Gives a sum what the table has filled each gap with. If any is still `missing`, the sum is worthless."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.missing: list[tuple[str, str]] = []

    def __call__(self, thing: str, key: str) -> int:
        return int(self.text(thing, key) or 0)

    def text(self, thing: str, key: str) -> str:
        value = defined(self.state, thing, key)
        if value is None and (thing, key) not in self.missing:
            self.missing.append((thing, key))
        return "" if value is None else str(value)

    def of_unit(self, unit: Unit, key: str) -> int:
        """Its type's `mp`, `dmg` or `armour`, with the effects on it."""
        return max(1 if key == "armour" else 0, self(unit.model, key) + added_to(self.state, unit, key))

    def potential(self, planet: Planet) -> int:
        return self(planet.name, "potential") if planet.potential is None else planet.potential


def known_figure(state: State, unit: Unit, key: str) -> int | None:
    """A unit's figure with its effects, if the table has given it."""
    gaps = Gaps(state)
    value = gaps.of_unit(unit, key)
    return None if gaps.missing else value
