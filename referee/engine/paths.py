"""Paths name single values for `get`, `set` and `why`: `trade`, `ann.authority`, `3.1.level`."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from typing import Any, TypeVar

from msgspec import Struct

from referee.engine.older_secrecy import with_secret
from referee.engine.play import Play
from referee.engine.state import PLAYER
from referee.engine.sums import Sum
from referee.engine.visibility import EVERYONE, Visibility
from referee.errors import Invalid
from referee.language.names import AmbiguousName, UnknownName, fold, slug
from referee.language.slots import Slot
from referee.reply import Term

F = TypeVar("F", bound=Callable[..., None])
LONGEST_PATH = 8


class Path(Struct, frozen=True):
    """`get(state, *named)` gets what the pattern's capitals name, in order, and gives a plain value or a Sum.

    With `of_question`, it gets the open question (or None) after the state. `seen_by` says who may see the
    value. `explain(state, *named)` gives `why` the working of a value that is no Sum. `needs` is what
    it needs that a ledger doesn't keep, such as "map". A value `of_turn` belongs to the player on turn.
    No prefix stands for one that is `of_the_table`, and a verb of the table's sets it. Nor does any stand for a
    `rare` one, which most games never need and `recount` passes over.
    """

    pattern: str
    meaning: str
    rule: str
    get: Callable[..., Any]
    slots: Mapping[str, Slot[Any]]
    seen_by: Visibility = EVERYONE
    of_question: bool = False
    explain: Callable[..., list[Term]] | None = None
    needs: str = ""
    of_turn: bool = False
    recounted: bool = True  # whether `recount` asks for it
    of_the_table: bool = False
    rare: bool = False


class Setter(Struct, frozen=True):
    """`put(play, value, *named)` corrects the value and triggers nothing. It refuses what is impossible."""

    slot: Slot[Any]
    put: Callable[..., None]
    needs: str = ""


class Paths:
    """A group of paths. `slots` read the capitals in their patterns; PLAYER is always known.

    `needs` holds for each path and setter that doesn't state its own.
    """

    def __init__(self, *, needs: str = "", rare: bool = False, **slots: Slot[Any]) -> None:
        self.needs, self.rare = needs, rare
        self.slots = {"player": PLAYER} | slots
        self.declared: list[Path] = []
        self.setters: dict[str, Setter] = {}

    def value(self, pattern: str, meaning: str, rule: str, get: Callable[..., Any], **settings: Any) -> None:
        settings.setdefault("needs", self.needs)
        settings.setdefault("rare", self.rare)
        settings["seen_by"] = with_secret(settings.get("seen_by", EVERYONE), settings.pop("secret", None))
        self.declared.append(Path(pattern, meaning, rule, get, self.slots, **settings))

    def field(self, pattern: str, meaning: str, rule: str, slot: Slot[Any], **settings: Any) -> None:
        """A settable path that is simply a field of the state, or of the last thing that its pattern names."""
        name = pattern.rpartition(".")[2].replace("-", "_")
        self.value(pattern, meaning, rule, lambda *owners: getattr(owners[-1], name), **settings)
        settable = self.setter(pattern, slot, needs=settings.get("needs"))
        settable(lambda play, value, *named: setattr((play.state, *named)[-1], name, value))

    def turn_field(self, pattern: str, meaning: str, rule: str, slot: Slot[Any]) -> None:
        """Likewise, a field of the state's `turn`."""
        name = pattern.replace("-", "_")
        self.value(pattern, meaning, rule, lambda state: getattr(state.turn, name), of_turn=True)
        self.setter(pattern, slot)(lambda play, value: setattr(play.state.turn, name, value))

    def setter(self, pattern: str, slot: Slot[Any], *, needs: str | None = None) -> Callable[[F], F]:
        """Makes a path settable, one of the four that every game has included."""

        def declare(put: F) -> F:
            self.setters[pattern] = Setter(slot, put, self.needs if needs is None else needs)
            return put

        return declare


