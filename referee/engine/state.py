"""What every game's state has. The state is all that is saved, so it holds only what TOML can.

Derived values are computed, never stored. A field that may be None has None as its default.
"""

from typing import Annotated, Any, Generic, TypeVar

import msgspec
from msgspec import Meta, Struct

from referee.language.slots import Name, Slot

T = TypeVar("T")
Count = Annotated[int, Meta(ge=0)]


class Record(Struct, forbid_unknown_fields=True):
    """A part of the state. A mistyped key in an edited save is reported, not dropped."""


class Seat(Record):
    name: str


P = TypeVar("P", bound=Seat)


class GameState(Record, Generic[P], kw_only=True):
    """`players` are in seating order, and `rolls` counts the dice that the referee has rolled."""

    round: int = 1
    rolls: int = 0
    lenient: bool = False
    players: list[P]

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    def player(self, name: str) -> P:
        return self.players[self.names.index(name)]

    def seated_from(self, name: str) -> list[P]:
        """Everyone in turn order, starting with that player."""
        seat = self.names.index(name)
        return self.players[seat:] + self.players[:seat]

    def others(self, name: str) -> list[P]:
        """Everyone else in turn order, starting after that player."""
        return self.seated_from(name)[1:]


S = TypeVar("S", bound=GameState[Any])


def clone(record: T) -> T:
    """A deep copy."""
    return msgspec.msgpack.decode(msgspec.msgpack.encode(record), type=type(record))


PLAYER_NAME = Name("player", lambda state: state.names)


class _Player(Slot[Any]):
    """A player's name, read as that player's record."""

    most_words = PLAYER_NAME.most_words

    def read(self, text: str, state: Any) -> Any:
        return state.player(PLAYER_NAME.read(text, state))

    def completions(self, start: str, state: Any) -> list[str]:
        return PLAYER_NAME.completions(start, state)


PLAYER = _Player()
