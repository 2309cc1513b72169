"""Finding the name that a player meant, without ever guessing."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from itertools import count

from referee import direction
from referee.english import joined
from referee.errors import Invalid

_GAPS = re.compile(r"[\s_\-\u2010-\u2015]+")
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "'": "", "’": "", '"': ""}
    | dict.fromkeys(direction.CONTROLS, "")
)
MOST_LISTED = 12


class UnknownName(Invalid):
    """No name fits. The near misses are worked out only if the message is shown."""

    def __init__(self, typed: str, kind: str, names: Iterable[str], hint: str = "") -> None:
        super().__init__(typed)
        self.typed, self.kind, self.names, self.hint = typed, kind, list(names), hint

    def __str__(self) -> str:
        parts = [f'There is no {self.kind} "{self.typed}".']
        if near := near_misses(self.typed, self.names):
            parts.append(f"Did you mean {joined(near, 'or')}?")
        elif 0 < len(self.names) <= MOST_LISTED:
            parts.append(f"It can be {joined(self.names, 'or')}.")
        return " ".join([*parts, self.hint]).rstrip()


class AmbiguousName(Invalid):
    def __init__(self, typed: str, names: list[str]) -> None:
        listed = names if len(names) <= 2 * MOST_LISTED else [*names[:MOST_LISTED], f"{len(names) - MOST_LISTED} more"]
        super().__init__(f'"{typed}" could be {joined(listed, "or")}. Type more of it.')


@lru_cache(maxsize=8192)
def _tails(name: str) -> tuple[str, ...]:
    """The folded name from each of its words on: `Blob Wheel` gives `blobwheel` and `wheel`."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    if not letters.isascii():
        letters = "".join(letter for letter in letters if not unicodedata.combining(letter))
    words = _GAPS.split(letters.translate(_PLAIN_LETTERS))
    return tuple("".join(words[start:]) for start in range(len(words)))


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """A name without its letter case, accents, spaces, hyphens and quotes."""
    return _tails(name)[0]


@lru_cache(maxsize=8192)
def slug(name: str) -> str:
    """A name as one word, for paths and rule ids: `blob-wheel`."""
    return _GAPS.sub("-", name.lower())


def abbreviated(text: str, names: Collection[str]) -> str:
    """The text with each of the names cut to the fewest letters, from three up, that still tell them apart."""
    size = next(size for size in count(3) if len({name[:size] for name in names}) == len(set(names)))
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(longest_first, lambda name: name[0][:size], text)


def fitting(typed: str, names: Iterable[str]) -> list[str]:
    """The names that begin with `typed`, or failing that, those in which a later word does."""
    start, names = fold(typed), list(dict.fromkeys(names))
    if not start:
        return names
    return [name for name in names if fold(name).startswith(start)] or [
        name for name in names if any(tail.startswith(start) for tail in _tails(name))
    ]


def resolve(
    typed: str,
    names: Iterable[str],
    kind: str,
    *,
    aliases: Mapping[str, str] | None = None,
    prefer: Iterable[str] = (),
    hint: str = "",
) -> str:
    """The exact name or alias, else the one fitting name among those preferred, else among all."""
    names = tuple(names)
    if not aliases and (exact := spelt(typed, names)) is not None:
        return exact
    prefer = tuple(prefer)
    found = _meant(typed, names, tuple((aliases or {}).items()), prefer)
    if len(found) > 1:
        raise AmbiguousName(typed, found)
    if found:
        return found[0]
    if singular := _singular(typed, names):
        return resolve(singular, names, kind, prefer=prefer)
    raise UnknownName(typed, kind, names, hint)


@lru_cache(maxsize=1024)
def _meant(
    typed: str, names: tuple[str, ...], aliases: tuple[tuple[str, str], ...], prefer: tuple[str, ...]
) -> list[str]:
    """Remembered, since the steps read the same words again for each way on."""
    wanted, spellings = fold(typed), {name: name for name in names} | dict(aliases)
    for spelling, name in spellings.items() if aliases else ():
        if fold(spelling) == wanted:
            return [name]
    for scope in (prefer, names, dict(aliases)) if wanted else ():
        if found := fitting(typed, scope):
            return list(dict.fromkeys(spellings.get(spelling, spelling) for spelling in found))
    return []


def _singular(typed: str, names: Iterable[str]) -> str:
    """What to look for in place of a name's plural; empty if it is none."""
    wanted = fold(typed)
    for name in names if wanted.endswith("s") else ():
        if any(wanted in (f"{tail}s", f"{tail}es") for tail in _tails(name)):
            return name if wanted.startswith(fold(name)) else typed[:-1]
    return ""


def spelt(name: str, names: Iterable[str]) -> str | None:
    """The one of `names` that differs at most in case, accents and hyphens."""
    return _by_spelling(tuple(names)).get(fold(name))


@lru_cache(maxsize=256)
def _by_spelling(names: tuple[str, ...]) -> dict[str, str]:
    """Of those that fold alike, the first."""
    return {fold(name): name for name in reversed(names)}


def near_misses(typed: str, names: Iterable[str]) -> list[str]:
    """The few names that `typed` may be a slip for, nearest first."""
    from rapidfuzz.distance import OSA

    wanted = fold(typed)
    scores = {name: max(OSA.normalized_similarity(wanted, tail) for tail in _tails(name)) for name in names}
    floor = max(0.6, max(scores.values(), default=0) - 0.1)
    return sorted((name for name in scores if scores[name] >= floor), key=lambda name: -scores[name])[:3]
