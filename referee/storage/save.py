"""The save's format, which docs/saves.md describes."""

import re
from collections.abc import Callable
from typing import Any

import msgspec
import tomli
import tomli_w
from msgspec import Struct

from referee.storage import log_cache
from referee.storage.log import LogEntry
from referee.storage.log_tables import LOG, UNDONE, SavedEntry, paired, written
from referee.storage.patches import Document

FORMAT = 2
LONGEST_LINE_SEARCHED = 500

_HEADER = "# A game saved by referee. You may edit [state]; keep [end] as the last table.\n"
_SLIPS = {
    r"[“”„‘’]": 'It has curly quotes, and TOML takes only straight ones (")',
    r"[\xa0\u2000-\u200b\u202f]": "It has a space that is not an ordinary one, as word processors write",
    r"[\u2010-\u2015\u2212]\d": "It has a dash in place of a minus sign (-)",
    r'"[^"]*\\[^"\\]': "A backslash in double quotes must be doubled",
    r"^[^=]*= *(?!true\b|false\b)[^\W\d]": 'Words need straight quotes around them, as in "yes"',
}


def _from_format_1(file: Document) -> Document:
    from referee.storage.format_1 import to_format_2

    return to_format_2(file)


# Each turns a file of that format into one of the next, patches included.
MIGRATIONS: dict[int, Callable[[Document], Document]] = {1: _from_format_1}


class NotToml(ValueError):
    """Bytes that can't be read as TOML."""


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
        *written(save.log, LOG),
        *(written(save.undone, UNDONE) if save.undone else ()),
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
    cached, rest = log_cache.split_off(data)
    try:
        save = _decoded(rest, cached)
    except ValueError:
        if not cached:
            raise
        save = _decoded(data, ())  # whose complaint has the file's own line numbers
    log_cache.refresh(data, save.log, len(cached))
    return save


def _decoded(data: bytes, cached: tuple[LogEntry, ...]) -> Save:
    """`cached` are the log's first entries, which the data lacks."""
    try:
        table = toml_table(data)
    except NotToml as error:
        is_whole = b"[end]" in data.replace(b"\0", b"") and b"true" in data[-64:].replace(b"\0", b"")
        raise ValueError(str(error) if is_whole else f"it seems cut short, and {error}") from None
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
    log, undone = paired(file.log, file.undo, LOG), paired(file.undone, file.redo, UNDONE)
    if cached and any(number <= len(cached) for number in file.log):
        raise ValueError("its log is out of order")
    position = {"state": file.state, "question": file.question}
    return Save(file.game, file.seed, position, cached + log, undone, file.track.lower(), file.version)


def toml_table(data: bytes) -> Document:
    """A file as people's editors write it. Raises ValueError with the cause."""
    try:
        text = data.decode("utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig")
        if not text.strip():
            raise ValueError("it is empty")
        return tomli.loads(text)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise NotToml(f"it is not UTF-8 text (line {line}). Save it as UTF-8") from None
    except RecursionError:
        raise NotToml("it is not TOML: it is nested too deeply") from None
    except tomli.TOMLDecodeError as error:
        if "\0" in text:
            raise NotToml("it is not UTF-8 text: it has zero bytes, as UTF-16 does. Save it as UTF-8") from None
        raise NotToml(f"it is not TOML: {_slip(text, error)}") from None


def _slip(text: str, error: tomli.TOMLDecodeError) -> str:
    """What a person most likely typed on the line that tomli stopped at. The line itself may hold a secret."""
    line = text.split("\n")[error.lineno - 1][:LONGEST_LINE_SEARCHED]
    causes = [cause for pattern, cause in _SLIPS.items() if re.search(pattern, line)]
    return f"see line {error.lineno}. {causes[0]}" if causes else str(error)


def complaint(error: msgspec.ValidationError) -> str:
    """msgspec's message in the words of a TOML file, with the key first."""
    problem, _, key = str(error).partition(" - at ")
    problem = problem.replace("Object missing required field", "missing key").replace(" | null", "")
    problem = problem.replace("Object contains unknown field", "unknown key").replace("enum value", "value")
    key = re.sub(r"`|\$\.?", "", key)
    return f"{key}{': ' if key else ''}{problem[0].lower()}{problem[1:]}"
