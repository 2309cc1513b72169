"""The state of a game of Tiny Epic Galaxies."""

from typing import Annotated

from msgspec import Meta, Struct, field

from referee.engine.play import Play
from referee.engine.state import Count, GameState, Record, Seat
from referee.games.tiny_epic_galaxies.components import (
    FOLLOW_COST,
    LEVELS,
    MOST_HELD,
    ROGUE_SHIPS,
    TOP_LEVEL,
    UNKNOWN,
    Level,
    Planet,
    retail_planets,
)
from referee.games.tiny_epic_galaxies.options import Options

Held = Annotated[int, Meta(ge=0, le=MOST_HELD)]
SURFACE, ORBIT = "surface", "orbit"
TAXED_FOLLOW_COST = 2
SPARE_PLANETS = 2
LONGEST_ROW = 6


class Place(Struct, frozen=True):
    """Where a ship is. A place as typed may leave either part empty."""

    planet: str = ""
    part: str = ""

    def __str__(self) -> str:
        return f"{self.planet} {self.part}".strip()

    def covers(self, other: "Place") -> bool:
        return self.planet in ("", other.planet) and self.part in ("", other.part)


HOME = Place(part="home")


class Player(Seat):
    """`orbits` gives the space of the ship on each track, and `landed` the surfaces. The other ships are at home."""

    level: Annotated[int, Meta(ge=1, le=TOP_LEVEL)] = 1
    energy: Held = 2
    culture: Held = 1
    colonies: list[str] = []
    landed: list[str] = []
    orbits: dict[str, Count] = {}
    extra_vp: int = 0  # given or taken by hand
    mission: str | None = None
    is_rogue: bool = False

    @property
    def chart(self) -> Level:
        """On a player's mat. `State.chart` knows the Rogue's too."""
        return LEVELS[self.level]

    @property
    def fleet(self) -> int:
        return ROGUE_SHIPS if self.is_rogue else self.chart.ships

    @property
    def away(self) -> list[Place]:
        return [Place(name, SURFACE) for name in self.landed] + [Place(name, ORBIT) for name in sorted(self.orbits)]

    @property
    def home(self) -> int:
        return self.fleet - len(self.landed) - len(self.orbits)

    @property
    def ships(self) -> list[Place]:
        return [HOME] * self.home + self.away

    def held(self, resource: str) -> int:
        amount: int = getattr(self, resource)
        return amount

    def add(self, resource: str, amount: int) -> None:
        """The marker stops at both ends of its track."""
        setattr(self, resource, max(0, min(MOST_HELD, self.held(resource) + amount)))


class Lead(Record, omit_defaults=True):
    """An action that the opponents of `player` may follow: a die's, or a `free` one that a planet offers."""

    player: str
    face: str
    free: bool = False
    followed: list[str] = []

    def is_open_to(self, name: str) -> bool:
        return name != self.player and name not in self.followed


class Toll(Record):
    player: str
    resource: str


class Use(Record):
    player: str
    planet: str


class Turn(Record):
    """What lapses at `end`.

    `pool` holds the unactivated dice, of whose unknown ones `untold` are being asked for. Of the `leads`, the last
    is followed first. `used` lists the once-a-turn actions done.

    Until the dice are rolled, the turn of the `late` player may still be followed, and its leads and effects stay here.
    The Rogue may be playing its `extra` dice, and may have `retried` an unusable one.
    """

    player: str
    pool: list[str] = []
    untold: Count = 0
    rerolls: Count = 0
    converted: bool = False
    activated: list[str] = []
    leads: list[Lead] = []
    used: list[Use] = []
    tolls: list[Toll] = []
    taxed: bool = False
    late: str = ""
    extra: bool = False
    retried: bool = False

    @property
    def shown(self) -> list[str]:
        return [face for face in self.pool if face != UNKNOWN]

    def close_late_follows(self) -> None:
        if self.late:
            self.late, self.taxed = "", False
            self.activated, self.leads, self.used, self.tolls = [], [], [], []

    @property
    def follow_cost(self) -> int:
        return TAXED_FOLLOW_COST if self.taxed else FOLLOW_COST

    def cost_of(self, lead: Lead) -> int:
        return 0 if lead.free else self.follow_cost


class State(GameState[Player], kw_only=True):
    """`defined` holds the table's own planets, which hide retail ones of the same name.

    The retail game adds who the game was `ended_by`, and whether the players are `revealing` their missions. In solo
    play the Rogue has the last seat, and may have reached the `skull`. `rogue_actions` are the table's own, by level.
    """

    options: Options = field(default_factory=Options)
    started: bool = False
    over: bool = False
    row: list[str] = []
    turn: Turn
    defined: list[Planet] = []
    discarded: list[str] = []
    ended_by: str = ""
    revealing: bool = False
    skull: bool = False
    dice_lost: Count = 0  # from the solo player's next turn
    rogue_actions: dict[int, str] = {}

    @property
    def is_retail(self) -> bool:
        return self.options.edition == "retail"

    @property
    def is_solo(self) -> bool:
        return self.players[-1].is_rogue

    @property
    def has_missions(self) -> bool:
        return self.is_retail and not self.is_solo

    @property
    def soloist(self) -> Player:
        return self.players[0]

    @property
    def rogue(self) -> Player:
        return self.players[-1]

    @property
    def rogue_chart(self) -> list[Level]:
        """Empty until the table has given it."""
        dice, vp = ((column or "").split() for column in (self.options.rogue_dice, self.options.rogue_vp))
        rows = zip(dice, vp, strict=True) if len(dice) == len(vp) else ()
        return [Level(MOST_HELD, int(count), ROGUE_SHIPS, int(points)) for count, points in rows]

    def chart(self, player: Player) -> Level:
        if not player.is_rogue:
            return player.chart
        return (self.rogue_chart[: player.level] or [Level(MOST_HELD, 0, ROGUE_SHIPS, 0)])[-1]

    def answering_for(self, name: str) -> str:
        """The solo player types for the Rogue."""
        return self.soloist.name if self.is_solo else name

    @property
    def roller(self) -> Player:
        """Whose turn it is."""
        return self.player(self.turn.player)

    @property
    def lead(self) -> Lead | None:
        """What is followed next: a free action until all have followed it, then the die."""
        leads = reversed(self.turn.leads)
        return next((it for it in leads if not it.free or any(it.is_open_to(each.name) for each in self.playing)), None)

    @property
    def planets(self) -> dict[str, Planet]:
        return retail_planets() | {planet.name: planet for planet in self.defined}

    @property
    def row_size(self) -> int:
        return min(len(self.players) + SPARE_PLANETS, LONGEST_ROW)

    @property
    def colonized(self) -> list[str]:
        return [name for player in self.players for name in player.colonies]

    @property
    def deck(self) -> list[str]:
        """The planets that could still turn up."""
        on_the_table = {*self.row, *self.colonized}
        return [name for name in self.planets if name not in on_the_table]

    @property
    def undrawn(self) -> int:
        return len(set(self.deck) - set(self.discarded))

    def whereabouts(self, planet: str) -> str:
        owners = [f"a colony of {player.name}'s" for player in self.players if planet in player.colonies]
        return owners[0] if owners else "in the row" if planet in self.row else "not on the table"


Galaxies = Play[State]
