"""A battle's paths. They stay readable once it is over."""

from collections.abc import Callable
from typing import Any, get_args

from referee.engine.paths import Paths, insist_possible
from referee.engine.state import PLAYER_NAME
from referee.games.sternenkinder.battles import board, objectives, rounds
from referee.games.sternenkinder.battles.board import DIRECTION, HEX, TILE, HexName
from referee.games.sternenkinder.battles.naming import UNIT, UnitId
from referee.games.sternenkinder.battles.state import (
    ROLES,
    Battle,
    BattleState,
    Combatant,
    Fighting,
    Objective,
    Role,
    Status,
    Tile,
    Turn,
    battle_of,
)
from referee.language.slots import Name, Number, Slot, YesNo

SIDE = Name("side", ROLES, aliases={"red": "attacker", "blue": "defender"})
POINTS, BONUS = Number(0, 999), Number(-99, 99)
paths = Paths(needs="battles", side=SIDE, unit=UnitId(by_type=False), hex=HEX, name=objectives.OBJECTIVE)


class _OrNothing(Slot[str | None, BattleState[Any]]):
    def __init__(self, slot: Slot[str]) -> None:
        self.slot = slot

    def read(self, text: str, state: BattleState[Any]) -> str | None:
        return None if text.lower() in ("-", "none") else self.slot.read(text, state)


def _value(pattern: str, meaning: str, rule: str, get: Callable[..., Any]) -> None:
    """`get` is given the battle. Without one the value is empty."""
    paths.value(pattern, meaning, rule, lambda state, *named: get(state.battle, *named) if state.battle else None)


def _current(battle: Battle) -> str | None:
    return battle.current.id if battle.current else None


def _objective(battle: Battle, name: str, field: str) -> Any:
    return getattr(objectives.find(battle, name), field, None)


_value("battle.mode", "space, ground, fast or easy", "battle-summary", lambda battle: battle.mode)
_value("battle.stage", "setup, combat or over", "battle-summary", lambda battle: battle.stage)
_value("battle.round", "the battle's round; 0 in the setup", "battle-turn", lambda battle: battle.round)
_value("battle.unit", "the unit on turn", "initiative", _current)
_value("battle.winner", "attacker or defender, once it is over", "battle-end", lambda battle: battle.winner)
_value("battle.loot", "the winner's loot points", "loot", lambda battle: battle.loot)
_value("battle.SIDE.player", "who is the attacker or defender", "battle-setup", lambda it, role: it.side(role).player)
_value("battle.SIDE.allies", "who else fights on it", "third-parties", lambda it, role: it.side(role).allies)
_value("battle.SIDE.pilot", "who plays a neutral side", "neutral-fleets", lambda it, role: it.side(role).pilot or None)
_value("battle.SIDE.units", "its active units", "battle-end", lambda it, role: it.side(role).types("active"))
_value("battle.SIDE.points", "its tactical points", "tactical-points", lambda it, role: it.side(role).points)
_value("battle.SIDE.objectives", "the objectives that it owns", "tactical-objectives", objectives.owned)
_value("UNIT.type", "a battle unit's id in the tables", "naming-units", lambda _, unit: unit.type)
_value("UNIT.status", "active, doomed, destroyed or withdrawn", "doomed", lambda _, unit: unit.status)
_value("UNIT.at", "its hex, while it is on the map", "battle-map", lambda _, unit: (unit.present and unit.at) or None)
_value("UNIT.facing", "where its bow points", "turning", lambda _, unit: unit.facing if unit.at else None)
paths.field("UNIT.shield", "its shield points left", "damage", POINTS)
paths.field("UNIT.armor", "its armor points left", "damage", POINTS)
_value("UNIT.hull", "its hull points left", "damage", lambda _, unit: unit.hull)
paths.field("UNIT.move", "its speed on the map", "moving-ships", Number(0, 99))
paths.field("UNIT.evasion", "taken off rolls against it", "evasion", Number(0, 99))
paths.field("UNIT.aim", "added to its attack rolls", "hitting", BONUS)
paths.field("UNIT.reach", "added to its weapons' ranges", "weapon-range", BONUS)
paths.field("UNIT.hologram", "whether its hologram field is on", "keyword-hologram", YesNo())
paths.field("UNIT.stabilizers", "whether its stabilizers are on", "keyword-stabilizers", YesNo())
_value("hex.HEX", "the tile on a hex of the battle map", "battle-tiles", lambda battle, at: battle.tiles.get(at))
_value(
    "objective.NAME.owner", "attacker, defender or none", "capturing", lambda it, name: _objective(it, name, "owner")
)
_value(
    "objective.NAME.at", "its hex; `-` removes it", "tactical-objectives", lambda it, name: _objective(it, name, "at")
)
_value("objective.NAME.eyes", "the eyes on it", "objective-abilities", lambda it, name: _objective(it, name, "eyes"))


def _in_combat(play: Fighting) -> Battle:
    battle = battle_of(play.state)
    insist_possible(play, battle.stage == "combat", "That can be corrected only during the fighting.")
    return battle


