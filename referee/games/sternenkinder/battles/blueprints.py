"""A blueprint is a printed unit with what a player has fitted to it: `cruiser with 2 torpedo and shield 1`."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import groupby
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from referee.errors import Invalid
from referee.games.sternenkinder.battles.items import (
    FIGURES,
    MOST_DICE,
    MOST_POINTS,
    SCALE,
    TECHNOLOGIES,
    Item,
    read_items,
)
from referee.games.sternenkinder.battles.keywords import keywords, levels
from referee.games.sternenkinder.battles.weapons import RANKS, Profile, Weapon, printed_weapon
from referee.games.sternenkinder.data.units import Unit, units, weapons

Arena = Literal["space", "ground", "easy"]
MOST_UNITS = 100  # on one side
PLANETARY_SHIELD, FORTRESS = "planetary-shield", "fortress"
ANTIORBITAL_GUN, MISSILE_BASE = "antiorbital-gun", "missile-base"
# What changes when a defensive building joins a space battle.
_IN_SPACE = {ANTIORBITAL_GUN: "antiorbital-beam and initiative 0 and no-stern", MISSILE_BASE: "no-stern"}


class Blueprint(Struct, frozen=True, eq=False, kw_only=True):
    """Equal blueprints are one object. `size` is the class that weapons scale by, and `arms` counts each weapon."""

    unit: Unit
    fitted: str
    arena: Arena
    size: str
    initiative: int
    move: int
    shield: int
    armor: int
    hull: int
    evasion: int
    keywords: dict[str, int]
    arms: dict[Weapon, int]
    point_defense: tuple[Weapon, ...]

    def __str__(self) -> str:
        return f"{self.unit.id} with {self.fitted}" if self.fitted else self.unit.id

    @property
    def rank(self) -> int:
        return RANKS[self.size.lower()]

    def counts_as(self, keyword: str) -> bool:
        """Whether it has that keyword, or is that kind of ground unit."""
        return keyword in self.keywords or keyword == self.unit.size

    def refitted(self, items: str) -> "Blueprint":
        """With more items, such as `projectile 1 and protection 2`. A later figure replaces an earlier one."""
        return blueprint(self.unit.id, " and ".join(filter(None, (self.fitted, items))), self.arena)


def suits(unit: Unit, arena: Arena) -> bool:
    if arena == "easy":
        return unit.kind in ("easy", "unique")
    if arena == "ground":
        return unit.kind == "ground" or unit.has("vehicle")
    return unit.size.lower() in RANKS or unit.id in _IN_SPACE


@cache
def blueprint(key: str, fitted: str, arena: Arena) -> Blueprint:
    """Raises Invalid for items that can't be read, or that go beyond the limits."""
    unit, items = units()[key], read_items(fitted) if fitted else []
    if fitted != (proper := " and ".join(map(str, items))):
        return blueprint(key, proper, arena)
    base = units()["fleet"] if arena == "easy" and unit.kind == "unique" else unit
    layers = [_printed_arms(base), read_items(_IN_SPACE[key]) if arena == "space" and key in _IN_SPACE else [], items]
    numbers = {item.name: item.number for layer in layers for item in layer if item.kind in ("figure", "technology")}
    if arena != "easy" and numbers.keys() & TECHNOLOGIES:
        raise Invalid("Projectile, energy, rockets and protection are technologies of easy combat. Name weapons here.")
    added = {item.name: item.number for layer in layers for item in layer if item.kind == "keyword"}
    for_weapons = {name: level for name, level in added.items() if keywords()[name].of_weapons}
    own = levels(base.keywords) | {name: level for name, level in added.items() if name not in for_weapons}
    figures = {
        name: numbers.get(name, own.get(name, 0) if name == "evasion" else getattr(base, name)) for name in FIGURES
    }
    figures["hull"] += numbers.get("protection", 0)
    armed = [found for layer in layers if (found := [item for item in layer if item.kind in ("weapon", "gun")])]
    arms = {_upgraded(it, numbers, for_weapons): copies for it, copies in _arms(armed[-1] if armed else []).items()}
    _check_limits(key, figures["hull"], arms)
    size = base.size if base.size.lower() in RANKS else "SupS" if "building" in own else "SS"
    size = next((item.name for item in reversed(items) if item.kind == "class"), size)
    guards = tuple(weapon for weapon in arms if "pd" in weapon.keywords)
    return Blueprint(
        unit=unit, fitted=fitted, arena=arena, size=size, keywords=own, arms=arms, point_defense=guards, **figures
    )


def _printed_arms(unit: Unit) -> list[Item]:
    """Read without the keywords' file, which an ordinary line has no need of."""
    parts = (text.partition(" ")[::2] if text[0].isdigit() else ("1", text) for text in unit.weapons)
    return [Item("weapon" if name in weapons() else "gun", name, int(copies)) for copies, name in parts]


def _arms(items: list[Item]) -> Counter[Weapon]:
    """A player's guns are called `gun`, `gun-2` and so on."""
    guns: dict[Item, Weapon] = {}
    arms: Counter[Weapon] = Counter()
    for item in items:
        kind = replace(item, number=1)
        if item.kind == "gun" and kind not in guns:
            _, reach, attack = item.name.split(" ", 2)
            guns[kind] = Weapon(
                id=f"gun-{len(guns) + 1}" if guns else "gun",
                range=int(reach),
                main=Profile.read(attack),
                keywords=levels(tuple(word for word in item.keywords if not SCALE.fullmatch(word))),
                scale=next(filter(SCALE.fullmatch, item.keywords), ""),
            )
        arms[guns.get(kind) or printed_weapon(item.name)] += item.number
    return arms


def _upgraded(weapon: Weapon, numbers: dict[str, int], added: dict[str, int]) -> Weapon:
    dice, easier, harder = (numbers.get(name, 0) for name in ("projectile", "energy", "rockets"))
    if weapon.main and (dice or easier or harder):
        main = weapon.main
        weapon = replace(weapon, main=Profile(main.dice + dice, main.hit - easier, main.damage + "h" * harder))
    return replace(weapon, keywords=weapon.keywords | added) if added else weapon


def _check_limits(key: str, hull: int, arms: dict[Weapon, int]) -> None:
    dice = sum(copies * max((it.dice for it in (w.main, w.special) if it), default=0) for w, copies in arms.items())
    if dice > MOST_DICE:
        raise Invalid(f"That {key} would roll {dice} dice a turn, and the most is {MOST_DICE}.")
    if hull > MOST_POINTS:
        raise Invalid(f"That {key} would have {hull} hull, and the most is {MOST_POINTS}.")


def listing(side: Iterable[Blueprint]) -> str:
    """A side as UnitList reads it, in order."""
    runs = ((design, len(list(same))) for design, same in groupby(side))
    return ", ".join(f"{count} {design}" if count > 1 else str(design) for design, count in runs) or "none"
