"""The state of a game."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, field

from referee.engine.play import Play
from referee.engine.state import Count, GameState, Record, Seat
from referee.games.galactic_senate.model.options import Options
from referee.games.galactic_senate.model.pieces import Leader, Link, Pair, Planet, Unit
from referee.games.galactic_senate.model.reference_sheet import TOP_LEVEL, TROOP
from referee.reply import Term

Phase = Literal[
    "setup", "events", "civilian", "provisions",
    "production", "diplomacy", "research", "movement", "empire",
    "senate", "achievements", "over",
]  # fmt: skip
PHASES: tuple[Phase, ...] = get_args(Phase)
ACTIONS = PHASES[PHASES.index("production") : PHASES.index("senate")]
JOBS = ("farmer", "worker", "scientist")
STOCKS = {"cr": "CR", "ga": "GA", "intel": "Intel", "rp": "RP", "lp": "LP"}
WILD = "wild"
CHITS = (*ACTIONS, WILD)
CHITS_A_ROUND = 3
MOST_PLAYERS = 12  # the sheet gives no limit
EVERYWHERE = "map"  # a ledger's one system, under a name that nothing else can have


class Bonus(Record, omit_defaults=True):
    """Lasting effects of techs, leaders and cards. `science` is per scientist."""

    cr: int = 0
    fp: int = 0
    lp: int = 0
    rp: int = 0
    science: int = 0
    range: int = 0


class Player(Seat, omit_defaults=True):
    """`food` is FP from scrap, `ban` the last round without hiring, and `yellow` and `red` casus belli held.

    `chits` are this round's flipped ones, and `laid` all of them, if they were sealed.
    """

    cr: int = 0
    ga: int = 0
    intel: Count = 0
    rp: Count = 0
    lp: int = 0
    reserved: Count = 0
    food: Count = 0
    ban: Count = 0
    home: str | None = None
    capital: str | None = None
    chits: list[str] = []
    laid: list[str] = []
    techs: list[str] = []
    explored: list[str] = []
    yellow: list[str] = []
    red: list[str] = []
    projects: dict[str, Count] = {}
    bonus: Bonus = field(default_factory=Bonus)


class Relation(Record, omit_defaults=True):
    between: Pair
    level: Annotated[int, Meta(ge=0, le=TOP_LEVEL)] = 0
    war: bool = False


class Action(Record, omit_defaults=True):
    """The action that a chit has opened, with all that counts once per action."""

    player: str
    working: list[Term] = []  # of its LP or RP
    limits: dict[str, Count] = {}  # each colony's Building Max at the flip
    built: dict[str, Count] = {}
    treaties: Count = 0
    sold: Count = 0
    staked: Count = 0  # Intel chits that have worked, and are still held
    techs: list[str] = []
    moved: list[str] = []
    journeys: list[Pair] = []
    short: dict[str, bool] = {}  # each system's supply check
    bombarded: list[str] = []


class Battle(Record, omit_defaults=True):
    """`sides` are the attacker and the defender. `used` is the MP of each unit's current or last turn."""

    system: str
    sides: Pair
    turn: str
    short: list[str] = []
    passed: list[str] = []
    used: dict[str, Count] = {}

    def foe(self, side: str) -> str:
        attacker, defender = self.sides
        return defender if side == attacker else attacker


class ThisRound(Record, omit_defaults=True):
    """What counts once a round."""

    taxed: dict[str, Count] = {}
    incited: list[str] = []
    votes: Count = 0
    bids: Count = 0
    motion: Literal["passed", "failed"] | None = None
    election: bool = False
    scored: list[str] = []


