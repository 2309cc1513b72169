"""What stands on the board: planets, units, leaders and the links between systems."""

from typing import Annotated, Literal

from msgspec import Meta

from referee.engine.state import Count, Record
from referee.games.galactic_senate.model.reference_sheet import SHIPS, STATION
from referee.reply import Term

Positive = Annotated[int, Meta(ge=1)]
Pair = Annotated[list[str], Meta(min_length=2, max_length=2)]


class Planet(Record, omit_defaults=True):
    """A colony, or without a terrain, an outpost."""

    name: str
    system: str
    owner: str
    terrain: str | None = None
    farmers: Count = 0
    workers: Count = 0
    scientists: Count = 0
    potential: Count | None = None
    morale: int = 0

    @property
    def is_colony(self) -> bool:
        return self.terrain is not None

    @property
    def kind(self) -> str:
        """Its row in the revenue and supply tables."""
        if self.terrain is None:
            return "outpost"
        return self.terrain if self.terrain in ("gaia", "fertile") else "other"

    @property
    def pop(self) -> int:
        return self.farmers + self.workers + self.scientists

    def working_as(self, job: str) -> int:
        return int(getattr(self, f"{job}s"))

    def gain_one(self, job: str) -> None:
        setattr(self, f"{job}s", self.working_as(job) + 1)

    def lose_one(self, job: str) -> None:
        setattr(self, f"{job}s", max(0, self.working_as(job) - 1))


class Upgrade(Record, omit_defaults=True):
    """Without a `tech`, only the level is known."""

    level: Positive
    mini: bool = False
    tech: str | None = None


class Unit(Record, omit_defaults=True):
    """A ship is `at` a system, and a troop or station at a planet. `number` is a station's level, and the others'
    running number. `trip` is the working of its last move. A troop `aboard` a transport is at that ship's system."""

    type: str
    number: Positive
    owner: str
    at: str
    damage: Count = 0
    upgrades: list[Upgrade] = []
    trip: list[Term] = []
    aboard: str | None = None

    @property
    def name(self) -> str:
        return f"{STATION} {self.at}" if self.is_station else f"{self.type}{self.number}"

    @property
    def model(self) -> str:
        """The thing whose figures it uses: `scout`, `station2`."""
        return f"{STATION}{self.number}" if self.is_station else self.type

    @property
    def is_ship(self) -> bool:
        return self.type in SHIPS

    @property
    def is_station(self) -> bool:
        return self.type == STATION


class Leader(Record, omit_defaults=True):
    name: str
    owner: str
    state: Literal["active", "inactive"] = "active"
    at: str | None = None


class Link(Record):
    between: Pair
    distance: Positive

    def other_end(self, system: str) -> str:
        one, other = self.between
        return other if system == one else one
