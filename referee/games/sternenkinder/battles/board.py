"""The tactical map's hexes, from `a1` on. Row 1 is in the south, and columns b, d, f... sit half a hex north."""

import re
from functools import cache
from typing import Any, get_args

from referee.errors import Invalid, Refused
from referee.games.sternenkinder.battles.house_rules import Rules
from referee.games.sternenkinder.battles.state import Battle, BattleState, Combatant, Direction, Role, Tile
from referee.language.names import fitting, fold
from referee.language.slots import Misfit, Name, Slot
from referee.maps import hexes
from referee.maps.hexes import Hex

DIRECTIONS: tuple[Direction, ...] = get_args(Direction)  # clockwise
TILE = Name("tile", get_args(Tile), aliases={"nebulae": "nebula"})
_STEPS = dict(zip(DIRECTIONS, hexes.STEPS[4:] + hexes.STEPS[:4], strict=True))
_SPELLINGS = dict(zip(("north", "northeast", "southeast", "south", "southwest", "northwest"), DIRECTIONS, strict=True))


@cache
def axial(name: str) -> Hex:
    column = ord(name[0]) - ord("a")
    return column, -int(name[1:]) - (column + 1) // 2


@cache
def _names(columns: int, rows: int) -> dict[Hex, str]:
    names = (f"{chr(ord('a') + column)}{row + 1}" for column in range(columns) for row in range(rows))
    return {axial(name): name for name in names}


def names(rules: Rules) -> dict[Hex, str]:
    """Every hex of the map."""
    return _names(rules.columns, rules.rows)


def apart(one: str, other: str) -> int:
    return hexes.distance(axial(one), axial(other))


def in_line(*names: str) -> bool:
    """Whether three hexes lie on one straight line."""
    (q1, r1), (q2, r2), (q3, r3) = map(axial, names)
    return (q2 - q1) * (r3 - r1) == (q3 - q1) * (r2 - r1)


def beside(battle: Battle, at: str, direction: Direction) -> str | None:
    """The neighbor that way, unless the map ends."""
    return names(battle.rules).get(hexes.shifted(axial(at), _STEPS[direction]))


def around(battle: Battle, at: str) -> list[str]:
    """The neighbors, clockwise from the north."""
    return [near for direction in DIRECTIONS if (near := beside(battle, at, direction))]


def toward(at: Hex, neighbor: Hex) -> Direction:
    return next(direction for direction, step in _STEPS.items() if hexes.shifted(at, step) == neighbor)


def sides_between(one: Direction, other: Direction) -> int:
    """From 0, the same direction, to 3, the opposite one."""
    steps = (DIRECTIONS.index(one) - DIRECTIONS.index(other)) % 6
    return min(steps, 6 - steps)


def is_stern(battle: Battle, unit: Combatant, side: Direction) -> bool:
    least = 2 if battle.rules.stern_arc == "wide" else 3
    return not unit.has("no-stern") and sides_between(unit.facing, side) >= least


def zone(battle: Battle, at: str) -> Role | None:
    """Whose deployment zone the hex lies in."""
    row, rules = int(at[1:]), battle.rules
    return "attacker" if row <= rules.zone else "defender" if row > rules.rows - rules.zone else None


def zone_rows(battle: Battle, role: Role) -> str:
    """`rows 1-2`."""
    first = 1 if role == "attacker" else battle.rules.rows - battle.rules.zone + 1
    return f"row {first}" if battle.rules.zone == 1 else f"rows {first}-{first + battle.rules.zone - 1}"


def center(battle: Battle) -> list[str]:
    """One hex, or where a side of the map is even, those that share the middle."""
    columns, rows = ({(size - 1) // 2, size // 2} for size in (battle.rules.columns, battle.rules.rows))
    return sorted(f"{chr(ord('a') + column)}{row + 1}" for column in columns for row in rows)


def black_hole(battle: Battle) -> str | None:
    return min((at for at, tile in battle.tiles.items() if tile == "black hole"), default=None)


def occupants(battle: Battle, at: str) -> list[Combatant]:
    """One at most, except while a ship is crossing a friend."""
    return [unit for unit in battle.units if unit.at == at and unit.present]


def nearest_free(battle: Battle, at: str) -> str:
    """That hex, or the closest one that a ship could stand on. On a full map, that hex all the same."""
    free = (it for it in names(battle.rules).values() if not occupants(battle, it) and it != black_hole(battle))
    return min(free, key=lambda it: apart(it, at), default=at)


def on_map(rules: Rules, at: str) -> bool:
    return at in names(rules).values()


def require_on_map(battle: Battle, at: str, rule: str = "battle-map") -> None:
    if not on_map(battle.rules, at):
        raise Refused(rule, f"The map has no hex {at}: it runs from a1 to {[*names(battle.rules).values()][-1]}.")


class HexName(Slot[str, BattleState[Any]]):
    """Any name of a hex's form. Whether the map has it is a rule."""

    most_words = 1

    def __init__(self, *, may_be_empty: bool = False) -> None:
        self.may_be_empty = may_be_empty

    def read(self, text: str, state: BattleState[Any]) -> str:
        if self.may_be_empty and text.lower() in ("-", "none"):
            return ""
        found = re.fullmatch(r"([a-z])([0-9]{1,3})", text.lower())
        if not found:
            raise Misfit(f'"{text}" is no hex: a hex is a column and a row, such as d4.')
        return f"{found[1]}{int(found[2])}"

    def completions(self, start: str, state: BattleState[Any]) -> list[str]:
        if state.battle and state.battle.mode == "space" and len(start) < 2:
            return fitting(start, names(state.battle.rules).values())
        return []


class DirectionName(Slot[Direction, object]):
    most_words = 2

    def read(self, text: str, state: object) -> Direction:
        spellings = _SPELLINGS | {direction: direction for direction in DIRECTIONS}
        if fold(text) not in spellings:
            raise Invalid(f'"{text}" is no direction. They are {", ".join(DIRECTIONS)}.')
        return spellings[fold(text)]

    def completions(self, start: str, state: object) -> list[str]:
        return fitting(start, DIRECTIONS)


HEX, DIRECTION = HexName(), DirectionName()
