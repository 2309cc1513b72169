"""What a reply shows, as data, and its layout as lines of text. Colour is the terminal's business."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from msgspec import Struct

Tone = Literal["plain", "heading", "quiet", "hands", "question", "hint", "standing", "warning", "error"]


class Line(Struct, frozen=True):
    """A paragraph. The tone `hands` marks what the players must do with the cardboard."""

    text: str
    tone: Tone = "plain"


class Grid(Struct, frozen=True):
    """Aligned columns, of which the last one wraps. A column of numbers is set to the right."""

    rows: Sequence[Sequence[str | int]]
    header: Sequence[str] = ()


class Bars(Struct, frozen=True):
    """Labelled chances from 0 to 1."""

    rows: Sequence[tuple[str, float]]


class Drawing(Struct, frozen=True):
    """Lines that are never wrapped, such as a map."""

    lines: Sequence[str]


class Report(Struct, frozen=True):
    """What one card or player brought about. A result that is repeated is counted."""

    subject: str
    results: tuple[str, ...]

    @property
    def text(self) -> str:
        results = (result if count == 1 else f"{result} ×{count}" for result, count in Counter(self.results).items())
        return f"{self.subject}: {', '.join(results)}."


Block = Line | Report | Grid | Bars | Drawing
BAR_WIDTH = 30
PREFIXES = {"hands": "» ", "question": "? ", "hint": "  ", "warning": "! "}


def layout(blocks: Iterable[Block], width: int | None = None) -> Iterator[Line]:
    """The blocks as screen lines, wrapped if there is a width."""
    for block in blocks:
        if isinstance(block, Line):
            prefix = PREFIXES.get(block.tone, "")
            for paragraph in block.text.split("\n"):
                yield from (Line(text, block.tone) for text in _wrapped(prefix, paragraph, width))
        elif isinstance(block, Report):
            yield from layout([Line(block.text)], width)
        elif isinstance(block, Grid):
            yield from _grid(block, width)
        elif isinstance(block, Bars):
            rows = [(label, percent(chance).rjust(7), "█" * round(chance * BAR_WIDTH)) for label, chance in block.rows]
            yield from _grid(Grid(rows), width)
        else:
            yield from map(Line, block.lines)


def _wrapped(prefix: str, text: str, width: int | None) -> list[str]:
    if width is None or len(prefix + text) <= width:
        return [(prefix + text).rstrip()]
    import textwrap

    wrapper = textwrap.TextWrapper(max(width, len(prefix) + 16), prefix, " " * len(prefix), break_on_hyphens=False)
    return wrapper.wrap(text) or [prefix.rstrip()]


def _grid(grid: Grid, width: int | None) -> Iterator[Line]:
    rows = [grid.header, *grid.rows] if grid.header else grid.rows
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    numeric = [any(isinstance(cell, int) for cell in column) for column in zip(*rows, strict=True)]
    for row in rows:
        *cells, last = (
            str(cell).rjust(size) if right else str(cell).ljust(size)
            for cell, size, right in zip(row, widths, numeric, strict=True)
        )
        prefix = "".join(f"  {cell}" for cell in cells) + "  "
        for text in _wrapped(prefix, last.rstrip(), width):
            yield Line(text, "heading" if row is grid.header else "plain")


def percent(chance: float) -> str:
    """A chance for people. Only certainty reads 0% or 100%."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    if chance < 0.001:
        return "<0.1%"
    return ">99.9%" if chance > 0.999 else f"{chance:.1%}"


def counted(names: Iterable[str], empty: str = "none") -> str:
    """`3 Scout, Viper`, which the table language reads back."""
    return ", ".join(name if count == 1 else f"{count} {name}" for name, count in Counter(names).items()) or empty


def joined(words: Iterable[str], last: str = "and") -> str:
    """`Ann, Bob and Cy`."""
    items = list(words)
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def victory(winners: Sequence[str]) -> str:
    return f"{joined(winners)} {'wins' if len(winners) == 1 else 'win'}!"


def plural(count: int, noun: str, many: str = "") -> str:
    """`1 card`, `2 cards`."""
    return f"{count} {noun if count == 1 else many or noun + 's'}"


def shown(value: object) -> str:
    """A path's value, or a sum's result, for people."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return counted(map(str, value))
    if isinstance(value, float):
        return f"{value:.4g}"
    return "none" if value in (None, "") else str(value)
