"""The state of a whole game of Sternenkinder. A skirmish leaves all of it at its defaults."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, field

from referee.engine.play import Play
from referee.engine.state import Record, Seat
from referee.games.sternenkinder.battles.state import BattleOptions, BattleState
from referee.games.sternenkinder.galaxy.geometry import HEX, around, order, ring
from referee.games.sternenkinder.tables import RESOURCES, Amounts, split_building
from referee.language.keys import Key
from referee.language.slots import ListOf, Number
from referee.reply import Term

Count = Annotated[int, Meta(ge=0)]
Phase = Literal["politics", "economy", "movement", "battle", "end"]
PHASES: tuple[Phase, ...] = ("politics", "economy", "movement", "battle", "end")
PLANETS = ("planet", "homeworld")
DANGEROUS = ("storm", "black hole", "supernova")
FINDS = ("planet", "asteroids", "nebula", "deep space", "anomaly", *DANGEROUS)
KINDS = ("unknown", "homeworld", "galactic center", *FINDS)
CHARACTERS = ("agent", "diplomat", "police")
PIECE_NAMES = {"r": "research ship", "c": "colony ship", "f": "fleet"}


class Options(BattleOptions, kw_only=True):
    homes: Annotated[list[str] | None, Key("the homeworlds' hexes, in player order", ListOf(HEX, counts=False))] = None
    vp: Annotated[int, Key("points to win, from 3 to 15", Number(3, 15))] = 10
    rounds: Annotated[int | None, Key("the last round", Number(1))] = None
    map: Annotated[Literal["full", "short"], Key("five rings, or four for 2 or 3 players")] = "full"
    teams: Annotated[bool, Key("the first half of 4 or 6 players against the second")] = False
    crisis: Annotated[Literal["on", "off"], Key("whether a crisis comes")] = "on"
    mode: Annotated[Literal["normal", "war"], Key("war mode has no politics, and everyone at war")] = "normal"
    combat: Annotated[Literal["tactical", "easy"], Key("easy combat has fleets in place of ships")] = "tactical"
    turns: Annotated[Literal["strict", "free"], Key("with free turns, anyone who hasn't passed may act")] = "strict"
    start_account: Annotated[int, Key("what each account holds at the start")] = 3
    oligarchy_size: Annotated[int, Key("the first government's state size, which we had to guess")] = 2
    contract_term: Annotated[Literal["open", "round"], Key("contracts last until cancelled, or one round")] = "open"
    war_bid: Annotated[int | None, Key("a fixed price of war, in place of the attacker's bid", Number(1))] = None
    gold_votes: Annotated[Literal["apart", "count"], Key("whether gold cubes count for their side")] = "apart"
    upgrade: Annotated[Literal["difference", "printed"], Key("a building's third level costs 3, or 6")] = "difference"
    group_upkeep: Annotated[
        Literal["groups", "once", "each"], Key("`1 from 3` is due per three ships, once, or for each from the third")
    ] = "groups"
    rosters: Annotated[bool, Key("whether the referee keeps, in secret, which units each fleet holds")] = False


class Piece(Record, omit_defaults=True):
    """A civilian ship or a fleet marker. `moved` and `acts`, its institutional actions, are of this round.

    A fleet's `roster` is secret, and is kept only with that option.
    """

    at: str
    character: str | None = None
    moved: bool = False
    acts: list[str] = []
    roster: list[str] = []


class System(Record, omit_defaults=True):
    """A hex that is face up or has something on it.

    `founder` settled the planet first. `builder` made the route, and `gatekeeper` a gate that stands on no planet.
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
    this_round: list[Literal["founded", "grown", "new shipyard", "bombarded"]] = []

    def levels(self, kind: str) -> list[int]:
        """Of its buildings of that kind."""
        return [level for its, level in map(split_building, self.buildings) if its == kind]

    @property
    def slots_filled(self) -> int:
        return sum(bool(split_building(building)[1]) for building in self.buildings)

    @property
    def dangerous(self) -> bool:
        return self.kind in DANGEROUS and not self.route

    def vacate(self) -> None:
        """Leaves a free planet with its yield."""
        self.kind, self.owner, self.founder, self.embassy = "planet", None, None, None
        self.level, self.buildings, self.shield, self.bombardment, self.this_round = 0, [], 0, 0, []


class Counselor(Record, omit_defaults=True):
    name: str
    upgrades: Count = 0
    final: bool = False


class ThisRound(Record, omit_defaults=True):
    """What lapses with the round. `ledger` holds what was spent or gained of each capacity, action and the votes.

    `used` names what may happen only so often, once for each time: `commission`, `raid Bob`, `ground 3.7`.
    """

    ledger: dict[str, list[Term]] = {}
    used: list[str] = []


class Player(Seat, omit_defaults=True):
    """`awards` are the points that were earned once. `casus` holds the round of each casus belli, `invested` a resource
    per trade investment, and `planets_aside` the yields of planets that found no room."""

    home: str = ""
    accounts: dict[str, int] = field(default_factory=lambda: dict.fromkeys(RESOURCES, 0))
    government: str = "oligarchy"
    factions: list[str] = []
    policies: list[str] = []
    counselors: list[Counselor] = []
    techs: list[str] = []
    cards: list[str] = []
    eyes: dict[str, Count] = {}
    units: list[str] = []
    pieces: dict[str, Piece] = {}
    awards: list[Term] = []
    goals: Count = 0
    owed: Count = 0
    sanctions: Count = 0
    aid: Count = 0
    invested: list[str] = []
    casus: dict[str, int] = {}
    planets_aside: list[list[str]] = []
    skipped_income: bool = False
    insolvent: bool = False
    this_round: ThisRound = field(default_factory=ThisRound)

    @property
    def debts(self) -> Amounts:
        return {resource: -self.accounts[resource] for resource in RESOURCES if self.accounts[resource] < 0}

    def named(self, letters: str = "rcf") -> list[str]:
        """Its pieces of those kinds, in order."""
        found = (name for name in self.pieces if name[0] in letters)
        return sorted(found, key=lambda name: (letters.index(name[0]), int(name[1:])))

    def pieces_at(self, label: str, letters: str = "rcf") -> list[str]:
        return [name for name in self.named(letters) if self.pieces[name].at == label]

    def free_name(self, letter: str) -> str:
        names = (f"{letter}{number}" for number in range(1, len(self.pieces) + 2))
        return next(name for name in names if name not in self.pieces)


