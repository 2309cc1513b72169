"""Checking a line while it is being typed."""

from referee.attempt import Attempt
from referee.blocks import Line
from referee.engine.run import Unforeseeable
from referee.errors import RefereeError
from referee.interpreter.draft import Draft
from referee.interpreter.redaction import may_hold_secret
from referee.language.commands import tidy
from referee.reply import Reply


def preview(draft: Draft, typed: str) -> Reply:
    """In one line: how it is read and what would change, or why not. Empty for a line that only looks."""
    draft.is_typing = True
    try:
        attempt = Attempt(lambda: draft.fork(previewing=True), tidy(typed))
    except RefereeError as error:
        return Reply.turning_down(error)
    try:
        attempt.carry_out()
    except Unforeseeable as stop:
        reply = Reply(blocks=[Line(str(stop) or "the referee rolls")])
    except RefereeError as error:
        reply = Reply.turning_down(error)
        attempt.draft.reply.secret |= may_hold_secret(draft.position, typed)
    else:
        trial = attempt.draft
        changes = trial.changes_since(draft) if trial.changed else []
        reply = Reply(blocks=[Line(", ".join(changes) or ("allowed" if trial.changed else ""))])
    for reading in attempt.reading:
        outcome = " ".join(reply.text.split())
        reply.blocks = [Line(f"{reading.text} → {outcome}" if outcome else reading.text)]
    reply.secret = attempt.draft.reply.secret
    return reply
