"""The small records that the state and its players are made of."""

from typing import Annotated, Literal

from msgspec import Meta, field

from referee.engine.state import Count, Record
from referee.reply import Term

AimKind = Literal["conquer", "destroy", "retake", "free", "expel", "win"]


class Counselor(Record, omit_defaults=True):
    name: str
    upgrades: Count = 0
    final: bool = False
    bribed_by: str | None = None


class Grant(Record, omit_defaults=True):
    """Something free to take. Its `source` may limit it, perhaps to what belongs to a `victim`."""

    kind: str
    source: str = ""
    lapses: bool = False
    victim: str | None = None


class Hire(Record, omit_defaults=True):
    """A mercenary among a player's units. One from an Army for Hire has a `lender`."""

    unit: str
    lender: str | None = None


class Investment(Record):
    amount: Count
    round: int


class ThisRound(Record, omit_defaults=True):
    """What lapses with the round. `bookings` holds what was spent or gained of each capacity, action and the votes.

    `used` names what may happen only so often, once for each time: `commission`, `raid Bob`, `ground 3.7`.
    """

    bookings: dict[str, list[Term]] = field(default_factory=dict, name="ledger")  # its key in a save
    used: list[str] = []


class Contract(Record, omit_defaults=True):
    """It lapses at the end of round `until`. A trade treaty was last `used` in that round."""

    kind: str
    parties: Annotated[list[str], Meta(min_length=2, max_length=2)]
    until: int | None = None
    used: int | None = None


class Weariness(Record):
    eyes: Count = 0
    cubes: Count = 0


class Aim(Record, omit_defaults=True):
    """A war objective with a name. Its `target` is a hex, or for `expel` the defender's ship, which was `at` a hex."""

    kind: AimKind
    target: str = ""
    at: str = ""
    met: bool = False

    def __str__(self) -> str:
        return f"{self.kind} {self.target or 'a battle'}"


class War(Record):
    """`allies` stand with the defender, and pay their `shares` of its upkeep.

    `aims` are those of the objectives that have a name. `victories` are the attacker's, less its defeats.
    """

    attacker: str
    defender: str
    allies: list[str] = []
    objectives: Count = 1
    met: Count = 0
    attacker_weariness: Weariness = field(default_factory=Weariness)
    defender_weariness: Weariness = field(default_factory=Weariness)
    aims: list[Aim] = []
    victories: int = 0
    shares: dict[str, Count] = {}

    def enemies_of(self, name: str) -> list[str]:
        defenders = [self.defender, *self.allies]
        if name == self.attacker:
            return defenders
        return [self.attacker] if name in defenders else []

    def weariness_of(self, name: str) -> Weariness | None:
        return {self.attacker: self.attacker_weariness, self.defender: self.defender_weariness}.get(name)


class Law(Record, omit_defaults=True):
    name: str
    proposer: str | None = None


class Claim(Record):
    """A request or milestone, with those who met it in that round."""

    round: int
    players: list[str] = []


class Turn(Record, omit_defaults=True):
    player: str = ""
    actions: Count = 0
    passed: list[str] = []


class DistantWar(Record):
    """The player's `fleets` that fight it, and what its card shows. With `objectives`, those are in use.

    `allied` has the markers that each ally sends.
    """

    fleets: list[str]
    foes: list[str]
    reward: dict[str, Count] = {}
    objectives: bool = False
    allied: dict[str, list[str]] = {}


class Engagement(Record):
    """Where the battle is fought, until all that follows from it is settled. `flagships` are units of the battle.

    `civilians` has the piece that each civilian unit stands for.
    """

    at: str
    booked: bool = False
    flagships: list[str] = []
    distant: DistantWar | None = None
    civilians: dict[str, str] = {}


class LastLine(Record, omit_defaults=True):
    """What a reaction can answer: a move through those `hexes`, or an illegal `action` there.

    Of an action, `casus` is the round of the victim's earlier casus belli (0 for none) if it gave one, and `takeback`
    the patch that undoes its effects.
    """

    actor: str
    piece: str
    hexes: list[str]
    action: str | None = None
    victim: str | None = None
    casus: int | None = None
    sanctions: Count = 0
    cargo: list[str] = []
    takeback: str | None = None


class Mission(Record, omit_defaults=True):
    """`cubes` names a player for each condition that they have met."""

    name: str
    cubes: list[str] = []


class Drawing(Record, omit_defaults=True):
    """The event card that a player is carrying out. `uncovered` is the hex that they have just turned over."""

    player: str
    uncovered: str | None = None


class Cards(Record, omit_defaults=True):
    """What lies face up beside the map. Each display has its oldest card first."""

    market: list[str] = []
    market_due: bool = False  # the end phase's card is yet to be named
    counselors: list[str] = []
    announced: list[Law] = []  # waiting for their ballot
    failed_laws: list[str] = []
    events: list[str] = []  # gray ones, which work for everyone
    missions: list[Mission] = []
    drawing: Drawing | None = None


class Pace(Record, omit_defaults=True):
    """Of this phase: who was passed unasked, who by the line before, and whether anybody has typed a move."""

    excused: list[str] = []
    latest: str | None = None
    lively: bool = False
