"""Where the parts of a line chart go. `templates/chart.html` draws them."""

from collections.abc import Mapping
from itertools import count

from msgspec import Struct

from referee.blocks import Owner, owners
from referee.render.pictures import Point

WIDTH, HEIGHT = 460, 250
LEFT, RIGHT, TOP, BOTTOM = 36, WIDTH - 120, 12, HEIGHT - 36  # the edges of the plot, which leave room for its labels
MOST_ROUNDS_LABELLED = 12


class Curve(Struct, frozen=True):
    owner: Owner
    spots: list[Point]


class Chart(Struct, frozen=True):
    """`levels` and `rounds` are the labels of the axes, each with its place."""

    title: str
    levels: dict[int, float]
    rounds: dict[int, float]
    curves: list[Curve]
    width: int = WIDTH
    height: int = HEIGHT
    left: int = LEFT
    right: int = RIGHT
    bottom: int = BOTTOM


def line_chart(title: str, series: Mapping[str, Mapping[int, int | None]]) -> Chart:
    """A curve for each name, through its values by round."""
    rounds = sorted({number for points in series.values() for number in points})
    values = [0, 1, *(value for points in series.values() for value in points.values() if value is not None)]
    levels = _ticks(min(values), max(values))

    def x(number: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * (number - rounds[0]) / max(1, rounds[-1] - rounds[0]), 1)

    def y(value: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value - levels[0]) / (levels[-1] - levels[0]), 1)

    curves = [
        Curve(owner, [Point(x(number), y(value)) for number, value in series[owner.name].items() if value is not None])
        for owner in owners(series)
    ]
    labelled = rounds[:: 1 + len(rounds) // MOST_ROUNDS_LABELLED]
    return Chart(title, {level: y(level) for level in levels}, {number: x(number) for number in labelled}, curves)


def _ticks(least: int, most: int) -> range:
    """At most seven round numbers that take in both."""
    step = next(
        size for size in (digit * 10**power for power in count() for digit in (1, 2, 5)) if 5 * size >= most - least
    )
    return range(least // step * step, most + step, step)
