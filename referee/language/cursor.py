"""What a slot is told when it is asked for its options."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct

S_co = TypeVar("S_co", covariant=True)


class Cursor(Struct, Generic[S_co], frozen=True):
    """A place in a line that is being built.

    `speaker` stands before the colon, if anybody does, and `player` is the speaker or else whoever has to act.
    `given` has the earlier arguments by name, and `items` the earlier items of the list in hand, each as it is read.
    Options may draw on the player's secrets only if the line is `private`, which is at that player's own seat.
    """

    state: S_co
    player: str
    speaker: str | None = None
    private: bool = False
    given: Mapping[str, Any] = {}
    items: Sequence[Any] = ()
