"""Routes of fire: every shortest chain of hexes from a shooter to its target."""

from functools import cache

from msgspec import Struct

from referee.errors import Refused
from referee.games.sternenkinder.battles import board
from referee.games.sternenkinder.battles.house_rules import Rules
from referee.games.sternenkinder.battles.shots import Approach
from referee.games.sternenkinder.battles.state import Battle, Combatant, Direction
from referee.games.sternenkinder.battles.weapons import Weapon
from referee.maps import hexes
from referee.maps.hexes import Hex


class _Route(Struct, frozen=True, order=True):
    """All that matters about a route. `blocker` is the first thing in its way."""

    leaves: Direction
    blocker: str
    astern: bool
    cover: bool
    nebula: bool


@cache
def _predecessors(size: str, start: Hex) -> dict[Hex, list[Hex]]:
    """For each hex, the hexes before it on the shortest paths from the start."""
    steps = hexes.steps_from(start, board.names(Rules(battle_map=size)))
    return {at: [near for near in hexes.neighbors(at) if steps.get(near) == far - 1] for at, far in steps.items()}


def _routes(battle: Battle, shooter: Combatant, goal: str, target: Combatant | None) -> list[_Route]:
    """Routes that are alike so far are merged at each hex, so a long range costs little."""
    start, end, names = board.axial(shooter.at), board.axial(goal), board.names(battle.rules)
    before = _predecessors(battle.rules.battle_map, start)

    @cache
    def reaching(at: Hex) -> set[_Route]:
        tile, routes = battle.tiles.get(names[at]), set()
        blocker = "" if at == end else _blocker(battle, shooter, names[at])
        for last in before[at]:
            astern = bool(at == end and target and board.is_stern(battle, target, board.toward(at, last)))
            for it in reaching(last) if last != start else [_Route(board.toward(start, at), "", False, False, False)]:
                cover, nebula = it.cover or tile in ("asteroid", "wreck"), it.nebula or tile == "nebula"
                routes.add(_Route(it.leaves, it.blocker or blocker, astern, cover, nebula))
        return routes

    return sorted(reaching(end)) or [_Route(shooter.facing, "", False, False, False)]


def _blocker(battle: Battle, shooter: Combatant, at: str) -> str:
    there, tile = board.occupants(battle, at), battle.tiles.get(at)
    if enemies := [unit for unit in there if unit.role != shooter.role and unit.status == "active"]:
        return f"{enemies[0]} at {at}"
    return f"the {tile} at {at}" if tile == "black hole" or (tile == "planet" and not there) else ""


def is_in_sight(battle: Battle, unit: Combatant, goal: str) -> bool:
    return not all(route.blocker for route in _routes(battle, unit, goal, None))


def reach_of(shooter: Combatant, weapon: Weapon) -> int:
    return weapon.range + shooter.reach + shooter.stabilizers + shooter.marks.count("radar")


def best_approach(battle: Battle, shooter: Combatant, weapon: Weapon, goal: str, target: Combatant | None) -> Approach:
    """The open route with the best modifier, and of equals the one astern. Raises Refused if none is open."""
    name, distance = target.id if target else goal, board.apart(shooter.at, goal)
    if distance > reach_of(shooter, weapon):
        raise Refused(
            "weapon-range", f"{name} is {distance} away, and {weapon.id} reaches {reach_of(shooter, weapon)}."
        )
    routes = [it for it in _routes(battle, shooter, goal, target) if not board.is_stern(battle, shooter, it.leaves)]
    if not routes:
        raise Refused("stern", f"{name} lies behind the stern of {shooter.id}, which faces {shooter.facing}.")
    if "broadside" in weapon.keywords:
        routes = [it for it in routes if board.sides_between(shooter.facing, it.leaves) in (1, 2)]
        if not routes:
            raise Refused("keyword-broadside", f"{weapon.id} fires only to the sides, and {name} is in line with it.")
    if all(it.blocker for it in routes):
        raise Refused("line-of-sight", f"No route to {name} is open: {routes[0].blocker} is in the way.")
    routes = [it for it in routes if not it.blocker and not (it.nebula and "light" in weapon.keywords)]
    if not routes:
        raise Refused("keyword-light", f"{weapon.id} is a light weapon, and a nebula hides {name} from it.")
    best = max(routes, key=lambda it: (it.astern - (it.cover and "missile" not in weapon.keywords), it.astern))
    return Approach(best.astern, best.cover, best.nebula)
