"""A game that was played elsewhere, as the referee would have been told it."""

from collections.abc import Mapping

from msgspec import Struct


class Transcript(Struct, frozen=True):
    """A new game's players and options, and its lines. `notes` are for whoever imports it."""

    players: list[str]
    options: Mapping[str, object]
    lines: list[str]
    notes: list[str]