class State(GameState[Player], kw_only=True):
    """`defs` holds the table's figures by thing and key, and `numbered` the last number given to each type of unit."""

    phase: Phase = "setup"
    last_round: bool = False
    ruler: str | None = None
    winners: list[str] = []
    systems: list[str] = []
    dead: list[str] = []
    options: Options = field(default_factory=Options)
    defs: dict[str, dict[str, int | str]] = {}
    links: list[Link] = []
    planets: list[Planet] = []
    units: list[Unit] = []
    numbered: dict[str, Count] = {}
    leaders: list[Leader] = []
    relations: list[Relation] = []
    this_round: ThisRound = field(default_factory=ThisRound)
    action: Action | None = None
    battle: Battle | None = None

    @property
    def turn(self) -> str:
        if self.battle:
            return self.battle.turn
        return self.action.player if self.action else next(iter(self.still_to_flip), self.playing[0].name)

    @property
    def still_to_flip(self) -> list[str]:
        """Who has this phase's chit sealed and face down. That is public from the start of the phase."""
        able = (player for player in self.players if len(player.chits) < CHITS_A_ROUND)
        return [player.name for player in able if self.phase in player.laid and self.phase not in player.chits]

    @property
    def homeless(self) -> list[str]:
        return [player.name for player in self.playing if not player.home]

    def called(self, phase: str) -> str:
        """The name under which a phase is played. A ledger has one for all five actions."""
        return phase

    def is_in(self, *phases: str) -> bool:
        return self.called(self.phase) in map(self.called, phases)

    def action_of(self, name: str, kind: str) -> Action | None:
        """The player's open action, in which what belongs to that kind of action is counted."""
        return self.action if self.action and self.action.player == name else None

    def how_to_open(self, name: str, kind: str) -> str:
        other = f"The open action is {self.action.player}'s. " if self.action else ""
        return f"{other}{name} must first reveal a chit: `{name}: flip`."

    def planet(self, name: str) -> Planet:
        return next(planet for planet in self.planets if planet.name == name)

    def planets_of(self, owner: str) -> list[Planet]:
        return [planet for planet in self.planets if planet.owner == owner]

    def colonies_of(self, owner: str) -> list[Planet]:
        return [planet for planet in self.planets_of(owner) if planet.is_colony]

    def is_homeworld(self, planet: Planet) -> bool:
        """Whether it is its present owner's."""
        return self.player(planet.owner).home == planet.name

    def system_of(self, place: str) -> str:
        return place if place in self.systems else self.planet(place).system

    def units_of(self, owner: str) -> list[Unit]:
        return [unit for unit in self.units if unit.owner == owner]

    def ships(self, owner: str, system: str | None = None) -> list[Unit]:
        return [unit for unit in self.units_of(owner) if unit.is_ship and system in (None, unit.at)]

    def forces(self, owner: str, system: str) -> list[Unit]:
        """The ships and stations that would fight there."""
        return [unit for unit in self.units_of(owner) if unit.type != TROOP and self.system_of(unit.at) == system]

    def troops(self, planet: Planet, owner: str | None = None) -> list[Unit]:
        here = (unit for unit in self.units if unit.type == TROOP and unit.at == planet.name)
        return [unit for unit in here if owner in (None, unit.owner)]

    def station(self, planet: Planet) -> Unit | None:
        return next((unit for unit in self.units if unit.is_station and unit.at == planet.name), None)

    def station_level(self, planet: Planet) -> int:
        station = self.station(planet)
        return station.number if station else 0

    def leaders_of(self, owner: str) -> list[Leader]:
        return [leader for leader in self.leaders if leader.owner == owner]

    def relation(self, one: str, other: str) -> Relation:
        pair = sorted((one, other))
        return next((it for it in self.relations if sorted(it.between) == pair), Relation(pair))

    def relate(self, one: str, other: str, level: int, *, war: bool | None = None) -> None:
        relation = self.relation(one, other)
        if relation not in self.relations:
            self.relations.append(relation)
        relation.level = max(0, min(level, TOP_LEVEL))
        if war is not None:
            relation.war = war

    def enemies(self, name: str) -> list[str]:
        return [other.name for other in self.others(name) if self.relation(name, other.name).war]


Senate = Play[State]
