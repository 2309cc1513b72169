"""A battle as plain data, and the part of a game's state that holds it."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Annotated, Any, Generic, Literal

from msgspec import Meta, field

from referee.engine.play import Play
from referee.engine.state import GameState, P, Record
from referee.errors import Refused
from referee.games.sternenkinder.battles.blueprints import MISSILE_BASE, Arena, Blueprint, blueprint
from referee.games.sternenkinder.battles.house_rules import BattleOptions, Rules

Mode = Literal["space", "ground", "fast", "easy"]
Role = Literal["attacker", "defender"]
Status = Literal["active", "doomed", "destroyed", "withdrawn"]
Direction = Literal["n", "ne", "se", "s", "sw", "nw"]
Tile = Literal["asteroid", "nebula", "mine", "planet", "black hole", "wreck"]
Mark = Literal["radar", "fuel", "ammunition", "jammed", "no move", "no attack"]
Count = Annotated[int, Meta(ge=0, le=999)]
Bonus = Annotated[int, Meta(ge=-999, le=999)]
Layers = tuple[int, int, int]  # shield, armor and hull

ROLES: tuple[Role, Role] = ("attacker", "defender")
COLORS: dict[Role, Literal["red", "blue"]] = {"attacker": "red", "defender": "blue"}
MOST_EYES = 999


class Combatant(Record, kw_only=True, omit_defaults=True, dict=True):
    """One unit in a battle. `fired` and `parried` list this round's weapon copies, and `eyes` its reconnaissance bonus.

    An `extra` was added by the referee, such as militia, and not placed by its player. `ally` owns it, if the side's
    own player doesn't. `marks` are what tactical objectives do to it this round, and `summoner` is the one that
    brought it.
    """

    id: str
    type: str
    fitted: str = ""
    arena: Arena = "space"
    status: Status = "active"
    extra: bool = False
    ally: str = ""
    summoner: str = ""
    at: str = ""
    facing: Direction = "n"
    shield: Count
    armor: Count
    hull: Count
    move: Count = 0
    evasion: Count = 0
    aim: Bonus = 0
    reach: Bonus = 0
    hologram: bool = False
    stabilizers: bool = False
    scouted: bool = False
    on_recon: bool = False
    acted: bool = False
    eyes: Count = 0
    decoy_spent: bool = False
    fired: list[str] = []
    parried: list[str] = []
    marks: list[Mark] = []

    def __str__(self) -> str:
        return f"{self.id} ({self.type})"

    @cached_property
    def design(self) -> Blueprint:
        return blueprint(self.type, self.fitted, self.arena)

    @cached_property
    def role(self) -> Role:
        return "attacker" if self.id.startswith(COLORS["attacker"]) else "defender"

    @property
    def present(self) -> bool:
        return self.status in ("active", "doomed")

    @property
    def layers(self) -> Layers:
        return self.shield, self.armor, self.hull

    def has(self, keyword: str) -> bool:
        return keyword in self.design.keywords

    @property
    def speed(self) -> int:
        return self.move + self.marks.count("fuel")

    def refit(self, items: str) -> None:
        self.fitted = items
        self.__dict__.pop("design", None)

    @property
    def is_bystander(self) -> bool:
        """Whether it keeps no battle going: a tactical objective, or a missile base that was never armed."""
        idle = self.type == MISSILE_BASE and not self.fitted and self.arena == "space"
        return self.extra and (idle or self.type == "neighbor" or self.design.unit.kind == "objective")


class Side(Record, omit_defaults=True):
    """`mines` counts those laid, and `dealt` the damage points that its shots have landed.

    The default policy shoots first at the unit types in `priorities`. `allies` fight on it too. A side that is no
    player's has a `pilot`, who plays it.
    """

    player: str
    units: list[Combatant] = []
    points: Count = 0
    mines: Count = 0
    dealt: Annotated[int, Meta(ge=0)] = 0
    priorities: list[str] = []
    allies: list[str] = []
    pilot: str = ""
    spoils: Count = 0  # loot from objectives
    seized: dict[str, Count] = {}  # eyes taken from independent objectives

    @property
    def commander(self) -> str:
        return self.pilot or self.player

    @property
    def parties(self) -> list[str]:
        """All whose units fight on it."""
        return [self.player, *self.allies]

    def units_of(self, party: str) -> list[Combatant]:
        return [unit for unit in self.units if (unit.ally or self.player) == party]

    def party(self, speaker: str | None) -> str:
        """Whose units a line for this side is about."""
        return speaker if speaker and speaker in self.allies else self.player

    @property
    def active(self) -> list[Combatant]:
        return [unit for unit in self.units if unit.status == "active"]

    def types(self, *statuses: Status) -> list[str]:
        """The unit ids of those with one of these statuses, such as `["k1", "k1", "apex"]`."""
        return [unit.type for unit in self.units if unit.status in statuses]


class Objective(Record, omit_defaults=True):
    """A special one may be a `unit`. It is `used` once its ability is spent for the round.

    Some gather `eyes`: the schemes 1 a round, plus their `growth`. `tracked` names the spy satellite's target once for
    each eye on it.
    """

    name: str
    at: str
    owner: Role | None = None
    unit: str = ""
    used: bool = False
    eyes: Count = 0
    growth: Count = 0
    tracked: list[str] = []


class Turn(Record, omit_defaults=True):
    """What the unit on turn has done. An `open` attack action takes more `fire` lines."""

    begun: bool = False
    moved: bool = False
    attack: Literal["unspent", "open", "spent"] = "unspent"


class Battle(Record, kw_only=True):
    """`queue` holds the units still to act at this initiative, the one on turn first. `begun` says whether anybody has
    acted this round, and `fallen` which ships have yet to leave their wrecks."""

    mode: Mode
    stage: Literal["setup", "combat", "over"] = "setup"
    round: Annotated[int, Meta(ge=0)] = 0
    winner: Role | None = None
    stalemate: bool = False
    pays_loot: bool = True
    begun: bool = False
    queue: list[str] = []
    fallen: list[str] = []
    turn: Turn = field(default_factory=Turn)
    rules: Rules
    tiles: dict[str, Tile] = {}
    objectives: list[Objective] = []
    secured: dict[str, Count] = {}  # the eyes of objectives that have withdrawn
    attacker: Side
    defender: Side

    @property
    def arena(self) -> Arena:
        return "space" if self.mode == "fast" else self.mode

    @property
    def units(self) -> list[Combatant]:
        return self.attacker.units + self.defender.units

    @property
    def current(self) -> Combatant | None:
        """The unit on turn."""
        return self.unit(self.queue[0]) if self.queue else None

    @property
    def admits_units(self) -> bool:
        """In the setup, or as reinforcements."""
        return self.stage == "setup" or (self.round > 1 and not self.begun)

    def unit(self, key: str) -> Combatant:
        return self.attacker.units[int(key[3:]) - 1] if key[0] == "r" else self.defender.units[int(key[4:]) - 1]

    def side(self, role: Role) -> Side:
        return self.attacker if role == "attacker" else self.defender

    def enemy(self, role: Role) -> Side:
        return self.defender if role == "attacker" else self.attacker

    def owner(self, unit: Combatant) -> str:
        """Who plays it."""
        return unit.ally or self.side(unit.role).commander

    def holder(self, unit: Combatant) -> str:
        """Whose it is."""
        return unit.ally or self.side(unit.role).player

    def role_of(self, name: str) -> Role | None:
        return next((role for role in ROLES if name in (*self.side(role).parties, self.side(role).pilot)), None)

    def enlist(self, role: Role, design: Blueprint, *, extra: bool = False) -> Combatant:
        side = self.side(role)
        side.units.append(combatant(f"{COLORS[role]}{len(side.units) + 1}", design, extra=extra))
        return side.units[-1]

    @property
    def loot(self) -> int:
        """The full hull of the loser's destroyed ships."""
        if not self.winner or self.mode == "ground" or not self.pays_loot or self.side(self.winner).pilot:
            return 0
        lost = self.enemy(self.winner).units
        ships = (unit for unit in lost if unit.design.unit.kind != "ground" and not unit.is_bystander)
        ships = (unit for unit in ships if unit.type != "defense")
        spoils = self.side(self.winner).spoils + sum(unit.summoner == "pirate-hideout" for unit in lost)
        return spoils + sum(unit.design.hull for unit in ships if unit.status == "destroyed")


