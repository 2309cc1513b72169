"""Slots read one argument each, and say what it could be. Whether it is allowed is for the rules alone."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from typing import Any, Generic, Literal, Self, TypeAlias

from typing_extensions import TypeVar

from referee.errors import Invalid
from referee.language.cursor import Cursor
from referee.language.names import UnknownName, fitting, fold, resolve

T = TypeVar("T")
S = TypeVar("S", contravariant=True, default=Any)
Names = Iterable[str] | Callable[[S], Iterable[str]]
Offer: TypeAlias = "str | Slot[Any]"  # a whole value as it is typed, or a slot that offers values in its turn

LARGEST_NUMBER = 999_999
LONGEST_LIST = 999
ANY_LENGTH = 10_000


class Misfit(Invalid):
    """The text hasn't even the argument's shape, so any other complaint about the line says more."""


class OutOfRange(Invalid):
    """A number, but too large or too small."""


class Slot(ABC, Generic[T, S]):
    """Reads text as a T, given a state S. Outside a game, as in `referee calc`, the state is None."""

    most_words = ANY_LENGTH
    narrowed: Callable[[Cursor[Any]], Iterable[Offer]] | None = None
    is_die = False  # its options are faces
    overrides = False  # it replaces a figure of the referee's, so a line that needs it is not the usual way
    is_uniform = False  # the rules take all of its options or none, so one trial stands for them all

    @abstractmethod
    def read(self, text: str, state: S) -> T: ...

    def completions(self, start: str, state: S) -> list[str]:
        """The names that `start` could grow into."""
        return []

    def options(self, at: Cursor[S]) -> Iterable[Offer]:
        """What the argument could be here, the likeliest first. Each is tried on the rules before it is shown, so
        these must hold every legal value, and should hold few others."""
        return self.completions("", at.state)

    def offering(self, options: Callable[[Cursor[S]], Iterable[Offer]]) -> Self:
        """The same slot with other options, for a verb that knows better."""
        narrowed = copy(self)
        narrowed.narrowed = options
        return narrowed

    def as_uniform(self) -> Self:
        """For a slot with very many options, among which no rule tells one from another."""
        marked = copy(self)
        marked.is_uniform = True
        return marked

    def as_override(self) -> Self:
        """Its whole values, or else its first offer, must make a line legal if any of its values does."""
        marked = copy(self)
        marked.overrides = True
        return marked


class Text(Slot[str, S]):
    """Words, as typed."""

    def __init__(self, most_words: int = ANY_LENGTH) -> None:
        self.most_words = most_words

    def read(self, text: str, state: S) -> str:
        return text


class Words(Text[S]):
    """As an option: `what` the player types freely, such as a new name. The rules are tried on the `example`."""

    def __init__(self, what: str, example: str, most_words: int = ANY_LENGTH) -> None:
        super().__init__(most_words)
        self.what, self.example = what, example

    def options(self, at: Cursor[S]) -> Iterable[Offer]:
        return [self]


class Number(Slot[int, S]):
    most_words = 1

    def __init__(self, least: int = 0, most: int = LARGEST_NUMBER) -> None:
        self.least, self.most = least, most

    def read(self, text: str, state: S) -> int:
        digits = text.strip().replace("−", "-")
        if not re.fullmatch(r"[-+]?\d+", digits):
            raise Misfit(f'"{text}" is not a whole number.')
        if len(digits) > 18 or int(digits) > self.most:
            raise OutOfRange(f"{digits} is too large: the most is {self.most}.")
        if int(digits) < self.least:
            raise OutOfRange(f"{digits} is too small: the least is {self.least}.")
        return int(digits)

    def options(self, at: Cursor[S]) -> Iterable[Offer]:
        return [self]


class YesNo(Slot[bool, object]):
    most_words = 1

    def read(self, text: str, state: object) -> bool:
        if fold(text) not in ("yes", "y", "true", "on", "no", "n", "false", "off"):
            raise Misfit(f'"{text}" is neither yes nor no.')
        return fold(text) in ("yes", "y", "true", "on")

    def completions(self, start: str, state: object) -> list[str]:
        return fitting(start, ("yes", "no"))


class Name(Slot[str, S]):
    """One of `names`, in its proper spelling. A prefix is tried on the names in `prefer` first."""

    most_words = 6

    def __init__(
        self,
        kind: str,
        names: Names[S],
        *,
        prefer: Names[S] = (),
        aliases: Mapping[str, str] | None = None,
        hint: str = "",
    ) -> None:
        self.kind, self.names, self.prefer, self.aliases, self.hint = kind, names, prefer, aliases, hint

    def preferring(self, prefer: Names[S]) -> "Name[S]":
        return Name(self.kind, self.names, prefer=prefer, aliases=self.aliases, hint=self.hint)

    def read(self, text: str, state: S) -> str:
        names, prefer = _listed(self.names, state), _listed(self.prefer, state)
        return resolve(text, names, self.kind, aliases=self.aliases, prefer=prefer, hint=self.hint)

    def completions(self, start: str, state: S) -> list[str]:
        return fitting(start, _listed(self.prefer, state)) or fitting(start, _listed(self.names, state))


class Face(Name[S]):
    """What a die shows."""

    is_die = True

    def __init__(self, faces: Names[S], *, aliases: Mapping[str, str] | None = None) -> None:
        super().__init__("face", faces, aliases=aliases)


def _listed(names: Names[S], state: S) -> Iterable[str]:
    return names(state) if callable(names) else names


class ListOf(Slot[list[T], S]):
    """Items parted by commas, with repeats written out: `3 scout` and `scout x3` give three. `none` is empty.

    A list is built one item at a time, with `parted_by` between them. Where a short one is refused though a longer one
    is legal, `enough` must say whether the items so far could do.
    """

    _COUNT = re.compile(r"^(\d{1,9})(?: ?[x×*])? +(?=\S)|(?<=\S) +[x×*] ?(\d{1,9})(?= |$)", re.IGNORECASE)

    def __init__(
        self,
        item: Slot[T, S],
        *,
        may_be_empty: bool = False,
        counts: bool = True,
        enough: Callable[[Cursor[S]], object] | None = None,
        parted_by: Literal[",", " "] = ",",
    ) -> None:
        self.item, self.may_be_empty, self.counts = item, may_be_empty, counts
        self.enough, self.parted_by = enough, parted_by

    def read(self, text: str, state: S) -> list[T]:
        if self.may_be_empty and text.strip().lower() in ("", "-", "none"):
            return []
        items: list[T] = []
        for part in filter(None, map(str.strip, text.split(","))):
            repeat = self._COUNT.search(part) if self.counts else None
            count = int(repeat[1] or repeat[2]) if repeat else 1
            if not 0 < count <= LONGEST_LIST - len(items):
                raise Invalid(f'"{part}": a count starts at 1, and a list holds at most {LONGEST_LIST}.')
            items += [self._item(part[: repeat.start()] + part[repeat.end() :] if repeat else part, state)] * count
        if not items:
            raise Misfit("The list is empty.")
        return items

    def _item(self, text: str, state: S) -> T:
        try:
            return self.item.read(text, state)
        except UnknownName as error:
            if " " in error.typed and self.item.completions(error.typed.split()[0], state):
                error.hint = f"Put commas between the items of a list. {error.hint}"
            raise

    def completions(self, start: str, state: S) -> list[str]:
        return self.item.completions(start, state)

    def options(self, at: Cursor[S]) -> Iterable[Offer]:
        return [self]
