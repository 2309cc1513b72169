"""Where the parts of a map go in an SVG picture. The templates draw them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from math import ceil, sqrt
from typing import NamedTuple, get_args

from referee.blocks import Facing, Hex, HexMap, LinkMap, Sign, System
from referee.render import cells
from referee.render.wording import by_owner

HEX_RADIUS = 48
HEX_HEIGHT = sqrt(3) * HEX_RADIUS
MARGIN = 4
BOX_WIDTH, ROW_HEIGHT, BOX_GAP = 132, 19, 42
SUPPLIES_IN_A_ROW, SUPPLY_SIZE = 4, 30
NEIGHBOURS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
DISTANCE_ROOM = 13
LAYOUT_STEPS = 200


class Point(NamedTuple):
    x: float
    y: float


class Picture(NamedTuple):
    """Its size, and the centre of each hex or system by name."""

    width: int
    height: int
    centres: dict[str, Point]


class Row(NamedTuple):
    """A line in a system's box: a planet, or one player's ships."""

    owner: str
    names: list[str]
    is_planet: bool


def shortened(text: str, most: int) -> str:
    return text if cells.width(text) <= most else cells.cut(text, most - 1) + "…"


def degrees(facing: Facing) -> int:
    """Clockwise from the north."""
    return 60 * get_args(Facing).index(facing)


def hex_picture(board: HexMap) -> Picture:
    centres = {it.name: _centre(it.q, it.r) for it in board.hexes}
    return _framed(centres, dict.fromkeys(centres, Point(2 * HEX_RADIUS, HEX_HEIGHT)))


def _centre(q: float, r: float) -> Point:
    return Point(round(1.5 * HEX_RADIUS * q, 1), round(HEX_HEIGHT * (r + q / 2), 1))


def roads(board: HexMap) -> dict[str, list[Point]]:
    """For each hex, the middles of the edges through which a route leads on, to another or to somebody's hex."""
    at = {(it.q, it.r): it for it in board.hexes}

    def are_joined(one: Hex, other: Hex | None) -> bool:
        return bool(other and (one.route or other.route) and all(it.route or it.owner for it in (one, other)))

    return {
        it.name: [_centre(q / 2, r / 2) for q, r in NEIGHBOURS if are_joined(it, at.get((it.q + q, it.r + r)))]
        for it in board.hexes
    }


def key(board: HexMap) -> dict[Sign, str]:
    """The signs that are drawn, each with the terrain that it stands for."""
    drawn = (it for it in board.hexes if not it.level)
    return {it.sign: f"{it.terrain} (dangerous)" if it.dangerous else it.terrain for it in drawn if it.sign}


def supply_spots(system: System) -> list[Point]:
    """In centred rows at the foot of its box."""
    top, count, spots = ROW_HEIGHT * (1 + len(rows(system))) + 7, len(system.supplies), []
    for number in range(count):
        row, column = divmod(number, SUPPLIES_IN_A_ROW)
        beside = min(SUPPLIES_IN_A_ROW, count - row * SUPPLIES_IN_A_ROW) - 1
        spots.append(Point(BOX_WIDTH / 2 + SUPPLY_SIZE * (column - beside / 2), top + SUPPLY_SIZE * (row + 0.5)))
    return spots


def rows(system: System) -> list[Row]:
    planets = [Row(it.owner, [it.name], True) for it in system.planets]
    return planets + [Row(owner, [it.name for it in ships], False) for owner, ships in by_owner(system.ships).items()]


def box(system: System) -> Point:
    """The width and height of its name with its rows and supplies."""
    supply_rows = ceil(len(system.supplies) / SUPPLIES_IN_A_ROW)
    return Point(BOX_WIDTH, ROW_HEIGHT * (1 + len(rows(system))) + SUPPLY_SIZE * supply_rows + 10)


