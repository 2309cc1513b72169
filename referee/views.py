"""All that an added game needs for wording and showing things, under one name."""

from referee.blocks import (
    Bars,
    Block,
    Card,
    Cards,
    Colour,
    Drawing,
    Facing,
    Grid,
    Hex,
    HexMap,
    Line,
    Link,
    LinkMap,
    Option,
    Options,
    Owner,
    Piece,
    Planet,
    Report,
    Sign,
    Supply,
    System,
    Tone,
    owners,
)
from referee.english import counted, joined, percent, plural, shown, victory
from referee.render.text import layout

__all__ = [
    "Bars", "Block", "Card", "Cards", "Colour", "Drawing", "Facing", "Grid", "Hex", "HexMap", "Line", "Link", "LinkMap",
    "Option", "Options", "Owner", "Piece", "Planet", "Report", "Sign", "Supply", "System", "Tone",
    "counted", "joined", "layout", "owners", "percent", "plural", "shown", "victory",
]  # fmt: skip
