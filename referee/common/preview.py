"""Checking a line while it is being typed."""

from referee.common.discretion import may_hold_secret
from referee.common.draft import Draft
from referee.common.lines import perform
from referee.engine.run import Unforeseeable
from referee.errors import RefereeError
from referee.language.commands import tidy
from referee.reply import Reply
from referee.views import Line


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
