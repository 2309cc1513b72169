"""The save's format, which docs/saves.md describes."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import msgspec
import tomli
import tomli_w
from msgspec import Struct

from referee.storage.patches import Document

FORMAT = 1
# Each turns a file of that format into one of the next, patches included.
MIGRATIONS: dict[int, Callable[[Document], Document]] = {}

_HEADER = "# A game saved by referee. You may edit [state]; keep [end] as the last table.\n"
_LINES_PER_CHUNK = 50


class LogEntry(Struct, frozen=True, cache_hash=True):
    """An accepted line as the log shows it, and the patch that takes it back (or, once undone, repeats it)."""

    line: str
    patch: str


class Save(Struct, frozen=True):
    """`position` holds the `state`, and the `question` if one has interrupted a line."""

    game: str
    seed: int
    position: Document
    log: tuple[LogEntry, ...] = ()
    undone: tuple[LogEntry, ...] = ()
    track: str = "full"


class _End(Struct, forbid_unknown_fields=True):
    complete: bool


class _File(Struct, forbid_unknown_fields=True):
    format: int
    game: str
    seed: int
    state: Document
    log: dict[int, str]
    undo: dict[int, str]
    end: _End
    question: Document | None = None
    redo: list[LogEntry] = []
    track: str = "full"


def encode(save: Save) -> bytes:
    head = {"format": FORMAT, "game": save.game, "track": save.track, "seed": save.seed} | _without_none(save.position)
    chunks = [
        _numbered(start, save.log[start : start + _LINES_PER_CHUNK])
        for start in range(0, len(save.log), _LINES_PER_CHUNK)
    ]
    redo = "".join(f"\n[[redo]]\n{tomli_w.dumps(msgspec.structs.asdict(entry))}" for entry in save.undone)
    parts = [f"{_HEADER}{tomli_w.dumps(head, indent=2)}\n[log]\n".encode(), *(lines for lines, _ in chunks)]
    parts += [b"\n[undo]\n", *(patches for _, patches in chunks)]
    return b"".join([*parts, f"{redo}\n{tomli_w.dumps({'end': {'complete': True}})}".encode()])


@lru_cache(maxsize=1024)
def _numbered(start: int, entries: tuple[LogEntry, ...]) -> tuple[bytes, bytes]:
    """Cached, so that a long game's history is not rendered again for each line."""
    numbered = {str(number): entry for number, entry in enumerate(entries, start + 1)}
    lines = tomli_w.dumps({number: entry.line for number, entry in numbered.items()})
    return lines.encode(), tomli_w.dumps({number: entry.patch for number, entry in numbered.items()}).encode()


def _without_none(value: Any) -> Any:
    """TOML has no null: a field that is None is left out, so None must be its default."""
    if isinstance(value, dict):
        return {key: _without_none(item) for key, item in value.items() if item is not None}
    return list(map(_without_none, value)) if isinstance(value, list) else value


def decode(data: bytes) -> Save:
    """Raises ValueError with the cause, worded to follow the file's name."""
    table = toml_table(data)
    version = table.get("format")
    if not isinstance(version, int) or version < 1 or "game" not in table:
        raise ValueError("it is not a saved game, or its `format` or `game` line is gone")
    if version > FORMAT:
        raise ValueError(f"a later referee wrote it (format {version}; this one reads up to {FORMAT}), so upgrade")
    if "end" not in table:
        raise ValueError("it is cut short: its [end] table is missing")
    for old in range(version, FORMAT):
        table = MIGRATIONS[old](table)
    try:
        file = msgspec.convert(table, _File, str_keys=True)
    except msgspec.ValidationError as error:
        raise ValueError(complaint(error)) from None
    if unpaired := file.log.keys() ^ file.undo.keys():
        raise ValueError(f"line {min(unpaired)} is in only one of [log] and [undo]")
    log = tuple(LogEntry(file.log[number], file.undo[number]) for number in sorted(file.log))
    return Save(
        file.game,
        file.seed,
        {"state": file.state, "question": file.question},
        log,
        tuple(file.redo),
        file.track.lower(),
    )


def toml_table(data: bytes) -> Document:
    """A file as people's editors write it. Raises ValueError with the cause."""
    try:
        text = data.decode("utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig")
        if not text.strip():
            raise ValueError("it is empty")
        return tomli.loads(text)
    except UnicodeDecodeError:
        raise ValueError("it is not UTF-8 text") from None
    except (tomli.TOMLDecodeError, RecursionError) as error:
        raise ValueError(f"it is cut short or is not TOML: {error}") from None


def complaint(error: msgspec.ValidationError) -> str:
    """msgspec's message in the words of a TOML file, with the key first."""
    problem, _, key = str(error).partition(" - at ")
    problem = problem.replace("Object missing required field", "missing key").replace(" | null", "")
    problem = problem.replace("Object contains unknown field", "unknown key").replace("enum value", "value")
    key = re.sub(r"`|\$\.?", "", key)
    return f"{key}{': ' if key else ''}{problem[0].lower()}{problem[1:]}"
