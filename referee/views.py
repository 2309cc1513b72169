"""All that an added game needs for wording and showing things, under one name."""

from referee.blocks import Bars, Block, Drawing, Grid, Line, Report, Tone
from referee.english import counted, joined, percent, plural, shown, victory
from referee.render.text import layout

__all__ = [
    "Bars", "Block", "Drawing", "Grid", "Line", "Report", "Tone",
    "counted", "joined", "layout", "percent", "plural", "shown", "victory",
]  # fmt: skip
