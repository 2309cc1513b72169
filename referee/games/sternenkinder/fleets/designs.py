"""A design is a blueprint with its speed on the galaxy map. Named blueprints and rosters hold them as text."""

import re
from functools import lru_cache

from msgspec import Struct

from referee.errors import Invalid
from referee.games.sternenkinder.battles.blueprints import Arena, Blueprint, suits
from referee.games.sternenkinder.battles.named_designs import SPEED, expand_names
from referee.games.sternenkinder.battles.unit_lists import BlueprintName
from referee.games.sternenkinder.data.units import find_unit, units
from referee.games.sternenkinder.model.state import State
from referee.language.slots import ListOf, Number, Slot

MOST_SPEED = 20
SPEEDS: Slot[int] = Number(0, MOST_SPEED)
ARENAS: tuple[Arena, ...] = ("space", "ground", "easy")


class Design(Struct, frozen=True):
    """`speed` is the table's word for a drive in the book that we lack."""

    blueprint: Blueprint
    speed: int | None = None

    def __str__(self) -> str:
        return str(self.blueprint) if self.speed is None else f"{self.blueprint} speed {self.speed}"

    @property
    def type(self) -> str:
        return self.blueprint.unit.id

    @property
    def is_ship(self) -> bool:
        return self.blueprint.arena != "ground"


def read_design(text: str, state: State) -> Design:
    """`UNIT [with ITEMS] [speed N]`."""
    return _design(text, state.easy)


@lru_cache(maxsize=1024)  # every roster is read again after each command
def _design(text: str, easy: bool) -> Design:
    found = re.fullmatch(rf"(.*?){SPEED}", " ".join(text.lower().split()))
    assert found
    unit = find_unit(re.split(r" with\b", found[1])[0], units().values())
    arenas = [arena for arena in ARENAS if suits(unit, arena)]
    if not arenas:
        raise Invalid(f"{unit.name} is no ship or ground unit.")
    arena: Arena = "ground" if unit.kind == "ground" else "easy" if easy and "easy" in arenas else arenas[0]
    fitted = re.sub(r"^.*?(?= with\b|$)", unit.id, found[1], count=1)
    speed = SPEEDS.read(found[2], None) if found[2] else None
    return Design(BlueprintName(arena).read(fitted, None), speed)


class _Design(Slot[Design, State]):
    def read(self, text: str, state: State) -> Design:
        return read_design(text, state)


class _Roster(Slot[list[Design], State]):
    def read(self, text: str, state: State) -> list[Design]:
        """Its complaint quotes nothing, since the others can read it."""
        try:
            return ListOf(_Design(), may_be_empty=True).read(expand_names(text, state, items=True, speed=True), state)
        except Invalid:
            text = "That roster is not understood. List units like `2 k1, cruiser with torpedo speed 2`."
            raise Invalid(text) from None


ROSTER = _Roster()
