"""Tries the lines that a reply puts forward in backticks."""

import re
from contextlib import suppress

from referee.engine.run import Unforeseeable
from referee.errors import Invalid, RefereeError
from referee.interpreter.lines import perform
from referee.interpreter.vocabulary import words_of

# A form such as `buy CARD` or `choose A | B`, a part of a line such as `Bob:` or `key=1`, or a flag of the program.
_NO_WHOLE_LINE = re.compile(r"\b[A-Z]{3,}\b|\b[A-Z]\b|[|…\[]|\.\.\.|:$|^[-\w]+=|^-|^referee ")
# What only shows a line's shape, with names and figures that needn't be on this table.
_SHAPE = re.compile(r"(?:such as|like|as in|for example:?|e\.g\.) (?:`[^`]+`(?:,? or |, | and )?)+", re.IGNORECASE)


def suggested(text, game, names):
    """A line begins with a verb or a player. A single word only names a verb, and a question only quotes one."""
    said = " ".join(word for line in text.splitlines() if not line.startswith("? ") for word in line.split())
    starts = {*words_of(game), *(name.split()[0].lower() for name in names)}
    quoted = (
        it for it in re.findall(r"`([^`]+)`", _SHAPE.sub("", said)) if " " in it and not _NO_WHOLE_LINE.search(it)
    )
    return [line for line in dict.fromkeys(quoted) if line.split()[0].lower().strip(":;") in starts]


def failing_suggestions(seat, reply):
    """Each suggested line must be understood. Advice may be for later, so the rules may still refuse it, but not a
    line that is offered in place of an invalid one."""
    failures, draft = [], seat.draft()
    for line in suggested(reply.text, draft.game, draft.state.names):
        try:
            with suppress(Unforeseeable):
                perform(draft.fork(previewing=True), line)
        except RefereeError as error:
            if isinstance(error, Invalid) or (reply.status == "invalid" and line in _complaint(reply)):
                failures.append(f"`{line}`: {error}")
    return failures


def _complaint(reply):
    return " ".join(block.text for block in reply.blocks if getattr(block, "tone", "") == "error")
