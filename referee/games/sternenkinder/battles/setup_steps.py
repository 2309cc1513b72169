"""What the setup's verbs offer: the hexes for each thing, and the units that a side can still place."""

from collections import Counter

from referee.games.sternenkinder.battles import board, objectives
from referee.games.sternenkinder.battles.blueprints import MOST_UNITS, PLANETARY_SHIELD
from referee.games.sternenkinder.battles.host import Host
from referee.games.sternenkinder.battles.naming import to_act
from referee.games.sternenkinder.battles.state import ROLES, Role, battle_of
from referee.games.sternenkinder.battles.unit_steps import At, Stock


def _sides(at: At) -> list[Role]:
    """Those that the line may be for. On a map, a line without a speaker is for whichever zone it names."""
    battle = battle_of(at.state)
    if battle.mode == "space" and not at.speaker:
        return list(ROLES)
    return [role for role in ROLES if battle.role_of(at.speaker or to_act(battle)) == role]


def _hexes_in(at: At, *zones: Role | None) -> list[str]:
    """None stands for the rows between the zones."""
    battle = battle_of(at.state)
    return [name for zone in zones for name in board.names(battle.rules).values() if board.zone(battle, name) == zone]


def tile_hexes(at: At) -> list[str]:
    battle, tile = battle_of(at.state), at.given["tile"]
    if tile == "black hole":
        return board.center(battle)
    hexes = _hexes_in(at, None, *_sides(at)) if tile == "planet" else _hexes_in(at, None)
    allowed = (None, tile) if tile == "planet" else (None,)  # a planet may stay where it is
    return [name for name in hexes if battle.tiles.get(name) in allowed and name not in at.items]


def objective_hexes(at: At) -> list[str]:
    return _hexes_in(at, None) if at.given["name"] in objectives.GENERAL else _hexes_in(at, *_sides(at))


def free_berths(at: At) -> list[str]:
    battle = battle_of(at.state)
    taken = {board.black_hole(battle), *(unit.at for unit in battle.units if unit.present)}
    return [name for name in _hexes_in(at, *_sides(at)) if name not in taken]


def room_left(at: At) -> int:
    return MOST_UNITS - sum(len(battle_of(at.state).side(role).units) for role in _sides(at))


def placeable(host: Host, at: At) -> Stock:
    battle, stock = battle_of(at.state), Counter[str]()
    if not battle.admits_units or (battle.mode == "space" and not free_berths(at)):
        return stock
    for role in _sides(at):
        if len(battle.side(role).units) < MOST_UNITS:
            stock |= Counter(host.reserves(at, battle, battle.side(role).party(at.speaker)))
    del stock[PLANETARY_SHIELD]
    return stock
