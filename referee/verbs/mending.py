"""`amend`, `insert` and `strike`: an earlier line is mended, and the later ones are played again."""

from collections.abc import Sequence
from datetime import UTC, datetime

from msgspec.structs import replace

from referee.blocks import Grid, Line
from referee.engine.seats import OWN_SEAT
from referee.engine.verbs import Verbs
from referee.english import plural
from referee.errors import Invalid, Refused
from referee.interpreter.draft import Draft, changes_between
from referee.interpreter.replaying import NO_NEW_ROLL, Dice, Replay, attempt, is_loose_roll
from referee.interpreter.rewinding import (
    MENDING,
    Moment,
    draft_at,
    may_mend,
    moments_from,
    no_such_line,
    records_a_mending,
)
from referee.interpreter.vocabulary import TABLE_WORDS
from referee.language.slots import Number, Text
from referee.storage.log import LogEntry, LoggedCommand, Mending, traces
from referee.storage.patches import difference

verbs = Verbs()
MOST_NESTED = 10  # mendings of the same lines that `undo` takes back, one after another


@verbs.add(
    "amend N LINE",
    "replaces line N of the log, and plays the later ones again",
    "aside",
    example="amend 2 end",
    n=Number(1),
    line=Text(),
)
def amend(draft: Draft, n: int, line: str) -> None:
    old, (first, *later) = _own_line(draft, n)
    past = _with_line(draft, first, line, Dice(first, later[0]), "amended")
    new = past.log[-1]
    _replay(draft, past, later, [old, new], f"amend {n}", f"Line {n} was {_quoted(old)}, and is now {_quoted(new)}.")


@verbs.add("insert N LINE", "puts a forgotten line before line N of the log", "aside", n=Number(1), line=Text())
def insert(draft: Draft, n: int, line: str) -> None:
    draft.close_entry()
    later = moments_from(draft, n)
    past = _with_line(draft, later[0], line, Dice(), "inserted")
    _replay(draft, past, later, past.log[-1:], f"insert {n}", f"Put in as line {n}: {_quoted(past.log[-1])}.")


@verbs.add("strike N", "removes line N of the log, and plays the later ones again", "aside", n=Number(1))
def strike(draft: Draft, n: int) -> None:
    old, (first, *later) = _own_line(draft, n)
    _replay(draft, draft_at(draft, first), later, [old], f"strike {n}", f"Line {n} is struck out: {_quoted(old)}.")


def _own_line(draft: Draft, number: int) -> tuple[LogEntry, list[Moment]]:
    draft.close_entry()
    if number > len(draft.log):
        raise no_such_line(draft, number)
    entry = draft.log[number - 1]
    draft.reply.secret |= entry.holds_a_secret
    if not may_mend(draft, number):
        raise Refused(OWN_SEAT, f"Only the host can mend a line that isn't {draft.seat}'s own.")
    if records_a_mending(entry):
        raise Refused(MENDING, f"Line {number} only records a mending. Mend the line that it names once more.")
    return entry, moments_from(draft, number)


def _with_line(draft: Draft, moment: Moment, line: str, dice: Dice, remark: str) -> Draft:
    """The game at that moment, with the line played and logged."""
    start = draft_at(draft, moment)
    dice.hand_to(start)
    try:
        past = attempt(start, f"{draft.speaker}: {line}" if draft.speaker else line, dice, forced=draft.forced)
    except Refused as refusal:
        if refusal.rule == "not-now" and line.split()[0].lower() in TABLE_WORDS:
            raise Invalid("A line of the log holds only moves, answers, corrections and notes.") from None
        raise Refused(refusal.rule, f"As line {moment.number}: {refusal}", forcible=refusal.forcible) from None
    finally:
        draft.reply.secret |= start.reply.secret
    if not past.line_so_far:
        raise Invalid("That line would change nothing.")
    if any(map(is_loose_roll, past.line_so_far)):
        raise Refused(MENDING, NO_NEW_ROLL)
    past.close_entry()
    new = replace(past.log[-1], remark=remark)
    if not any(command.overruled for command in new.commands):  # the `force` was meant for a later line
        new = replace(new, commands=tuple(replace(it, forced=False) for it in new.commands))
    past.log = (*past.log[:-1], new)
    draft.show(*([] if new.holds_a_secret else past.waivers))
    return past


def _replay(draft: Draft, past: Draft, later: list[Moment], touched: Sequence[LogEntry], head: str, news: str) -> None:
    """`touched` has the line that goes, then the one that comes."""
    verb, _, first = head.partition(" ")
    replay = Replay(draft, past)
    replay.through(later)
    past, before = replay.past, draft.position
    undoing = Mending(
        int(first),
        _pruned(draft.log[int(first) - 1 :], MOST_NESTED),
        difference(past.position.saved(), before.saved()),
        before.game.track,
    )
    is_secret = any(entry.corrects_a_secret for entry in touched)
    text = head if verb == "strike" else f"{head} {touched[-1].moves()}"
    trace = LogEntry(
        round=past.state.round,
        who=draft.seat or touched[0].who,
        commands=(LoggedCommand(text, forced=draft.forced, correction="secret" if is_secret else ""),),
        patch="[]",
        time=datetime.now(UTC).replace(microsecond=0),
        seat=draft.seat or "",
        remark="forgotten" if verb == "insert" else f"was: {touched[0].moves()}",
        mending=undoing,
        undone_before=traces(draft.undone),
    )
    draft.log, draft.undone = (*past.log, trace), ()
    draft.jump(past.position)
    draft.note_change()
    draft.corrects_a_secret |= is_secret
    again = sum(not records_a_mending(it.entry) for it in later if it.entry)
    draft.show(Line(f"{news} {plural(again, 'later line')} played again." if again else news), *replay.remarks)
    if not is_secret and (changes := changes_between(before, past.position)):
        draft.show(Line("Make the table match:", "hands"), Grid([[text] for text in changes]))
    elif not is_secret:
        draft.show(Line("Nothing that can be shown differs on the table."))


def _quoted(entry: LogEntry) -> str:
    return f'"{entry.moves()}"'


def _pruned(entries: tuple[LogEntry, ...], depth: int) -> tuple[LogEntry, ...]:
    """So that a save stays readable however often the same lines are mended."""
    return tuple(
        replace(it, mending=replace(it.mending, entries=_pruned(it.mending.entries, depth - 1)) if depth else None)
        if it.mending
        else it
        for it in entries
    )
