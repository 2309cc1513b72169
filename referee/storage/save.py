"""The save's format, which docs/saves.md describes."""

import re
from collections.abc import Callable
from typing import Any

import msgspec
import tomli
import tomli_w
from msgspec import Struct

from referee.storage.format_1 import to_format_2
from referee.storage.log import LogEntry
from referee.storage.log_tables import SavedEntry, paired, written
from referee.storage.patches import Document

FORMAT = 2
# Each turns a file of that format into one of the next, patches included.
MIGRATIONS: dict[int, Callable[[Document], Document]] = {1: to_format_2}

_HEADER = "# A game saved by referee. You may edit [state]; keep [end] as the last table.\n"
_LOG, _UNDONE = ("log", "undo"), ("undone", "redo")  # each a table of entries and one of their patches


class Save(Struct, frozen=True):
    """`position` holds the `state`, and the `question` if one has interrupted a line."""

    game: str
    seed: int
    position: Document
    log: tuple[LogEntry, ...] = ()
    undone: tuple[LogEntry, ...] = ()
    track: str = "full"
    version: int = 0


class _End(Struct, forbid_unknown_fields=True):
    complete: bool


class _File(Struct, forbid_unknown_fields=True):
    format: int
    game: str
    seed: int
    state: Document
    log: dict[int, SavedEntry]
    undo: dict[int, str]
    end: _End
    question: Document | None = None
    undone: dict[int, SavedEntry] = {}
    redo: dict[int, str] = {}
    track: str = "full"
    version: int = 0


def encode(save: Save) -> bytes:
    head = {"format": FORMAT, "game": save.game, "track": save.track, "seed": save.seed, "version": save.version}
    parts = [
        f"{_HEADER}{tomli_w.dumps(head | _without_none(save.position), indent=2)}".encode(),
        written(save.log, _LOG),
        written(save.undone, _UNDONE) if save.undone else b"",
        f"\n{tomli_w.dumps({'end': {'complete': True}})}".encode(),
    ]
    return b"".join(parts)


def _without_none(value: Any) -> Any:
    """TOML has no null: a field that is None is left out, so None must be its default."""
    if isinstance(value, dict):
        return {key: _without_none(item) for key, item in value.items() if item is not None}
    return list(map(_without_none, value)) if isinstance(value, list) else value


def decode(data: bytes) -> Save:
    """Raises ValueError with the cause, worded to follow the file's name."""
    table = toml_table(data)
    written_in = table.get("format")
    if not isinstance(written_in, int) or written_in < 1 or "game" not in table:
        raise ValueError("it is not a saved game, or its `format` or `game` line is gone")
    if written_in > FORMAT:
        raise ValueError(f"a later referee wrote it (format {written_in}; this one reads up to {FORMAT}), so upgrade")
    if "end" not in table:
        raise ValueError("it is cut short: its [end] table is missing")
    try:
        for old in range(written_in, FORMAT):
            table = MIGRATIONS[old](table)
        file = msgspec.convert(table, _File, str_keys=True)
    except msgspec.ValidationError as error:
        raise ValueError(complaint(error)) from None
    log, undone = paired(file.log, file.undo, _LOG), paired(file.undone, file.redo, _UNDONE)
    position = {"state": file.state, "question": file.question}
    return Save(file.game, file.seed, position, log, undone, file.track.lower(), file.version)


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
