"""What lies on the galaxy map: its systems and the pieces in them."""

from collections import Counter
from typing import Literal

from referee.engine.state import Count, Record
from referee.games.sternenkinder.data.tables import split_building

PLANETS = ("planet", "homeworld")
DANGEROUS = ("storm", "black hole", "supernova")
FINDS = ("planet", "asteroids", "nebula", "deep space", "anomaly", *DANGEROUS)
KINDS = ("unknown", "homeworld", "galactic center", *FINDS)
CHARACTERS = ("agent", "diplomat", "police")
NEUTRAL = "neutral"
Band = Literal["pirates", "pirate base", "gav", "cult", "kosme"]
Mark = Literal["seed", "mother seed", "closed", "researched"]
PIECE_NAMES = {"r": "research ship", "c": "colony ship", "f": "fleet"}


class Piece(Record, omit_defaults=True):
    """A civilian ship or a fleet marker. `moved` and `acts`, its institutional actions, are of this round.

    A fleet's `roster` is secret, and is kept only with that option. `posing`, why it counts as an agent, `pace`, what
    changes its speed, and `researching` are of this round too. A `surveyor` is a fleet that does a research ship's
    work, and `band` says what a neutral fleet is, with its `ships` as far as they were named.

    An `army` holds ground units alone. `trail` has the hexes that a fleet came from this round, and `retreated` the
    round of its last retreat. One that is `away` at a distant war is off the map until the end phase.
    """

    at: str
    character: str | None = None
    moved: bool = False
    acts: list[str] = []
    roster: list[str] = []
    posing: Literal["witness", "hatred"] | None = None
    pace: dict[str, int] = {}
    researching: bool = False
    cargo: list[Literal["contraband", "gold contraband", "mother seed", "singularity"]] = []
    surveyor: bool = False
    band: Band | None = None
    ships: list[str] = []
    army: bool = False
    trail: list[str] = []
    retreated: Count = 0
    away: bool = False

    @property
    def roles(self) -> set[str]:
        return {*filter(None, [self.character, self.posing and "agent"])}


class Lease(Record):
    """A building on another player's planet, which works for its `holder`."""

    building: str
    holder: str


class PlanetaryEvent(Record, omit_defaults=True):
    """It works from round `since`. `taken` are the options whose rewards were received, such as `b1`."""

    name: str
    since: int
    taken: list[str] = []


class System(Record, omit_defaults=True):
    """A hex that is face up or has something on it.

    `founder` settled the planet first. `builder` made the route, and `gatekeeper` a gate that stands on no planet.
    `eyes` is the level of a wonder, which is its `keeper`'s, or of an anomaly, which is finished at its `depth`.
    `linked` says that the colony has been connected before.
    """

    kind: str = "unknown"
    yields: list[str] = []
    owner: str | None = None
    founder: str | None = None
    level: Count = 0
    buildings: list[str] = []
    shield: Count = 0
    bombardment: Count = 0
    embassy: str | None = None
    gatekeeper: str | None = None
    route: bool = False
    builder: str | None = None
    blockade: str | None = None
    networks: dict[str, Count] = {}
    guards: dict[str, Count] = {}
    this_round: list[Literal["founded", "grown", "new shipyard", "bombarded", "center", "cult lowered"]] = []
    linked: bool = False
    wonder: str | None = None
    keeper: str | None = None
    eyes: Count = 0
    depth: Count = 0
    studied_by: list[str] = []
    cult: Count = 0
    branch: str | None = None
    branch_in_slot: bool = False
    leases: list[Lease] = []
    mines: list[str] = []
    marks: list[Mark] = []
    events: list[PlanetaryEvent] = []
    strained: bool = False  # by a forced development, so it misses the next income

    @property
    def holder(self) -> str | None:
        """Of the planet or the wonder."""
        return self.owner or self.keeper

    @property
    def centered(self) -> bool:
        return "center" in self.buildings or "center" in self.this_round

    @property
    def open_route(self) -> bool:
        return self.route and "closed" not in self.marks

    def held_by(self, name: str) -> list[str]:
        """The buildings that work for that player."""
        if not self.leases:
            return list(Counter(self.buildings).elements()) if name == self.owner else []
        own = [it.building for it in self.leases if it.holder == name]
        if name != self.owner:
            return own
        return [*(Counter(self.buildings) - Counter(it.building for it in self.leases)).elements(), *own]

    def settle_leases(self) -> None:
        """Ends those whose building is gone."""
        left, leases, self.leases = list(self.buildings), self.leases, []
        for lease in (it for it in leases if it.building in left):
            left.remove(lease.building)
            self.leases.append(lease)

    def levels(self, kind: str) -> list[int]:
        """Of its buildings of that kind."""
        return [level for its, level in map(split_building, self.buildings) if its == kind]

    @property
    def slots_filled(self) -> int:
        return sum(bool(split_building(building)[1]) for building in self.buildings) + self.branch_in_slot

    @property
    def dangerous(self) -> bool:
        tamed = self.wonder and (self.wonder, self.kind) != ("singularity extraction", "supernova")
        return self.kind in DANGEROUS and not self.open_route and not tamed

    @property
    def impassable(self) -> bool:
        return self.kind == "supernova" and self.dangerous

    def vacate(self) -> None:
        """Leaves a free planet with its yield."""
        self.kind, self.owner, self.founder, self.embassy = "planet", None, None, None
        self.level, self.buildings, self.shield, self.bombardment, self.this_round = 0, [], 0, 0, []
        self.branch, self.branch_in_slot, self.leases, self.linked = None, False, [], False
        self.wonder, self.keeper, self.eyes = None, None, 0
        self.events, self.strained = [], False


def all_marks(system: System) -> list[str]:
    """Its own marks, after one for each embassy, branch and mine."""
    offices = [name for name, holder in (("embassy", system.embassy), ("branch", system.branch)) if holder]
    return [*offices, *("mine" for _ in system.mines), *system.marks]