def combatant(key: str, design: Blueprint, *, extra: bool = False) -> Combatant:
    figures = {
        name: getattr(design, name) for name in ("fitted", "arena", "shield", "armor", "hull", "move", "evasion")
    }
    return Combatant(id=key, type=design.unit.id, extra=extra, **figures)


def other(role: Role) -> Role:
    return "defender" if role == "attacker" else "attacker"


def lined_up(mode: Mode, rules: Rules, attackers: Iterable[Blueprint], defenders: Iterable[Blueprint]) -> Battle:
    """A battle away from any table, ready to start."""
    battle = Battle(mode=mode, rules=rules.house_rules(), attacker=Side("The attacker"), defender=Side("The defender"))
    for role, designs in zip(ROLES, (attackers, defenders), strict=True):
        for design in designs:
            battle.enlist(role, design)
    return battle


class BattleState(GameState[P], Generic[P], kw_only=True):
    """`battle` is the one being fought, or the last one. A full game narrows `options` to a subclass."""

    options: BattleOptions
    battle: Battle | None = None

    def named_designs(self) -> Mapping[str, str]:
        """The table's own designs, whose names may stand for units."""
        return {}


Fighting = Play[Any]


def ongoing(state: BattleState[Any]) -> Battle | None:
    """The battle, unless there is none or it is over."""
    return state.battle if state.battle and state.battle.stage != "over" else None


def battle_of(state: BattleState[Any]) -> Battle:
    if state.battle is None:
        raise Refused("not-now", "No battle has been opened.")
    return state.battle
