"""Flat-topped hexes in axial coordinates: `q` counts columns to the right, and `r` hexes down a column."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import networkx as nx

Hex = tuple[int, int]
# Clockwise as drawn, starting at the lower right side.
STEPS: tuple[Hex, ...] = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


def shifted(at: Hex, step: Hex, times: int = 1) -> Hex:
    return at[0] + times * step[0], at[1] + times * step[1]


def neighbors(at: Hex) -> list[Hex]:
    """All six, in the order of STEPS."""
    return [shifted(at, step) for step in STEPS]


def distance(one: Hex, other: Hex) -> int:
    """In steps, with nothing in the way."""
    q, r = one[0] - other[0], one[1] - other[1]
    return max(abs(q), abs(r), abs(q + r))


def ring(radius: int) -> list[Hex]:
    """The hexes that far from (0, 0), clockwise from the corner in the direction STEPS[0]."""
    corners = ((shifted((0, 0), STEPS[side], radius), STEPS[(side + 2) % 6]) for side in range(6))
    return [shifted(corner, along, steps) for corner, along in corners for steps in range(radius)] or [(0, 0)]


def graph(hexes: Iterable[Hex]) -> "nx.Graph[Hex]":
    """The hexes as nodes, with an edge between neighbors."""
    import networkx as nx

    board: nx.Graph[Hex] = nx.Graph()
    board.add_nodes_from(hexes)
    board.add_edges_from([(at, near) for at in board for near in neighbors(at)[:3] if near in board])
    return board


def drawing(cells: Mapping[Hex, tuple[str, str]], width: int = 6) -> list[str]:
    """Each hex with a label inside it and a caption on its lower edge, both cut to `width`.

    A column takes `width` + 1 characters and a hex two lines, so 11 columns of width 6 fit a screen of 80.
    """
    if not cells:
        return []
    left, top = min(q for q, _ in cells), min(2 * r + q for q, r in cells)
    canvas: dict[int, dict[int, str]] = {}
    for (q, r), (label, caption) in sorted(cells.items(), reverse=True):  # upwards, so a caption covers the edge below
        x, y = (q - left) * (width + 1), 2 * r + q - top
        lines = "_" * width, f"/{label[:width].center(width)}\\", f"\\{caption[:width].center(width, '_')}/"
        for down, text in enumerate(lines):
            canvas.setdefault(y + down, {}).update(enumerate(text, x + 1 if down == 0 else x))
    rows = (canvas.get(y, {}) for y in range(max(canvas) + 1))
    return ["".join(row.get(x, " ") for x in range(max(row, default=-1) + 1)) for row in rows]
