"""Blocks as lines of plain text."""

from collections.abc import Iterable, Iterator

from referee.blocks import Bars, Block, Grid, Line, Report
from referee.english import percent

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
