"""The keywords of units and weapons, and how far the referee applies each."""

from functools import cache
from typing import Literal

from msgspec import Struct

from referee.components import read_data
from referee.games.sternenkinder.data.units import GAME_ID

Handling = Literal["applied", "reminder", "undefined", "outside"]


class Keyword(Struct, frozen=True, forbid_unknown_fields=True):
    """The head of keywords.toml explains the fields."""

    name: str
    handling: Handling
    text: str
    section: str = "Standardized building plans"
    of_weapons: bool = False
    numbered: bool = False


@cache
def keywords() -> dict[str, Keyword]:
    return read_data(GAME_ID, "keywords", dict[str, Keyword])


def levels(printed: tuple[str, ...]) -> dict[str, int]:
    """Each keyword with its number, or 0: `evasion 2` gives 2, and `lethal cs+` 0."""
    parts = (keyword.partition(" ") for keyword in printed)
    return {name: int(number) if number.isdigit() else 0 for name, _, number in parts}


def handling(name: str, level: int) -> Handling:
    """A ground unit's `repair` is defined, and a ship's `repair 2` is not."""
    return "undefined" if name == "repair" and level else keywords()[name].handling
