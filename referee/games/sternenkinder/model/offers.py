"""The usual ways to narrow a slot's options: to a side's own pieces, units and planets."""

from collections import Counter
from collections.abc import Callable, Iterable

from referee.engine.state import PLAYER
from referee.games.sternenkinder.data.geometry import HEX
from referee.games.sternenkinder.model.state import State
from referee.games.sternenkinder.model.systems import System
from referee.games.sternenkinder.model.words import PIECE, UNIT, side_at
from referee.language.cursor import Cursor
from referee.language.slots import ListOf, Slot

At = Cursor[State]


def own_piece(letters: str = "rcf") -> Slot[str, State]:
    return PIECE.offering(lambda at: side_at(at).named(letters))


def hex_among(labels: Callable[[At], Iterable[str]]) -> Slot[str, State]:
    hex: Slot[str, State] = HEX
    return hex.offering(labels)


def unit_among(names: Callable[[At], Iterable[str]]) -> Slot[str, State]:
    unit: Slot[str, State] = UNIT
    return unit.offering(names)


def hex_where(holds: Callable[[System], object]) -> Slot[str, State]:
    """Among the hexes that are face up or have something on them."""
    return hex_among(lambda at: [label for label, system in at.state.charted() if holds(system)])


def own_planets(at: At) -> list[str]:
    return list(at.state.planets(side_at(at)))


def not_yet_listed(at: At, held: Iterable[str]) -> list[str]:
    """What is left of those for the next item of a list."""
    return list(Counter(held) - Counter(at.items))


OTHER_PLAYER = PLAYER.offering(lambda at: [name for name in at.state.names if name != at.player])
OWN_PLANET = hex_among(own_planets)
OWN_UNITS = ListOf(unit_among(lambda at: not_yet_listed(at, side_at(at).units)))
