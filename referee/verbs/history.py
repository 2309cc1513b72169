"""The verbs about the game's record: `undo`, `redo`, `log` and `note`."""

from collections.abc import Sequence
from itertools import groupby

from referee.blocks import Grid, Line
from referee.engine.verbs import Verbs
from referee.errors import Refused
from referee.interpreter.draft import Draft
from referee.interpreter.rewinding import moments, no_such_line, turn_of
from referee.language.slots import Number, Text
from referee.storage.log import LoggedCommand, names_through, traces

verbs = Verbs()


@verbs.add("undo [N]", "takes back the last line, or the last N", "aside", n=Number(1))
def undo(draft: Draft, n: int = 1) -> None:
    from referee.verbs.travelling import Way, travel

    draft.close_entry()
    travel(draft, n, Way.UNDO)


@verbs.add("undo to N", "keeps lines 1 to N of the log, and takes back the rest", "aside", n=Number())
def undo_to(draft: Draft, n: int) -> None:
    from referee.verbs.travelling import Way, travel

    draft.close_entry()
    if n > len(draft.log):
        raise Refused("undo", str(no_such_line(draft, n)))
    if n == len(draft.log):
        raise Refused("undo", f"There is nothing after line {n} to undo.")
    travel(draft, len(draft.log) - n, Way.REWIND)


@verbs.add("undo turn", "goes back to the start of this turn", "aside")
def undo_turn(draft: Draft) -> None:
    draft.close_entry()
    starts = (min(it.number for it in turn) for _, turn in groupby(moments(draft), lambda it: turn_of(it.position)))
    start = next(starts)
    if start <= len(draft.log):
        from referee.verbs.travelling import Way, travel

        travel(draft, len(draft.log) - start + 1, Way.REWIND)
        return
    earlier = None if draft.seat else next(starts, None)
    further = f" `undo to {earlier - 1}` goes to the start of the one before." if earlier else ""
    raise Refused("undo", f"Nothing has been played in this turn yet.{further}")


@verbs.add("redo [N]", "repeats what `undo` took back", "aside", n=Number(1))
def redo(draft: Draft, n: int = 1) -> None:
    from referee.verbs.travelling import Way, travel

    draft.close_entry()
    travel(draft, n, Way.REDO)


@verbs.add("log [N]", "the accepted lines, or the last N", "look", n=Number(1))
def log(draft: Draft, n: int = 0) -> None:
    readers = names_through(draft.log, draft.seat)
    rows: list[tuple[int | str, str]] = []
    for number, entry in list(enumerate(draft.log, 1))[-n:]:
        rows += [*_taken_back(entry.undone_before), (number, entry.as_read_by(readers[number - 1]))]
    draft.reply.value = [line for number, line in rows if number]
    rows += _taken_back(traces(draft.undone))
    draft.show(Grid(rows) if rows else Line("Nothing has been played yet."))


def _taken_back(lines: Sequence[str]) -> list[tuple[str, str]]:
    return [("", f"(undone) {line}") for line in lines]


@verbs.add("note TEXT", "writes a remark in the log", "aside", example="note pizza break", text=Text())
def note(draft: Draft, text: str) -> None:
    draft.record(LoggedCommand(f"note {text}", draft.speaker or draft.seat or ""))
    draft.show(Line("Noted."))