def link_picture(board: LinkMap) -> Picture:
    """Each system is a box. They are drawn just so far apart that a link's distance fits between any two."""
    sizes = {it.name: box(it) for it in board.systems}
    spots = dict(zip(sizes, _spread(tuple(sizes), tuple(link.ends for link in board.links)), strict=True))

    def scale_needed(one: str, other: str) -> float:
        across, down = abs(spots[one].x - spots[other].x), abs(spots[one].y - spots[other].y)
        return 1 / max(across / (BOX_WIDTH + BOX_GAP), down / ((sizes[one].y + sizes[other].y) / 2 + BOX_GAP))

    scale = max((scale_needed(*pair) for pair in combinations(sizes, 2)), default=1)
    return _framed({name: Point(scale * x, scale * y) for name, (x, y) in spots.items()}, sizes)


def distance_spots(board: LinkMap, picture: Picture) -> list[Point]:
    """Where each link's distance stands: as near its middle as is clear of the boxes and of the other distances."""
    taken = [(picture.centres[it.name], box(it)) for it in board.systems]
    spots: list[Point] = []

    for link in board.links:
        one, other = (picture.centres[end] for end in link.ends)
        shares = sorted((step / 40 for step in range(8, 33)), key=lambda share: abs(share - 0.5))
        along = (
            Point(round(one.x + it * (other.x - one.x), 1), round(one.y + it * (other.y - one.y), 1)) for it in shares
        )
        spots.append(_roomiest(along, taken))
        taken.append((spots[-1], Point(2 * DISTANCE_ROOM, 2 * DISTANCE_ROOM)))
    return spots


def _roomiest(spots: Iterable[Point], taken: Sequence[tuple[Point, Point]]) -> Point:
    """The first that has room enough, or else the one with the most. `taken` has centres and sizes."""
    rooms = {}
    for spot in spots:
        rooms[spot] = min(max(abs(spot.x - at.x) - size.x / 2, abs(spot.y - at.y) - size.y / 2) for at, size in taken)
        if rooms[spot] >= DISTANCE_ROOM:
            return spot
    return max(rooms, key=rooms.__getitem__)


@lru_cache(maxsize=1)  # a report draws the same links for each round
def _spread(names: tuple[str, ...], links: tuple[tuple[str, str], ...]) -> list[Point]:
    """Places that lie about as far apart as there are links between them, by stress majorization.

    It starts from classical scaling, so the same map always gives the same picture, and a wide one. networkx has the
    like only with SciPy, and its spring layout leaves links crossed.
    """
    import networkx
    import numpy as np

    count = len(names)
    if count < 3:
        return [Point(place, 0) for place in range(count)]
    graph: networkx.Graph[str] = networkx.Graph(list(links))
    graph.add_nodes_from(names)
    apart = networkx.floyd_warshall_numpy(graph, list(names))
    apart[np.isinf(apart)] = apart[np.isfinite(apart)].max() / 2 + 1  # islands lie close by
    centring = np.eye(count) - 1 / count
    values, vectors = np.linalg.eigh(-centring @ apart**2 @ centring / 2)
    spots = vectors[:, :-3:-1] * np.sqrt(np.abs(values[:-3:-1]))
    spots += np.random.default_rng(0).normal(0, 0.01, spots.shape)  # parts systems that have the same links
    weights = (apart + np.eye(count)) ** -2 - np.eye(count)
    solution = np.linalg.pinv(np.diag(weights.sum(1)) - weights)
    for _ in range(LAYOUT_STEPS):
        pulls = weights * apart / (np.linalg.norm(spots[:, None] - spots, axis=2) + np.eye(count))
        spots = solution @ (np.diag(pulls.sum(1)) - pulls) @ spots
    return [Point(1.4 * float(x), float(y)) for x, y in spots]  # boxes are wider than high


def _framed(centres: dict[str, Point], sizes: dict[str, Point]) -> Picture:
    """Shifted so that the picture starts at 0, 0."""
    corners = [
        Point(x + side * sizes[name].x / 2, y + side * sizes[name].y / 2)
        for name, (x, y) in centres.items()
        for side in (-1, 1)
    ] or [Point(0, 0)]
    left, top = min(it.x for it in corners) - MARGIN, min(it.y for it in corners) - MARGIN
    right, bottom = max(it.x for it in corners) + MARGIN, max(it.y for it in corners) + MARGIN
    shifted = {name: Point(round(x - left, 1), round(y - top, 1)) for name, (x, y) in centres.items()}
    return Picture(round(right - left), round(bottom - top), shifted)
