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
AT_ONCE = ("production", "research")  # at the brisk pace; the other actions go in turn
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

    `chits` are this round's flipped ones, and `laid` all of them, if they were sealed. `minis` are the
    miniaturized techs, and `told` the topics of the set-up that need no more asking.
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
    minis: list[str] = []
    told: list[str] = []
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
    """The action that a chit has opened, with all that counts once per action.

    At the brisk pace it knows its `phase`, and whether its player has `begun` it.
    """

    player: str
    phase: Phase | None = None
    begun: bool = False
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
    invaded: list[str] = []
    leaders: list[str] = []  # the cards that it has turned up


class Battle(Record, omit_defaults=True):
    """`sides` are the attacker and the defender. `used` is the MP of each unit's current or last turn.

    `allies` has the side of each player who has joined.
    """

    system: str
    sides: Pair
    turn: str
    short: list[str] = []
    passed: list[str] = []
    used: dict[str, Count] = {}
    allies: dict[str, str] = {}

    def side_of(self, name: str) -> str | None:
        return name if name in self.sides else self.allies.get(name)

    def members(self, side: str) -> list[str]:
        return [side, *(ally for ally, joined in self.allies.items() if joined == side)]

    def foe(self, side: str) -> str:
        attacker, defender = self.sides
        return defender if side == attacker else attacker


class ThisRound(Record, omit_defaults=True):
    """What counts once a round. `votes` also counts a card that was bid past without a vote.

    At the brisk pace, `done` are the players who have ended this phase, and `gone_by` the calls that a wild chit can
    still bring back. A ledger counts each player's `chits` and cards `sold` here.
    """

    taxed: dict[str, Count] = {}
    incited: list[str] = []
    votes: Count = 0
    bids: Count = 0
    motion: Literal["passed", "failed"] | None = None
    election: bool = False
    scored: list[str] = []
    done: list[str] = []
    gone_by: list[Phase] = []
    chits: dict[str, list[str]] = {}
    sold: dict[str, Count] = {}


class State(GameState[Player], kw_only=True):
    """`defs` holds the table's figures by thing and key, and `numbered` the last number given to each type of unit.

    The plain pace has one open `action`, and the brisk pace several `actions`.
    """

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
    actions: list[Action] = []
    battle: Battle | None = None

    @property
    def is_brisk(self) -> bool:
        return self.options.pace == "brisk"

    @property
    def open_actions(self) -> list[Action]:
        return [self.action] if self.action else [it for it in self.actions if it.phase == self.phase]

    def drop_action(self, action: Action) -> None:
        self.action = None if self.action is action else self.action
        self.actions = [it for it in self.actions if it is not action]

    def jump_to(self, phase: Phase) -> None:
        """With no bookkeeping."""
        self.phase, self.action, self.actions, self.battle = phase, None, [], None
        self.this_round.done, self.this_round.gone_by = [], []

    @property
    def turn(self) -> str:
        if battle := self.battle:  # an ally leads a side whose own forces are gone
            return next((it for it in battle.members(battle.turn) if self.forces(it, battle.system)), battle.turn)
        return next(iter(self.acting or self.still_to_flip or self.not_done), self.playing[0].name)

    @property
    def acting(self) -> list[str]:
        """Who has an open action. At the brisk pace, one whose points are all spent is not waited for."""
        return [action.player for action in self.open_actions if not self._is_spent(action)]

    def _is_spent(self, action: Action) -> bool:
        player = self.player(action.player)
        if action.phase == "production":
            return action.begun and not player.lp
        return action.phase == "research" and not player.rp

    @property
    def is_called(self) -> bool:
        """Whether this is an action phase in which the referee knows everybody's chits, and opens their actions."""
        return self.is_brisk and self.phase in ACTIONS and all(player.laid for player in self.playing)

    @property
    def not_done(self) -> list[str]:
        return [player.name for player in self.playing if player.name not in self.this_round.done]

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
        return next((action for action in self.open_actions if action.player == name), None)

    def how_to_open(self, name: str, kind: str) -> str:
        if self.is_brisk and self.player(name).laid:
            return f"{name} has no open {kind} action. A wild chit opens one: `{name}: flip wild`."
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

    def side_forces(self, battle: Battle, side: str) -> list[Unit]:
        return [unit for name in battle.members(side) for unit in self.forces(name, battle.system)]

    def cargo(self, ships: list[Unit]) -> list[Unit]:
        names = {ship.name for ship in ships}
        return [unit for unit in self.units if unit.aboard in names]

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
