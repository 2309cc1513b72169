"""Blocks as lines of plain text."""

from collections.abc import Iterable, Iterator

from referee.blocks import Bars, Block, Drawing, Grid, HexMap, Line, Tone
from referee.english import percent
from referee.render import cells
from referee.render.wording import GAP, worded

PAGE_WIDTH = 80  # for maps and columns of options, which no reader could wrap for itself
BAR_WIDTH = 30
NARROWEST_TEXT = 16
PREFIXES: dict[Tone, str] = {"hands": "» ", "question": "? ", "hint": "  ", "warning": "! "}


def layout(blocks: Iterable[Block], width: int | None = None) -> Iterator[Line]:
    """The blocks as single lines, wrapped if there is a width."""
    for block in worded(blocks, width or PAGE_WIDTH):
        match block:
            case Line():
                for paragraph in block.text.split("\n"):
                    lines = _wrapped(PREFIXES.get(block.tone, ""), paragraph, width)
                    yield from (Line(text, block.tone) for text in lines)
            case Grid():
                yield from _grid(block, width)
            case Bars():
                rows = [(label, bar_figure(chance), "█" * round(chance * BAR_WIDTH)) for label, chance in block.rows]
                yield from _grid(Grid(rows), width)
            case HexMap():
                from referee.render import honeycomb

                for strokes in honeycomb.drawn(block, width or PAGE_WIDTH):
                    yield Line("".join(stroke.text for stroke in strokes))
                yield from layout(honeycomb.key(block, width or PAGE_WIDTH), width)
            case Drawing():
                yield from map(Line, block.lines)


def bar_figure(chance: float) -> str:
    return percent(chance).rjust(7)


def _wrapped(prefix: str, text: str, width: int | None) -> list[str]:
    if width is None or cells.width(prefix + text) <= width:
        return [(prefix + text).rstrip()]
    indent = cells.width(prefix)
    first, *rest = cells.wrapped(text, max(width - indent, NARROWEST_TEXT)) or [""]
    return [(prefix + first).rstrip(), *(" " * indent + line for line in rest)]


def _grid(grid: Grid, width: int | None) -> Iterator[Line]:
    rows = [grid.header, *grid.rows] if grid.header else grid.rows
    numeric, gap = grid.numeric, " " * GAP
    columns = [[str(cell) for cell in column] for column in zip(*rows, strict=True)]
    for place, column in enumerate(columns):
        if numeric[place] or place < len(columns) - 1:  # nothing follows the last, so it needn't be measured
            size, aligned = max(map(cells.width, column)), cells.right if numeric[place] else cells.left
            column[:] = [aligned(cell, size) for cell in column]
    for row, (*leading, last) in zip(rows, zip(*columns, strict=True), strict=False):
        for text in _wrapped(gap.join(["", *leading, ""]), last.rstrip(), width):
            yield Line(text, "heading" if row is grid.header else "plain")
