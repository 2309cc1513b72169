"""From format 1, whose log was prose, to format 2. The state and the patches stay as they are."""

import re

import msgspec
from msgspec import Struct

from referee.storage.log import CORRECTION_REMARKS, Correction, LogEntry, LoggedCommand
from referee.storage.log_tables import SavedEntry
from referee.storage.patches import Document

_REMARK = r"(?:overruled [\w-]+|rolled [^],]+|a correction(?: of a secret)?)"
_LINE = re.compile(rf"round (\d{{1,18}}), ([^:]+): (.*?)(?: \[({_REMARK}(?:, {_REMARK})*)\])?")


class _Undone(Struct):
    line: str
    patch: str


class _History(Struct):
    log: dict[int, str]
    redo: list[_Undone] = []


def to_format_2(file: Document) -> Document:
    """Raises msgspec.ValidationError."""
    history = msgspec.convert(file, _History, str_keys=True)
    return file | {
        "version": len(history.log),
        "log": {str(number): _entry(line) for number, line in history.log.items()},
        "undone": {str(number): _entry(it.line) for number, it in enumerate(history.redo, 1)},
        "redo": {str(number): it.patch for number, it in enumerate(history.redo, 1)},
    }


def _entry(line: str) -> SavedEntry:
    """The prose left secrets out, so it is kept as what everybody may read, with no text to play again."""
    found = _LINE.fullmatch(line)
    if not found:  # edited by hand
        return SavedEntry(round=0, who="", commands=[LoggedCommand(public=line)], wording=line)
    number, who, text, remarks = int(found[1]), found[2], found[3], (found[4] or "").split(", ")
    command = LoggedCommand(
        public=text,
        player="" if ": " in text or "force " in text else who,
        dice=tuple(die for it in remarks if it.startswith("rolled ") for die in it.split()[1:]),
        overruled=tuple(it.split()[1] for it in remarks if it.startswith("overruled ")),
        correction=_correction(remarks),
    )
    worded_alike = LogEntry(round=number, who=who, commands=(command,), patch="").line == line
    return SavedEntry(round=number, who=who, commands=[command], wording="" if worded_alike else line)


def _correction(remarks: list[str]) -> Correction:
    if CORRECTION_REMARKS["secret"] in remarks:
        return "secret"
    return "open" if CORRECTION_REMARKS["open"] in remarks else ""
