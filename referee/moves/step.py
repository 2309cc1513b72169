"""How a line that is begun can go on, as data."""

from typing import Literal

from msgspec import Struct


class Option(Struct, frozen=True):
    """`text` is the whole line so far with `label` added. Some legal line begins with it.

    `meaning` is a verb's summary. An option that `needs_override` is legal only with a figure of the table's own, such
    as a price.
    """

    text: str
    label: str
    meaning: str = ""
    needs_override: bool = False


class Typed(Struct, frozen=True):
    """What may be typed after `before`: a number from `least` to `most`, or words such as the `example`."""

    kind: Literal["number", "words"]
    what: str
    before: str
    example: str
    least: int | None = None
    most: int | None = None


class Step(Struct, frozen=True):
    """`complete` says whether the line would be accepted as it stands."""

    options: list[Option] = []
    complete: bool = False
    typed: Typed | None = None
