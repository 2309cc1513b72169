"""What a reply shows, as data."""

from collections import Counter
from collections.abc import Sequence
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
