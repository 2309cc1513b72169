"""The printed units and weapons, read from the rulebook's data when first needed."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from referee.components import read_data
from referee.language.names import fitting, resolve
from referee.language.slots import S, Slot

GAME_ID = "sternenkinder"
SIZES = ("SS", "SupS", "MS", "CS", "MC")
Confidence = Literal["high", "medium", "low"]


class Unit(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """`size` is one of SIZES, or `infantry` or `vehicle`. Ground units cost food and the rest AWE; a unit with no
    `cost` is not for sale. `upkeep` is due for each full `upkeep_per` units."""

    id: str = ""
    name: str
    kind: Literal["hull", "standard", "neutral", "unique", "objective", "ground", "easy"]
    size: str = ""
    initiative: int = 0
    move: int = 0
    strategic_move: int = 0
    shield: int = 0
    armor: int = 0
    hull: int = 0
    weapons: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    slots: str = ""
    cost: int | None = None
    upkeep: int = 0
    upkeep_per: int = 1
    confidence: Confidence = "high"
    note: str = ""

    def has(self, keyword: str) -> bool:
        return any(each.split()[0] == keyword for each in self.keywords)

    def upkeep_of(self, count: int) -> int:
        return self.upkeep * (count // self.upkeep_per)


class PrintedWeapon(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The head of weapons.toml explains the fields."""

    id: str = ""
    name: str
    range: int = 1
    attack: str = ""
    scale: str = ""
    against: tuple[str, ...] = ()
    attack_against: str = ""
    no_effect: str = ""
    keywords: tuple[str, ...] = ()
    confidence: Confidence = "high"
    note: str = ""


@cache
def units() -> dict[str, Unit]:
    """By id, in printed order."""
    return {key: replace(unit, id=key) for key, unit in read_data(GAME_ID, "units", dict[str, Unit]).items()}


@cache
def weapons() -> dict[str, PrintedWeapon]:
    """By id, in printed order."""
    return {key: replace(it, id=key) for key, it in read_data(GAME_ID, "weapons", dict[str, PrintedWeapon]).items()}


def find_unit(typed: str, among: Iterable[Unit], prefer: Iterable[str] = ()) -> Unit:
    """By id or printed name, or a unique prefix or word of one. A prefix is tried on the ids in `prefer` first."""
    names = {unit.name: unit.id for unit in among}
    return units()[resolve(typed, names.values(), "unit", aliases=names, prefer=prefer)]


class UnitName(Slot[str, S]):
    """Reads the id of a unit that `counts`."""

    most_words = 6

    def __init__(self, counts: Callable[[Unit], object] = lambda unit: True) -> None:
        self.counts = counts

    def read(self, text: str, state: S) -> str:
        if text in units() and self.counts(units()[text]):
            return text
        return find_unit(text, filter(self.counts, units().values())).id

    def completions(self, start: str, state: S) -> list[str]:
        return fitting(start, [unit.id for unit in units().values() if self.counts(unit)])