class Found(Struct, frozen=True):
    """A path as typed, with the things that it names, and the words that name them."""

    path: Path
    named: list[Any]
    words: dict[str, str] = {}

    def seen_by(self, state: Any) -> Visibility:
        return self.path.seen_by.given(state, *self.named)

    def public_name(self, typed: str) -> str:
        """The path as typed, unless a part of it is secret. That stays a capital, as in `ann.project.TECH`."""
        if not (secret := self.path.seen_by.part):
            return typed
        pattern = self.path.pattern.split(".")
        return ".".join(self.words[word.lower()] if word.isupper() and word != secret else word for word in pattern)

    def read(self, state: Any, question: object = None) -> Any:
        return self.path.get(state, *([question] if self.path.of_question else []), *self.named)


def plain(value: Any) -> Any:
    """What `get` gives for a path's value."""
    return value.total if isinstance(value, Sum) else list(value) if isinstance(value, list) else value


def find(paths: Sequence[Path], text: str, state: Any) -> Found:
    """The path meant. Its last word may be a prefix."""
    parts = [part.strip() for part in text.split(".")]
    complaints: list[Invalid] = []
    for exact in (True, False) if all(map(fold, parts)) and len(parts) <= LONGEST_PATH else ():
        found: list[Found] = []
        for path in paths:
            if exact and _last_word(path.pattern) not in ("", fold(parts[-1])):
                continue
            for spans in _splits(path.pattern.split("."), parts, exact or path.of_the_table or path.rare):
                try:
                    found.append(Found(path, [path.slots[name].read(part, state) for name, part in spans], dict(spans)))
                    break
                except Invalid as error:
                    complaints.append(error.with_traceback(None))
        if found and (exact or len(found) == 1):
            return found[0]
        if found:
            raise AmbiguousName(text, [each.path.pattern for each in found])
    if complaints:
        raise complaints[0]
    raise UnknownName(text, "path", every_path(paths, state), "`help paths` lists them.")


@cache
def _last_word(pattern: str) -> str:
    """Folded, or empty for a capital."""
    word = pattern.rpartition(".")[2]
    return "" if word.isupper() else fold(word)


def _splits(pattern: list[str], parts: list[str], exact: bool) -> Iterator[list[tuple[str, str]]]:
    """A name may itself hold dots, so a capital takes one part or several."""
    if not pattern or not parts:
        if not pattern and not parts:
            yield []
        return
    word, *rest = pattern
    if word.isupper():
        for length in range(1, len(parts) - len(rest) + 1):
            for spans in _splits(rest, parts[length:], exact):
                yield [(word.lower(), ".".join(parts[:length])), *spans]
    elif fold(word) == fold(parts[0]) or (not exact and not rest and fold(word).startswith(fold(parts[0]))):
        yield from _splits(rest, parts[1:], exact)


def every_path(paths: Iterable[Path], state: Any) -> Iterator[str]:
    """Every path that could be typed now."""
    for path in paths:
        words = path.pattern.split(".")
        choices = (path.slots[word.lower()].completions("", state) if word.isupper() else [word] for word in words)
        yield from (slug(".".join(picked)) for picked in product(*choices))


def split_assignment(paths: Sequence[Path], text: str, state: Any) -> tuple[Found, str, str]:
    """The path, the path as typed and the value in `set`'s arguments. A name in the path may hold spaces."""
    words = re.sub(r"^([^ =]+) ?=", r"\1 ", text).split()
    if len(words) < 2:
        raise Invalid("Type `set PATH VALUE`; `none` is an empty list. `help paths` lists the paths.")
    complaints = []
    for length in range(1, min(len(words), 5)):
        typed = " ".join(words[:length])
        try:
            return find(paths, typed, state), typed, " ".join(words[length:])
        except Invalid as error:
            complaints.append(error.with_traceback(None))
    raise complaints[0]


def insist_possible(play: Play[Any], holds: object, otherwise: str) -> None:
    """For setters: refuses a value that can't be."""
    play.insist(holds, "impossible-value", otherwise)


# Earlier names, which added games may use.
possible, spelt_out = insist_possible, every_path
