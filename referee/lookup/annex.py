"""Entries that answer only to their names, such as the cards of expansions.

They stay out of the full-text index, so that they neither slow a look-up nor outrank the game's own rules. The `asks`
of such an entry are the phrases that name it.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from zlib import crc32

import msgspec
from msgspec import Raw, Struct

from referee.home import write_quietly
from referee.lookup.english import words_of
from referee.lookup.entries import RuleEntry

LONGEST_PHRASE = 6


class _Packed(Struct):
    """An entry is decoded only if it is wanted."""

    phrases: dict[str, str] = {}
    titles: dict[str, str] = {}
    entries: dict[str, Raw] = {}


class Annex(Mapping[str, RuleEntry]):
    """By id."""

    def __init__(self, packed: _Packed | None = None) -> None:
        self._packed = packed or _Packed()

    @classmethod
    def cached(cls, file: Path, stamp: str, entries: Callable[[], Sequence[RuleEntry]]) -> "Annex":
        with suppress(OSError, ValueError, msgspec.DecodeError):
            stamp_line, _, data = file.read_bytes().partition(b"\n")
            if stamp_line.decode() == f"{stamp} {crc32(data)}":
                return cls(msgspec.msgpack.decode(data, type=_Packed))
        made = entries()
        phrases = {"".join(_singulars(phrase)): entry.id for entry in made for phrase in entry.asks}
        titles = {"".join(_singulars(it.title)): it.id for it in made if it.title not in it.asks}
        packed = _Packed(phrases, titles, {entry.id: Raw(msgspec.msgpack.encode(entry)) for entry in made})
        data = msgspec.msgpack.encode(packed)
        write_quietly(file, f"{stamp} {crc32(data)}\n".encode() + data)
        return cls(packed)

    def __getitem__(self, entry_id: str) -> RuleEntry:
        return msgspec.msgpack.decode(self._packed.entries[entry_id], type=RuleEntry)

    def __iter__(self) -> Iterator[str]:
        return iter(self._packed.entries)

    def __len__(self) -> int:
        return len(self._packed.entries)

    def called(self, words: Sequence[str]) -> RuleEntry | None:
        """The entry whose phrase is exactly these words."""
        return self.get(self._packed.phrases.get("".join(word.removesuffix("s") for word in words), ""))

    def titled(self, question: str) -> list[RuleEntry]:
        """The entry whose title is the whole question, where that is too common a word to be a phrase."""
        return list(filter(None, [self.get(self._packed.titles.get("".join(_singulars(question)), ""))]))

    def named_in(self, words: Sequence[str]) -> list[RuleEntry]:
        """The entries that these words of a question name: components first, then by the longer phrase."""
        left, found = _singulars(" ".join(words)), []
        for length in range(min(LONGEST_PHRASE, len(left)), 0, -1):
            for start in range(len(left) - length + 1):
                if entry_id := self._packed.phrases.get("".join(left[start : start + length])):
                    found.append(self[entry_id])
                    left[start : start + length] = ["-"] * length
        return sorted(found, key=lambda entry: entry.kind != "component")


def _singulars(text: str) -> list[str]:
    """Roughly: it only has to treat a phrase and a question alike."""
    return [word.removesuffix("s") for word in words_of(text)]
