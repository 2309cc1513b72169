"""The verbs about the game's record: `undo`, `redo`, `log` and `note`."""

from msgspec.structs import replace

from referee.blocks import Grid, Line
from referee.engine.differences import differences
from referee.engine.position import Position
from referee.engine.seats import OWN_SEAT
from referee.engine.verbs import Verbs
from referee.english import plural
from referee.errors import Invalid, Refused
from referee.interpreter.draft import Draft
from referee.language.slots import Number, Text
from referee.storage.log import LogEntry, LoggedCommand
from referee.storage.patches import difference, patched

verbs = Verbs()
_Entries = tuple[LogEntry, ...]


@verbs.add("undo [N]", "takes back the last line, or the last N", "aside", n=Number(1))
def undo(draft: Draft, n: int = 1) -> None:
    draft.close_entry()
    draft.log, draft.undone = _travel(draft, n, draft.log, draft.undone, "undo")


@verbs.add("redo [N]", "repeats what `undo` took back", "aside", n=Number(1))
def redo(draft: Draft, n: int = 1) -> None:
    draft.close_entry()
    draft.undone, draft.log = _travel(draft, n, draft.undone, draft.log, "redo")


def _travel(draft: Draft, count: int, source: _Entries, target: _Entries, verb: str) -> tuple[_Entries, _Entries]:
    """Applies the last entries of `source`, and moves them to `target` with their patches reversed."""
    if count > len(source):
        left = f"{'is' if len(source) == 1 else 'are'} only {plural(len(source), 'line')}" if source else "is nothing"
        raise Refused("undo", f"There {left} to {verb}.")
    if draft.seat and not all(entry.belongs_to(draft.seat) for entry in source[-count:]):
        raise Refused(OWN_SEAT, f"Only the host can {verb} a line that isn't {draft.seat}'s own.")
    saved, moved = draft.position.saved(), []
    try:
        for entry in reversed(source[-count:]):
            before, saved = saved, patched(saved, entry.patch)
            moved.append(replace(entry, patch=difference(saved, before)))
        position = Position.load(draft.game, draft.position.run.seed, saved)
    except (ValueError, Invalid) as error:
        raise Refused("undo", f"The save was edited since, and the {verb} no longer works: {error}.") from None
    draft.show(*(Line(f"{'Taken back' if verb == 'undo' else 'Done again'}: {entry.line}") for entry in moved))
    draft.corrects_a_secret |= any(entry.corrects_a_secret for entry in moved)
    if not draft.corrects_a_secret and (changes := differences(draft.game, draft.state, position.state)):
        draft.show(Line("Make the table match:", "hands"), Grid([[text] for text in changes]))
    draft.show(*position.run.told)
    draft.jump(position)
    draft.note_change()
    return source[:-count], (*target, *moved)


@verbs.add("log [N]", "the accepted lines, or the last N", "look", n=Number(1))
def log(draft: Draft, n: int = 0) -> None:
    rows = [(number, entry.as_read_by(draft.seat)) for number, entry in list(enumerate(draft.log, 1))[-n:]]
    draft.show(Grid(rows) if rows else Line("Nothing has been played yet."))
    draft.reply.value = [line for _, line in rows]


@verbs.add("note TEXT", "writes a remark in the log", "aside", example="note pizza break", text=Text())
def note(draft: Draft, text: str) -> None:
    draft.record(LoggedCommand(f"note {text}", draft.speaker or draft.seat or ""))
    draft.show(Line("Noted."))
