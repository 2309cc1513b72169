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
    """`players` are in seating order, and `rolls` counts the dice that the referee has rolled.

    Those who have `conceded` keep their seats. Those who are `untracked` have had a turn that nobody typed.
    """

    round: int = 1
    rolls: int = 0
    lenient: bool = False
    conceded: list[str] = []
    untracked: list[str] = []
    players: list[P]

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    def player(self, name: str) -> P:
        for player in self.players:
            if player.name == name:
                return player
        raise ValueError(f"{name} has no seat")

    def seated_from(self, name: str) -> list[P]:
        """Everyone in turn order, starting with that player."""
        seat = self.names.index(name)
        return self.players[seat:] + self.players[:seat]

    def others(self, name: str) -> list[P]:
        """Everyone else in turn order, starting after that player."""
        return self.seated_from(name)[1:]

    @property
    def playing(self) -> list[P]:
        """Those who have not left the game."""
        return [player for player in self.players if player.name not in self.conceded]

    def rivals(self, name: str) -> list[P]:
        """The `others` who have not left the game."""
        return [player for player in self.others(name) if player.name not in self.conceded]

    def next_after(self, name: str) -> P:
        """Whose turn follows that player's."""
        return next(iter(self.rivals(name)), self.player(name))

    def closes_the_round(self, name: str) -> bool:
        """Whether nobody who still plays sits after that player."""
        return self.names.index(self.next_after(name).name) <= self.names.index(name)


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
