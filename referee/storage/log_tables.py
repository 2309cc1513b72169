"""The log's tables in a save: one line of the file for each entry, and one for each patch.

tomli-w can't be told to keep a table on one line, and a long log of ordinary tables is slow to read and to scroll
through. So msgspec writes the values here: JSON's strings, numbers and booleans are TOML's too.
"""

from datetime import datetime
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict

from referee.storage.log import LogEntry, LoggedCommand, Mending

LOG, UNDONE = ("log", "undo"), ("undone", "redo")  # each a table of entries and one of their patches
ENTRIES_PER_CHUNK = 50
_MOST_CHUNKS = 4096
_json = msgspec.json.Encoder().encode


class SavedEntry(Struct, omit_defaults=True, forbid_unknown_fields=True, kw_only=True):
    """An entry without its patch. A command of `who`'s with nothing to remark is just its text."""

    round: int
    who: str
    commands: Annotated[list[str | LoggedCommand], Meta(min_length=1)]
    seat: str = ""
    wording: str = ""
    time: datetime | None = None
    track: str = ""
    remark: str = ""
    across_turns: bool = False
    undone_before: tuple[str, ...] = ()
    mending: Mending | None = None

    @classmethod
    def of(cls, entry: LogEntry) -> "SavedEntry":
        fields = asdict(entry)
        del fields["patch"]
        fields["commands"] = [it.text if it == LoggedCommand(it.text, entry.who) else it for it in entry.commands]
        return cls(**fields)

    def with_patch(self, patch: str) -> LogEntry:
        fields = asdict(self)
        fields["commands"] = tuple(LoggedCommand(it, self.who) if isinstance(it, str) else it for it in self.commands)
        return LogEntry(**fields, patch=patch)


def paired(entries: dict[int, SavedEntry], patches: dict[int, str], names: tuple[str, str]) -> tuple[LogEntry, ...]:
    """The entries of the two tables with those names. Raises ValueError."""
    if unpaired := entries.keys() ^ patches.keys():
        raise ValueError(f"line {min(unpaired)} is in only one of [{names[0]}] and [{names[1]}]")
    return tuple(entries[number].with_patch(patches[number]) for number in sorted(entries))


class Chunk(Struct, frozen=True):
    """Some entries in a row, with their part of each table."""

    entries: tuple[LogEntry, ...]
    lines: bytes
    patches: bytes


# So that a long game's history is not rendered again for each line: by the start, and the id of the first entry.
_rendered: dict[tuple[int, int], Chunk] = {}


def heading(name: str) -> bytes:
    return f"\n[{name}]\n".encode()


def written(entries: tuple[LogEntry, ...], names: tuple[str, str]) -> list[bytes]:
    """A table of the entries and one of their patches, with those names, in pieces."""
    chunks, (lines, patches) = chunks_of(entries), map(heading, names)
    return [lines, *(chunk.lines for chunk in chunks), patches, *(chunk.patches for chunk in chunks)]


def chunks_of(entries: tuple[LogEntry, ...]) -> list[Chunk]:
    chunks = []
    for start in range(0, len(entries), ENTRIES_PER_CHUNK):
        some = entries[start : start + ENTRIES_PER_CHUNK]
        chunk = _rendered.get((start, id(some[0])))
        if chunk is None or chunk.entries != some:
            remember(start, chunk := _numbered(start, some))
        chunks.append(chunk)
    return chunks


def remember(start: int, chunk: Chunk) -> None:
    if len(_rendered) >= _MOST_CHUNKS:
        _rendered.clear()
    _rendered[start, id(chunk.entries[0])] = chunk


def _numbered(start: int, entries: tuple[LogEntry, ...]) -> Chunk:
    numbered = list(enumerate(entries, start + 1))
    lines = b"".join(
        b"%d = %s\n" % (number, _inline(msgspec.to_builtins(SavedEntry.of(it)))) for number, it in numbered
    )
    patches = b"".join(b"%d = %s\n" % (number, _literal(it.patch)) for number, it in numbered)
    return Chunk(entries, _without_delete(lines), _without_delete(patches))


def _inline(value: object) -> bytes:
    if isinstance(value, dict):
        return b"{ %s }" % b", ".join([b"%s = %s" % (key.encode(), _inline(item)) for key, item in value.items()])
    if isinstance(value, list | tuple):
        return b"[%s]" % b", ".join(map(_inline, value))
    return _json(value)


def _literal(text: str) -> bytes:
    """In single quotes where it can be, so that a patch's own quotes need no backslashes."""
    return b"'%s'" % text.encode() if text.isprintable() and "'" not in text else _json(text)


def _without_delete(data: bytes) -> bytes:
    """The one character that JSON leaves bare in a string, and TOML doesn't."""
    return data.replace(b"\x7f", b"\\u007f")
