"""Flat-topped hexes in axial coordinates: `q` counts columns to the right, and `r` hexes down a column."""

from collections.abc import Container

from referee.maps.searching import breadth_first

Hex = tuple[int, int]
# Clockwise as drawn, starting at the lower right side.
STEPS: tuple[Hex, ...] = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


def shifted(at: Hex, step: Hex, times: int = 1) -> Hex:
    return at[0] + times * step[0], at[1] + times * step[1]


def neighbors(at: Hex) -> list[Hex]:
    """All six, in the order of STEPS."""
    return [(at[0] + q, at[1] + r) for q, r in STEPS]


def distance(one: Hex, other: Hex) -> int:
    """In steps, with nothing in the way."""
    q, r = one[0] - other[0], one[1] - other[1]
    return max(abs(q), abs(r), abs(q + r))


def ring(radius: int) -> list[Hex]:
    """The hexes that far from (0, 0), clockwise from the corner in the direction STEPS[0]."""
    corners = ((shifted((0, 0), STEPS[side], radius), STEPS[(side + 2) % 6]) for side in range(6))
    return [shifted(corner, along, steps) for corner, along in corners for steps in range(radius)] or [(0, 0)]


def steps_from(start: Hex, over: Container[Hex]) -> dict[Hex, int]:
    """How far it is to each hex that a chain of those hexes joins to the start."""
    return breadth_first(start, lambda at: [near for near in neighbors(at) if near in over])
