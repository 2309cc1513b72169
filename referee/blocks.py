"""What a reply shows, as data. A thing's `name` is always the one that a line would use for it."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle
from typing import Literal, get_args

from msgspec import Struct

Tone = Literal[
    "plain", "heading", "quiet", "tip", "hands", "question", "hint", "reading", "standing", "warning", "error"
]
Colour = Literal["blue", "red", "green", "purple", "yellow", "cyan"]
Facing = Literal["n", "ne", "se", "s", "sw", "nw"]
Sign = Literal["planet", "star", "rocks", "cloud", "void", "riddle", "storm", "hole", "burst", "mine", "wreck"]


def _type_name(class_name: str) -> str:
    return re.sub("(?<=.)(?=[A-Z])", "_", class_name).lower()


class _Block(Struct, frozen=True, tag=_type_name):
    """In JSON, a block has its `type`, such as `hex_map`."""


class Line(_Block, frozen=True):
    """A paragraph. The tone `hands` marks what the players must do with the cardboard.

    A `tip` says what else could be typed, and a `hint` how to type an answer. Both are of use only at a keyboard.
    """

    text: str
    tone: Tone = "plain"


class Grid(_Block, frozen=True):
    """Aligned columns, of which the last one wraps. A column of numbers is set to the right."""

    rows: Sequence[Sequence[str | int]]
    header: Sequence[str] = ()

    @property
    def numeric(self) -> list[bool]:
        """For each column, whether it is one of numbers."""
        columns = zip(*filter(None, [self.header, *self.rows]), strict=True)
        return [any(isinstance(cell, int) for cell in column) for column in columns]


class Bars(_Block, frozen=True):
    """Labelled chances from 0 to 1."""

    rows: Sequence[tuple[str, float]]


class Drawing(_Block, frozen=True):
    """Lines that are never wrapped, such as a file's path."""

    lines: Sequence[str]


class Report(_Block, frozen=True):
    """What one card or player brought about. A result that is repeated is counted."""

    subject: str
    results: tuple[str, ...]

    @property
    def text(self) -> str:
        results = (result if count == 1 else f"{result} ×{count}" for result, count in Counter(self.results).items())
        return f"{self.subject}: {', '.join(results)}."


class Option(Struct, frozen=True):
    """An answer. Typing its `number` or its `line` gives it."""

    number: int
    label: str
    line: str


class Options(_Block, frozen=True):
    """The numbered answers to a question."""

    options: Sequence[Option]

    @classmethod
    def numbering(cls, lines: Iterable[str]) -> "Options":
        return cls([Option(number, line.removeprefix("choose "), line) for number, line in enumerate(lines, 1)])


class Owner(Struct, frozen=True):
    """A player, and the colour of their things on a map."""

    name: str
    colour: Colour


def owners(names: Iterable[str]) -> list[Owner]:
    """Colours by seat, for a game that has none of its own."""
    return [Owner(name, colour) for name, colour in zip(names, cycle(get_args(Colour)))]


class Piece(Struct, frozen=True):
    """A ship or a marker. It `endures` so much damage in all, where that is known. A `civilian` is drawn hollow,
    and one that is `on_turn` is ringed."""

    name: str
    owner: str
    kind: str
    facing: Facing | None = None
    damage: int = 0
    endures: int | None = None
    civilian: bool = False
    on_turn: bool = False


class Hex(Struct, frozen=True, kw_only=True):
    """A flat-topped hex: `q` counts columns to the right, and `r` hexes down a column.

    `terrain` is empty where the hex is face down or has none, and `caption` is the same in a few letters.
    A picture draws the `sign` in place of the terrain's name.
    `objective` is what can be won or built up there, and `blockade` names who blockades it.
    """

    name: str
    q: int
    r: int
    terrain: str = ""
    caption: str = ""
    sign: Sign | None = None
    dangerous: bool = False
    owner: str | None = None
    level: int = 0
    objective: str | None = None
    route: bool = False
    blockade: str | None = None
    pieces: Sequence[Piece] = ()


class HexMap(_Block, frozen=True):
    """A map of territory, or a `tactical` one, on which a hex holds one piece and shows its name and facing."""

    hexes: Sequence[Hex]
    owners: Sequence[Owner]
    tactical: bool = False
    note: str = ""


class Planet(Struct, frozen=True):
    """`text` says what it is, and what stands on it."""

    name: str
    owner: str
    text: str


class Supply(Struct, frozen=True):
    """What a player `has` in a system within their range, None if that isn't known, and what their fleet `needs`."""

    owner: str
    has: int | None
    needs: int = 0

    @property
    def is_short(self) -> bool:
        return self.has is not None and self.has < self.needs


class System(Struct, frozen=True):
    """`supplies` has an entry for each player whose range reaches it."""

    name: str
    planets: Sequence[Planet] = ()
    ships: Sequence[Piece] = ()
    supplies: Sequence[Supply] = ()


class Link(Struct, frozen=True):
    """It runs both ways, between two systems."""

    ends: tuple[str, str]
    distance: int


class LinkMap(_Block, frozen=True):
    """Star systems joined by links. They have no places of their own: whoever draws them lays them out."""

    systems: Sequence[System]
    links: Sequence[Link]
    owners: Sequence[Owner]


class Card(Struct, frozen=True, kw_only=True):
    """`count` cards that are alike. `figures` are its other printed values, and `notes` how it lies or what is on it.

    A card is `spent` while it is turned to show that it has been used.
    """

    name: str
    kind: str = ""
    cost: int | None = None
    effect: str = ""
    figures: Mapping[str, int | str] = {}
    colour: Colour | None = None
    count: int = 1
    spent: bool = False
    notes: Sequence[str] = ()


class Cards(_Block, frozen=True):
    """A row, hand, pile or tableau, with the number of its cards that are `unknown` to the referee.

    Text has no room for whole cards, and shows `as_text` in their place. That is empty where other blocks name them,
    and None for a list of their costs, names and effects under the title.
    """

    title: str
    cards: Sequence[Card]
    owner: str | None = None
    unknown: int = 0
    as_text: Sequence[Line | Grid] | None = None


Block = Line | Report | Grid | Bars | Drawing | Options | HexMap | LinkMap | Cards
