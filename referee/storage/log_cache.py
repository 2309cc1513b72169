"""The beginning of a long log, kept in the data folder in a form that is far quicker to read than TOML.

It counts only where the save has the very same bytes, so an edited save is read as it stands.
"""

from pathlib import Path

import msgspec

from referee.home import data_folder, write_quietly
from referee.storage.log import LogEntry
from referee.storage.log_tables import ENTRIES_PER_CHUNK, LOG, Chunk, chunks_of, heading, remember

MOST_UNCACHED = 300  # entries
SMALLEST_SAVE = 50_000  # bytes


def split_off(data: bytes) -> tuple[tuple[LogEntry, ...], bytes]:
    """The first entries, as far as they are cached, and the save without them."""
    lines, patches = (data.find(heading(name)) + len(heading(name)) for name in LOG)
    entries: list[LogEntry] = []
    lines_end, patches_end = lines, patches
    for chunk in _cached() if len(data) >= SMALLEST_SAVE else ():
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
    if len(log) - cached > MOST_UNCACHED:
        write_quietly(_file(), msgspec.msgpack.encode(chunks_of(log)[: len(log) // ENTRIES_PER_CHUNK]))


def _file() -> Path:
    return data_folder() / "cache" / "last.log"


def _cached() -> list[Chunk]:
    try:
        return msgspec.msgpack.decode(_file().read_bytes(), type=list[Chunk])
    except (OSError, ValueError):
        return []
