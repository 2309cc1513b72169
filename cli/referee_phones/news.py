"""What has just happened, and whom the table waits for, in words that everybody may read."""

import re
from collections.abc import Sequence

from msgspec import Struct

from referee import Table
from referee.blocks import Block, Line
from referee.changes import Change
from referee.english import joined, plural
from referee.summary import Summary

_ROUND = re.compile(r"^round \d+, ")
_AROUND_THE_LINE = re.compile(r"^round \d+, [^:]*: | \[[^][]*\]$")


class Item(Struct, frozen=True):
    """One change. `version` is None for a line from before the server's time, of which only the log tells."""

    heading: str
    told: Sequence[Block] = ()
    corrects: bool = False
    version: int | None = None
    seat: str | None = None


def latest(table: Table, count: int) -> list[Item]:
    """Newest first."""
    changes = table.changes()[-count:]
    items = [Item(heading(it), for_reading(it.told), it.corrects, it.version, it.seat) for it in reversed(changes)]
    if any(it.removed for it in changes):
        return items
    older = table.entries[: len(table.entries) - sum(len(it.added) for it in changes)]
    return [*items, *(Item(short(it.line)) for it in reversed(older[-count:]))][:count]


def heading(change: Change) -> str:
    who, removed = change.seat or "The host", change.removed
    added = "; ".join(short(line) for _, line in change.added)
    if removed and change.added:
        return f"{who} {_mended(change)}"
    if removed:
        many = f"{plural(len(removed), 'line')}, from " if removed[1:] else ""
        return f"{who} took back {many}line {removed[0][0]}, {short(removed[0][1])}"
    if change.overrules:
        return f"{who} overruled the referee. {added}"
    if change.corrects:
        return f"{who} made a correction: {'; '.join(as_typed(line) for _, line in change.added)}"
    return added or "The save was edited."


def _mended(change: Change) -> str:
    """The last line of the log records a mending, unless one has been taken back."""
    (number, old), new = change.removed[0], change.added[0][1]
    words = as_typed(change.added[-1][1]).removeprefix("force ").split()
    was_taken_back = len(change.added) < len(change.removed)
    mending = words[0] if words[1:2] == [str(number)] and not was_taken_back else ""
    match mending:
        case "amend":
            return f'changed line {number} from "{as_typed(old)}" to "{as_typed(new)}"'
        case "insert":
            return f'put in a forgotten line {number}: "{as_typed(new)}"'
        case "strike":
            return f'struck out line {number}: "{as_typed(old)}"'
    return f"changed the log from line {number} on"


def short(logged: str) -> str:
    return _ROUND.sub("", logged)


def as_typed(logged: str) -> str:
    return _AROUND_THE_LINE.sub("", logged)


def for_reading(blocks: Sequence[Block]) -> list[Block]:
    return [it for it in blocks if not (isinstance(it, Line) and it.tone in ("tip", "hint"))]


def headline(summary: Summary) -> str:
    awaited, player = summary.waiting_for, summary.player
    if summary.winners:
        if summary.winners == [player]:
            return "You win!"
        return f"{joined(summary.winners)} {'win' if summary.winners[1:] else 'wins'}"
    if summary.waits_for_me:
        return "Your turn" if summary.turn == player or not summary.asks_me else "You are asked"
    if awaited == [summary.turn]:
        return f"{summary.turn}'s turn"
    return f"Waiting for {joined(awaited)}" if awaited else summary.title


def for_the_host(table: Table, changes: Sequence[Change]) -> list[Block]:
    """What others have played, as the prompt shows it."""
    blocks: list[Block] = []
    for change in changes:
        blocks += [Line(heading(change), "warning" if change.corrects else "heading"), *for_reading(change.told)]
    summary = table.host.summary(brief=True)
    if summary.question:
        return [*blocks, Line(f"{joined(summary.waiting_for)}: {summary.question}", "question")]
    return [*blocks, Line(summary.standing, "standing")] if summary.standing else blocks
