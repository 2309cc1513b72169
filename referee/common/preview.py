"""Checking a line while it is being typed."""

from referee.common.draft import Draft
from referee.common.lines import perform
from referee.engine.figures import differences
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
    else:
        changes = (
            differences(draft.game, draft.state, trial.state) if trial.changed and not trial.corrects_a_secret else []
        )
        reply = Reply(blocks=[Line(", ".join(changes) or ("allowed" if trial.changed else ""))])
    reply.secret = trial.reply.secret
    return reply
