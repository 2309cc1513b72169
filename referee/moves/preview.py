"""Checking a line while it is being typed."""

from referee.blocks import Line
from referee.engine.run import Unforeseeable
from referee.errors import RefereeError
from referee.interpreter.draft import Draft
from referee.interpreter.lines import perform
from referee.interpreter.redaction import may_hold_secret
from referee.language.commands import tidy
from referee.reply import Reply


def preview(draft: Draft, typed: str) -> Reply:
    """In one line: what would change, or why not. Empty for a line that only looks."""
    trial = draft.fork(previewing=True)
    try:
        perform(trial, tidy(typed))
    except Unforeseeable as stop:
        return Reply(blocks=[Line(str(stop) or "the referee rolls")], secret=trial.reply.secret)
    except RefereeError as error:
        reply = Reply.turning_down(error)
        trial.reply.secret |= may_hold_secret(draft.position, typed)
    else:
        changes = trial.changes_since(draft) if trial.changed else []
        reply = Reply(blocks=[Line(", ".join(changes) or ("allowed" if trial.changed else ""))])
    reply.secret = trial.reply.secret
    return reply