def _mapped(play: Fighting, at: str = "") -> Battle:
    battle = battle_of(play.state)
    insist_possible(play, battle.mode == "space", "This battle has no map.")
    if at:
        board.require_on_map(battle, at, "impossible-value")
    return battle


def _require_free(play: Fighting, battle: Battle, unit: Combatant, at: str) -> None:
    insist_possible(play, at != board.black_hole(battle), f"No ship can be in the black hole at {at}.")
    for there in board.occupants(battle, at):
        insist_possible(play, there is unit, f"{at} is taken by {there}.")


@paths.setter("battle.round", Number(1))
def _set_round(play: Fighting, number: int) -> None:
    _in_combat(play).round = number


@paths.setter("battle.unit", UNIT)
def _set_unit(play: Fighting, unit: Combatant) -> None:
    battle = _in_combat(play)
    insist_possible(play, unit.present and battle.mode != "easy", f"{unit} can't take a turn.")
    play.drop_question()
    unit.acted, battle.turn = False, Turn()
    battle.queue = [unit.id, *(key for key in battle.queue if key != unit.id)]


@paths.setter("battle.winner", SIDE)
def _set_winner(play: Fighting, role: Role) -> None:
    battle = battle_of(play.state)
    if battle.stage == "over":
        battle.winner, battle.stalemate = role, False
    else:
        from referee.games.sternenkinder.battles.asking import TableUmpire

        play.drop_question()
        rounds.finish(TableUmpire(play), battle, role)


@paths.setter("battle.SIDE.pilot", PLAYER_NAME)
def _set_pilot(play: Fighting, name: str, role: Role) -> None:
    battle = battle_of(play.state)
    insist_possible(play, battle.side(role).pilot, "Only a side that is no player's has a pilot.")
    insist_possible(play, name not in (*battle.attacker.parties, *battle.defender.parties), f"{name} is fighting here.")
    battle.side(role).pilot = name


@paths.setter("battle.SIDE.points", POINTS)
def _set_points(play: Fighting, points: int, role: Role) -> None:
    _mapped(play).side(role).points = points


@paths.setter("UNIT.status", Name("status", get_args(Status)))
def _set_status(play: Fighting, status: Status, unit: Combatant) -> None:
    battle = battle_of(play.state)
    takes_turns = battle.stage == "combat" and battle.mode != "easy"
    insist_possible(play, status != "doomed" or takes_turns, "Only a unit with a turn to come can be doomed.")
    if unit.at and not unit.present and status in ("active", "doomed"):
        _require_free(play, battle, unit, unit.at)
    unit.status, unit.hull = status, max(unit.hull, 1) if status in ("active", "withdrawn") else 0
    battle.fallen = [key for key in battle.fallen if key != unit.id]
    if battle.stage == "combat" and rounds.decided(battle):
        play.drop_question()


@paths.setter("UNIT.hull", POINTS)
def _set_hull(play: Fighting, hull: int, unit: Combatant) -> None:
    """No hull means destroyed, and hull brings a destroyed unit back."""
    if bool(hull) != bool(unit.hull):
        _set_status(play, "active" if hull else "destroyed", unit)
    unit.hull = hull


@paths.setter("UNIT.at", HEX)
def _set_position(play: Fighting, at: str, unit: Combatant) -> None:
    _require_free(play, _mapped(play, at), unit, at)
    unit.at = at


@paths.setter("UNIT.facing", DIRECTION)
def _set_facing(play: Fighting, facing: Any, unit: Combatant) -> None:
    _mapped(play)
    unit.facing = facing


@paths.setter("hex.HEX", _OrNothing(TILE))
def _set_tile(play: Fighting, tile: Tile | None, at: str) -> None:
    battle = _mapped(play, at)
    if tile == "black hole":
        insist_possible(play, board.black_hole(battle) in (None, at), "The map already has its black hole.")
        insist_possible(play, not board.occupants(battle, at), f"A unit stands on {at}.")
    battle.tiles.pop(at, None)
    if tile:
        battle.tiles[at] = tile


@paths.setter("objective.NAME.owner", _OrNothing(SIDE))
def _set_owner(play: Fighting, role: Role | None, name: str) -> None:
    objective = objectives.find(_mapped(play), name)
    insist_possible(play, objective, f"{name} is not on the map. `set objective.{name}.at HEX` puts it there.")
    if objective:
        objective.owner = role


@paths.setter("objective.NAME.eyes", POINTS)
def _set_eyes(play: Fighting, eyes: int, name: str) -> None:
    objective = objectives.find(_mapped(play), name)
    insist_possible(play, objective, f"{name} is not on the map.")
    if objective:
        objective.eyes = eyes


@paths.setter("objective.NAME.at", HexName(may_be_empty=True))
def _move_objective(play: Fighting, at: str, name: str) -> None:
    battle = _mapped(play, at)
    if not at:
        battle.objectives = [objective for objective in battle.objectives if objective.name != name]
    elif objective := objectives.find(battle, name):
        insist_possible(play, not objective.unit, f"It is a unit: `set {objective.unit}.at HEX` moves it.")
        objective.at = at
    else:
        battle.objectives.append(Objective(name, at))
