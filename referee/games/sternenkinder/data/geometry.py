"""Hex labels: RING.POSITION, from 1.1 in the center, clockwise from a corner."""

import re
from functools import cache
from typing import Protocol

from referee.errors import Invalid
from referee.language.slots import Misfit, Slot
from referee.maps import hexes

CENTER = "1.1"
LAST_LABELLED_RING = 9


@cache
def ring(number: int) -> dict[str, hexes.Hex]:
    return {f"{number}.{position}": at for position, at in enumerate(hexes.ring(number - 1), 1)}


@cache
def order(label: str) -> tuple[int, int]:
    """The ring and the position."""
    number, _, position = label.partition(".")
    return int(number), int(position)


@cache
def axial(label: str) -> hexes.Hex:
    return ring(order(label)[0])[label]


@cache
def label_of(at: hexes.Hex) -> str:
    return next(label for label, there in ring(hexes.distance(at, (0, 0)) + 1).items() if there == at)


@cache
def around(label: str) -> tuple[str, ...]:
    """All six neighbors, with a tile or not."""
    return tuple(sorted(map(label_of, hexes.neighbors(axial(label))), key=order))


class Tiled(Protocol):
    """A game's state, as far as hexes are concerned."""

    @property
    def tiles(self) -> list[str]: ...


class _Hex(Slot[str, Tiled | None]):
    """The label of a hex, which need not have a tile."""

    most_words = 1

    def read(self, text: str, state: Tiled | None) -> str:
        if not re.fullmatch(r"[0-9]{1,3}\.[0-9]{1,3}", text):
            raise Misfit(f'"{text}" is not a hex, such as 3.1.')
        number, position = order(text)
        if not 1 <= number <= LAST_LABELLED_RING:
            raise Invalid(f"There is no ring {number}: the center is 1.1.")
        if f"{number}.{position}" not in ring(number):
            raise Invalid(f"There is no hex {text}: ring {number} ends at {number}.{len(ring(number))}.")
        return f"{number}.{position}"

    def completions(self, start: str, state: Tiled | None) -> list[str]:
        return [label for label in (state.tiles if state else ()) if label.startswith(start)]


HEX = _Hex()
