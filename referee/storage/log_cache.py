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

FILES = 16  # a log's first line picks one, so the cache never needs clearing out


def split_off(data: bytes) -> tuple[tuple[LogEntry, ...], bytes]:
    """The first entries, as far as they are cached, and the save without them."""
    lines, patches = (data.find(heading(name)) + len(heading(name)) for name in LOG)
    entries: list[LogEntry] = []
    lines_end, patches_end = lines, patches
    for chunk in _cached(_file(data[lines : data.find(b"\n", lines)])):
        if not (data.startswith(chunk.lines, lines_end) and data.startswith(chunk.patches, patches_end)):
            break
        remember(len(entries), chunk)
        entries += chunk.entries
        lines_end, patches_end = lines_end + len(chunk.lines), patches_end + len(chunk.patches)
    if not entries or lines_end > patches:
        return (), data
    return tuple(entries), b"".join([data[:lines], data[lines_end:patches], data[patches_end:]])


def refresh(log: tuple[LogEntry, ...], cached: int) -> None:
    """After a log was read, of which so many entries came from the cache."""
    if len(log) - cached >= ENTRIES_PER_CHUNK:
        chunks = chunks_of(log)[: len(log) // ENTRIES_PER_CHUNK]
        write_quietly(_file(chunks[0].lines.partition(b"\n")[0]), msgspec.msgpack.encode(chunks))


def _file(first_line: bytes) -> Path:
    return data_folder() / "cache" / f"{crc32(first_line) % FILES}.log"


def _cached(file: Path) -> Iterator[Chunk]:
    with suppress(OSError, ValueError):
        for chunk in msgspec.msgpack.decode(file.read_bytes(), type=list[msgspec.Raw]):
            yield msgspec.msgpack.decode(chunk, type=Chunk)
