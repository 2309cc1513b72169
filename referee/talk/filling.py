"""How far the words of a sentence have filled one form of a verb."""

from msgspec import Struct

from referee.moves.grammar import COMMA, Place, written


class Filling(Struct, frozen=True):
    """How far the sentence has filled a form. `named` are the words taken as arguments, and `fixed` as its own words.

    `last` is where the latest argument was named, and `marker` where a fixed word stands that the next one must be
    beside. `item` is where the latest item of a list was named, and `starts` where each argument was. `defaulted` is
    the argument that last took a default.
    """

    place: Place
    named: frozenset[int] = frozenset()
    fixed: frozenset[int] = frozenset()
    doubt: float = 0
    defaults: int = 0
    last: range | None = None
    last_argument: int = -1
    marker: range | None = None
    item: range | None = None
    starts: tuple[int, ...] = ()
    unsaid: str = ""  # the fixed word just passed, if the sentence lacks it
    defaulted: int = -1
    counted: frozenset[str] = frozenset()

    @property
    def used(self) -> frozenset[int]:
        return self.named | self.fixed

    @property
    def text(self) -> str:
        """With `2 Scout` for `Scout, Scout`, where the list takes counts."""
        pieces: list[tuple[int, str]] = []
        for piece in self.place.pieces:
            if piece in self.counted and [text for _, text in pieces[-2:]] == [piece, COMMA]:
                pieces[-2:] = [(pieces[-2][0] + 1, piece)]
            else:
                pieces.append((1, piece))
        return written("", *(text if times == 1 else f"{times} {text}" for times, text in pieces))
