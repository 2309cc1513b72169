"""Blocks on a terminal, drawn by rich. Only a terminal loads this module."""

import os
import shutil
from collections.abc import Iterable, Iterator
from typing import IO

from rich.console import Console, RenderableType
from rich.text import Text

from referee.blocks import Bars, Block, Colour, Drawing, Grid, HexMap, Line, Tone
from referee.render import honeycomb
from referee.render.text import BAR_WIDTH, NARROWEST_TEXT, PREFIXES, bar_figure
from referee.render.wording import GAP, worded
from referee_cli.printable import can_show, printable

WIDEST = 100
TONES: dict[Tone, str] = {
    "heading": "bold",
    "quiet": "dim",
    "tip": "dim",
    "hint": "dim",
    "hands": "cyan",
    "question": "bold yellow",
    "reading": "dim italic",
    "standing": "green",
    "warning": "magenta",
    "error": "red",
}
COLOURS: dict[Colour | None, str] = {
    None: "",
    "blue": "bright_blue",
    "red": "red",
    "green": "green",
    "purple": "magenta",
    "yellow": "yellow",
    "cyan": "cyan",
}


def console_on(stream: IO[str]) -> Console:
    """A console that takes text as it is. NO_COLOR and TERM=dumb turn off every style, and not only colours."""
    columns, lines = shutil.get_terminal_size()
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return Console(
        file=stream,
        width=min(columns, WIDEST),
        height=lines,
        color_system=None if plain else "auto",
        markup=False,
        emoji=False,
        highlight=False,
    )


def draw(blocks: Iterable[Block], console: Console) -> None:
    if lines := list(screen_lines(blocks, console)):
        console.print(Text("\n").join(lines), soft_wrap=True)


def screen_lines(blocks: Iterable[Block], console: Console) -> Iterator[Text]:
    """Each fits the console's width, but for those of a Drawing."""
    for block in worded(blocks, console.width):
        match block:
            case Line():
                yield from _paragraphs(block, console)
            case Grid():
                yield from _grid(block, console)
            case Bars():
                yield from _bars(block, console)
            case HexMap():
                for strokes in honeycomb.drawn(block, console.width):
                    yield Text.assemble(*((printable(it.text), COLOURS[it.colour]) for it in strokes))
                yield from screen_lines(honeycomb.key(block, console.width), console)
            case Drawing():
                yield from map(_text, block.lines)


def _text(text: str | int, style: str = "") -> Text:
    return Text(printable(str(text)), style)


def _paragraphs(line: Line, console: Console) -> Iterator[Text]:
    """What is wrapped hangs under its first word, past the tone's sign and any indentation."""
    for paragraph in line.text.split("\n"):
        words = paragraph.lstrip(" ")
        lead = printable(PREFIXES.get(line.tone, "") + paragraph.removesuffix(words))
        for part in _text(words).wrap(console, max(console.width - len(lead), NARROWEST_TEXT)):
            yield Text((lead + part.plain).rstrip(), TONES.get(line.tone, ""))
            lead = " " * len(lead)


def _grid(grid: Grid, console: Console) -> Iterator[Text]:
    """The last column wraps. Where the others leave it too little room, those that hold words wrap too."""
    if not grid.numeric:
        return
    header = [[_text(cell, TONES["heading"]) for cell in grid.header]] if grid.header else []
    rows = header + [[_text(cell) for cell in row] for row in grid.rows]
    columns = list(zip(*rows, strict=True))
    widths = [max(cell.cell_len for cell in column) for column in columns]
    room = console.width - GAP * len(widths)
    least = [size if numeric else min(size, NARROWEST_TEXT) for size, numeric in zip(widths, grid.numeric, strict=True)]
    widths[-1] = min(widths[-1], max(least[-1], room - sum(widths[:-1])))
    while sum(widths) > room and max(widths) > 1:
        shrinkable = [place for place, size in enumerate(widths) if size > least[place]] or range(len(widths))
        widths[max(shrinkable, key=widths.__getitem__)] -= 1
    yield from _table(rows, widths, grid.numeric, console)


def _bars(bars: Bars, console: Console) -> Iterator[Text]:
    """On a narrow screen the bars shrink to half their length, and then the labels wrap."""
    labels = [_text(label) for label, _ in bars.rows]
    figure = len(bar_figure(0))
    room = console.width - figure - 3 * GAP
    label_width = max(1, min(room - BAR_WIDTH // 2, max((it.cell_len for it in labels), default=0)))
    length = max(1, min(BAR_WIDTH, room - label_width))
    rows = [
        [label, _text(bar_figure(chance)), _bar(chance, length)]
        for label, (_, chance) in zip(labels, bars.rows, strict=True)
    ]
    yield from _table(rows, [label_width, figure, length], [False, True, False], console)


def _bar(chance: float, length: int) -> RenderableType:
    from rich.bar import Bar

    return Bar(1, 0, chance, width=length) if can_show("▏") else _text("█" * round(chance * length))


def _table(
    rows: Iterable[Iterable[RenderableType]], widths: list[int], numeric: list[bool], console: Console
) -> Iterator[Text]:
    """Without the blanks that rich pads a row with, which would wrap when the window is made narrower."""
    from rich.table import Table

    table = Table.grid()
    for size, to_the_right in zip(widths, numeric, strict=True):
        table.add_column(width=GAP)
        table.add_column(width=size, justify="right" if to_the_right else "left", overflow="fold")
    for row in rows:
        table.add_row(*(part for cell in row for part in (Text(), cell)))
    for segments in console.render_lines(table, pad=False):
        line = Text.assemble(*((it.text, it.style or "") for it in segments))
        line.rstrip()
        yield line