class Contract(Record, omit_defaults=True):
    """It lapses at the end of round `until`. A trade treaty was last `used` in that round."""

    kind: str
    parties: Annotated[list[str], Meta(min_length=2, max_length=2)]
    until: int | None = None
    used: int | None = None


class Weariness(Record):
    eyes: Count = 0
    cubes: Count = 0


class War(Record):
    """`allies` stand with the defender."""

    attacker: str
    defender: str
    allies: list[str] = []
    objectives: Count = 1
    met: Count = 0
    attacker_weariness: Weariness = field(default_factory=Weariness)
    defender_weariness: Weariness = field(default_factory=Weariness)

    def enemies_of(self, name: str) -> list[str]:
        defenders = [self.defender, *self.allies]
        return defenders if name == self.attacker else [self.attacker] if name in defenders else []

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


class Engagement(Record):
    """Where the battle is fought, until all that follows from it is settled."""

    at: str
    booked: bool = False


class State(BattleState[Player], kw_only=True):
    """`circles` are the groups that have discovered each other. A federation's founder comes first. `prices` are those
    that the table has read out, and `definitions` the effects that it has entered."""

    options: Options = field(default_factory=Options)
    phase: Phase = "economy"
    first: str = ""
    turn: Turn = field(default_factory=Turn)
    systems: dict[str, System] = {}
    circles: list[list[str]] = []
    contracts: list[Contract] = []
    federations: list[list[str]] = []
    wars: list[War] = []
    laws: list[Law] = []
    proposal: Law | None = None
    claims: dict[str, Claim] = {}
    center_cube: str | None = None
    last_explorer: str | None = None
    crisis: list[str] = []
    crisis_came: bool = False
    engagement: Engagement | None = None
    winners: list[str] = []
    definitions: dict[str, list[str]] = {}
    prices: dict[str, Amounts] = {}
    blueprints: dict[str, str] = {}

    @property
    def in_turn_order(self) -> list[Player]:
        return self.seated_from(self.first)

    @property
    def easy(self) -> bool:
        return self.options.combat == "easy"

    @property
    def rings(self) -> int:
        """The full ones. The next exists only where a tile is laid."""
        return 4 if self.options.map == "short" else 5

    @property
    def tiles(self) -> list[str]:
        full = [label for number in range(1, self.rings + 1) for label in ring(number)]
        return full + [label for label, _ in self.charted() if order(label)[0] > self.rings]

    def has_tile(self, label: str) -> bool:
        return label in self.systems or order(label)[0] <= self.rings

    def neighbors(self, label: str) -> list[str]:
        return [near for near in around(label) if self.has_tile(near)]

    def at(self, label: str) -> System:
        """For looking only: a face-down hex has no record."""
        return self.systems.get(label) or System()

    def chart(self, label: str) -> System:
        """For changing."""
        return self.systems.setdefault(label, System())

    def charted(self) -> Iterator[tuple[str, System]]:
        return ((label, self.systems[label]) for label in sorted(self.systems, key=order))

    def planets(self, player: Player) -> dict[str, System]:
        """The homeworld first."""
        owned = [(label, system) for label, system in self.charted() if system.owner == player.name]
        return dict(sorted(owned, key=lambda planet: planet[0] != player.home))

    def colonies(self, player: Player) -> dict[str, System]:
        return {label: planet for label, planet in self.planets(player).items() if label != player.home}

    def discovered(self, player: Player) -> list[str]:
        circle = next((circle for circle in self.circles if player.name in circle), [])
        return [name for name in self.names if name in circle and name != player.name]

    def federation(self, player: Player) -> list[str]:
        """Its members, or the player alone."""
        return next((members for members in self.federations if player.name in members), [player.name])

    def contracts_between(self, one: Player, other: Player, kind: str = "") -> list[Contract]:
        return [it for it in self.contracts if {*it.parties} == {one.name, other.name} and kind in ("", it.kind)]

    def contract_kinds(self, one: Player, other: Player) -> list[str]:
        federated = one is not other and other.name in self.federation(one)
        return [it.kind for it in self.contracts_between(one, other)] + ["federation"] * federated

    def partners(self, player: Player, kind: str) -> list[Player]:
        return [other for other in self.others(player.name) if kind in self.contract_kinds(player, other)]

    def war_between(self, one: Player, other: Player) -> War | None:
        return next((war for war in self.wars if other.name in war.enemies_of(one.name)), None)

    def enemies(self, player: Player) -> list[str]:
        if self.options.mode == "war":
            return [name for name in self.names if name not in self.federation(player)]
        return [other.name for other in self.players if self.war_between(player, other)]

    def casus(self, player: Player) -> list[str]:
        """Against whom. One lasts its own round and the next."""
        return [name for name in self.names if name in player.casus and player.casus[name] >= self.round - 1]


Stern = Play[State]
