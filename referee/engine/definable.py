"""The one `define`: a game lists what its table can define, and gives each kind's grammar and storage.

From that come the verb, what `keep` writes, what `-o defs=` reads, and the check of an edited save. A kept file and a
save are both read as if their values were typed.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, Generic

from msgspec import Struct
from typing_extensions import TypeVar

from referee.engine.play import Play
from referee.engine.seats import Sender
from referee.engine.state import GameState
from referee.engine.verbs import Verbs
from referee.engine.visibility import EVERYONE
from referee.errors import Invalid, RefereeError
from referee.language.names import resolve
from referee.language.slots import Slot

if TYPE_CHECKING:
    from referee.storage.kept import Definitions, Kept

T = TypeVar("T")
S = TypeVar("S", bound=GameState[Any], default=Any)


class Written(Struct, frozen=True):
    """A thing and its values as they would be typed, from a kept file or else from a save.

    A complaint raised within `blaming(key)` is placed at that key, and within `blaming()` at the thing.
    """

    thing: str
    values: Mapping[str, str]
    blaming: Callable[..., AbstractContextManager[None]]
    is_kept: bool


class Keepable(ABC, Generic[S]):
    """One kind of thing that the table supplies, and that the state holds in the list or dict `field`.

    In a game with several kinds, a kept file holds each under its `key`.
    """

    field: str
    key = ""

    @abstractmethod
    def definitions(self, state: S) -> "Definitions":
        """Each thing's values by key, as they would be typed."""

    @abstractmethod
    def enter(self, state: S, written: Written) -> None:
        """Reads a thing and stores it."""

    def describe(self, state: S, name: str) -> str:
        """What completion and look-ups show beside a name that the table has defined; empty for any other."""
        return ""

    def saved(self, state: S) -> Iterable[tuple[str, str, Mapping[str, int | str]]]:
        """What a save holds: the place in the `field`, the thing and its values."""
        return ((f".{thing}", thing, values) for thing, values in self.definitions(state).items())

    def restore(self, state: S) -> None:
        """Checks and respells what a person may have edited."""
        saved = list(self.saved(state))
        getattr(state, self.field).clear()
        for place, thing, values in saved:
            typed = {key: str(value) for key, value in values.items()}
            self.enter(state, Written(thing, typed, partial(self._blaming, place), is_kept=False))

    def adopt(self, state: S, kept: "Kept") -> None:
        """Takes all of a kept file's things as this kind."""
        for thing, values in kept.things.items():
            self.enter(state, Written(thing, values, partial(kept.blaming, thing), is_kept=True))

    @contextmanager
    def _blaming(self, place: str, key: str = "") -> Iterator[None]:
        try:
            yield
        except RefereeError as error:
            within = f".{key}" if key not in ("", self.key) else ""
            raise Invalid(f"state.{self.field}{place}{within}: {error}") from None


class Definable(Slot[T, S], Keepable[S]):
    """A kind with a `define` line. As a slot, it reads that line's arguments, which `help` calls its `placeholder`."""

    placeholder: str
    after_the_end = True
    seen_by = EVERYONE

    @abstractmethod
    def settle(self, play: Play[S], definition: T) -> None:
        """Stores what was read, and tells the table."""

    def run(self, play: Play[S], **arguments: T) -> None:
        """The verb's rule function."""
        self.settle(play, *arguments.values())

    def verbs(self, example: str, summary: str, when: Callable[[S], object] | None = None) -> Verbs:
        """The game's `define` for this kind."""
        verbs = Verbs()
        slots: dict[str, Any] = {self.placeholder.lower(): self}
        declare = verbs.add(
            f"define {self.placeholder}",
            summary,
            "aside",
            example=example,
            when=when,
            seen_by=self.seen_by,
            sent_by=Sender.TABLE,
            after_the_end=self.after_the_end,
            **slots,
        )
        declare(self.run)
        return verbs


def all_definitions(kinds: Sequence[Keepable[S]], state: S) -> "Definitions":
    things: dict[str, dict[str, int | str]] = {}
    for kind in kinds:
        for thing, values in kind.definitions(state).items():
            things.setdefault(thing, {}).update(values)
    return things


def adopt_all(kinds: Sequence[Keepable[S]], state: S, kept: "Kept") -> None:
    """With several kinds, each line of the file goes to the one whose key it has."""
    if len(kinds) < 2:
        for kind in kinds:
            kind.adopt(state, kept)
        return
    by_key = {kind.key: kind for kind in kinds}
    for thing, values in kept.things.items():
        for key, text in values.items():
            with kept.blaming(thing, key):
                kind = by_key[resolve(key, by_key, "key")]
            kind.enter(state, Written(thing, {kind.key: text}, partial(kept.blaming, thing), is_kept=True))
