"""A line chart as SVG."""

from collections.abc import Mapping
from html import escape
from itertools import count, cycle

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 460, 250, 36, 110, 12, 36
# Okabe and Ito's colours, which colour-blind readers can tell apart. Dashes tell the lines apart in print.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
DASHES = ("none", "7 3", "2 3", "9 3 2 3")


def line_chart(title: str, series: Mapping[str, Mapping[int, int | None]]) -> str:
    """A line for each name, through its values by round."""
    rounds = sorted({number for points in series.values() for number in points})
    values = [0, 1, *(value for points in series.values() for value in points.values() if value is not None)]
    levels = _ticks(min(values), max(values))

    def x(number: int) -> float:
        return round(LEFT + (WIDTH - LEFT - RIGHT) * (number - rounds[0]) / max(1, rounds[-1] - rounds[0]), 1)

    def y(value: int) -> float:
        return round(HEIGHT - BOTTOM - (HEIGHT - TOP - BOTTOM) * (value - levels[0]) / (levels[-1] - levels[0]), 1)

    parts = [_text((LEFT + WIDTH - RIGHT) / 2, HEIGHT - 4, "round", "middle")]
    for level in levels:
        parts.append(f'<path d="M{LEFT} {y(level)}H{WIDTH - RIGHT}" stroke="#ddd"/>')
        parts.append(_text(LEFT - 6, y(level) + 4, str(level), "end"))
    parts += [_text(x(n), HEIGHT - BOTTOM + 16, str(n), "middle") for n in rounds[:: 1 + len(rounds) // 12]]
    for place, ((name, points), colour, dash) in enumerate(zip(series.items(), cycle(COLOURS), cycle(DASHES))):
        spots = [(x(number), y(value)) for number, value in points.items() if value is not None]
        pen, legend = f'fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dash}"', TOP + 8 + 18 * place
        parts.append(f'<polyline points="{" ".join(f"{across},{down}" for across, down in spots)}" {pen}/>')
        parts += [f'<circle cx="{across}" cy="{down}" r="3" fill="{colour}"/>' for across, down in spots]
        parts += [f'<path d="M{WIDTH - RIGHT + 12} {legend}h20" {pen}/>', _text(WIDTH - RIGHT + 37, legend + 4, name)]
    label = f'role="img" aria-label="{escape(title)} by round"'
    return "\n".join([f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" {label}>', *parts, "</svg>"])


def _ticks(least: int, most: int) -> range:
    """At most seven round numbers that take in both."""
    step = next(
        size for size in (digit * 10**power for power in count() for digit in (1, 2, 5)) if 5 * size >= most - least
    )
    return range(least // step * step, most + step, step)


def _text(x: float, y: float, text: str, anchor: str = "start") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(text)}</text>'
