"""The beginning of a log, kept in the data folder in a form that is far quicker to read than TOML.

It counts only where the save has the very same bytes, so an edited save is read as it stands.
"""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from zlib import crc32

import msgspec

from referee.home import data_folder, write_quietly
from referee.storage.log import LogEntry
from referee.storage.log_tables import ENTRIES_PER_CHUNK, LOG, Chunk, chunks_of, heading, remember

FILES = 32  # a save picks one of these, so the cache never needs clearing out


def split_off(data: bytes) -> tuple[tuple[LogEntry, ...], bytes]:
    """The first entries, as far as they are cached, and the save without them."""
    lines, patches = (data.find(heading(name)) + len(heading(name)) for name in LOG)
    entries: list[LogEntry] = []
    lines_end, patches_end = lines, patches
    for chunk in _cached(_file(data)):
        if not (data.startswith(chunk.lines, lines_end) and data.startswith(chunk.patches, patches_end)):
            break
        remember(len(entries), chunk)
        entries += chunk.entries
        lines_end, patches_end = lines_end + len(chunk.lines), patches_end + len(chunk.patches)
    if not entries or lines_end > patches:
        return (), data
    return tuple(entries), b"".join([data[:lines], data[lines_end:patches], data[patches_end:]])


def refresh(data: bytes, log: tuple[LogEntry, ...], cached: int) -> None:
    """After the log was read from that save, of which so many entries came from the cache."""
    if len(log) - cached >= ENTRIES_PER_CHUNK:
        write_quietly(_file(data), msgspec.msgpack.encode(chunks_of(log)[: len(log) // ENTRIES_PER_CHUNK]))


def _file(data: bytes) -> Path:
    """By the log's first line and the save's rough size, which keeps a game apart from an early copy of it."""
    start = data.find(heading(LOG[0])) + len(heading(LOG[0]))
    number = crc32(data[start : data.find(b"\n", start)]) + len(data).bit_length()
    return data_folder() / "cache" / f"{number % FILES}.log"


def _cached(file: Path) -> Iterator[Chunk]:
    with suppress(OSError, ValueError):
        for chunk in msgspec.msgpack.decode(file.read_bytes(), type=list[msgspec.Raw]):
            yield msgspec.msgpack.decode(chunk, type=Chunk)
