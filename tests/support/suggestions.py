"""Tries the lines that a reply puts forward in backticks."""

import re
from contextlib import suppress

from referee.engine.run import Unforeseeable
from referee.errors import Invalid, RefereeError
from referee.interpreter.lines import perform
from referee.interpreter.vocabulary import words_of

# A form such as `buy CARD` or `choose A | B`, or a verb's name such as `end` or `Bob: place`.
_NO_WHOLE_LINE = re.compile(r"\b[A-Z]{3,}\b|\b[A-Z]\b|[|…\[]|\.\.\.|^(?:[^:]+: ?)?\S*$")
# What only shows a line's shape, with names and figures that needn't be on this table.
_SHAPE = re.compile(r"(?:such as|like|as in|for example:?) (?:`[^`]+`(?:,? or |, | and )?)+", re.IGNORECASE)
# Where the line is offered in place of the one that was typed, to be sent at once.
_AT_ONCE = re.compile(r"Put a colon|Nearest:|` adds \d|` makes it|away, type `|goes to the start")


def suggested(text, game, names):
    """A line begins with a verb or a player. A question only quotes one."""
    said = " ".join(word for line in text.splitlines() if not line.startswith("? ") for word in line.split())
    starts = {*words_of(game), *(name.split()[0].lower() for name in names)}
    quoted = (it for it in re.findall(r"`([^`]+)`", _SHAPE.sub("", said)) if not _NO_WHOLE_LINE.search(it))
    return [line for line in dict.fromkeys(quoted) if line.split()[0].lower().strip(":;") in starts]


def failing_suggestions(seat, reply):
    """Each suggested line must be understood. Advice may be for later, so the rules may still refuse that."""
    failures, draft = [], seat.draft()
    for line in suggested(reply.text, draft.game, draft.state.names):
        try:
            with suppress(Unforeseeable):
                perform(draft.fork(previewing=True), line)
        except RefereeError as error:
            is_due = any(line in it and _AT_ONCE.search(it) for it in reply.text.splitlines())
            failures += [f"`{line}`: {error}"] if is_due or isinstance(error, Invalid) else []
    return failures
