"""Tries the lines that a reply puts forward in backticks."""

import re
from contextlib import suppress

from referee.engine.run import Unforeseeable
from referee.errors import RefereeError
from referee.interpreter.lines import perform

# A form such as `buy CARD` or `choose A | B`, a part of a line such as `Bob:` or `key=1`, or a flag of the program.
_NO_WHOLE_LINE = re.compile(r"\b[A-Z]{3,}\b|\b[A-Z]\b|[|…\[]|\.\.\.|:$|^[-\w]+=|^-|^referee ")
# What only shows a line's shape, with names and figures that needn't be on this table.
_SHAPE = re.compile(r"(?:such as|like|as in|for example:?|e\.g\.) (?:`[^`]+`(?:,? or |, | and )?)+", re.IGNORECASE)


def suggested(text):
    """A single word only names a verb."""
    quoted = re.findall(r"`([^`]+)`", _SHAPE.sub("", " ".join(text.split())))
    return [line for line in dict.fromkeys(quoted) if " " in line and not _NO_WHOLE_LINE.search(line)]


def failing_suggestions(seat, reply):
    """Each suggested line that would be turned down now, with the reason."""
    failures = []
    for line in suggested(reply.text):
        try:
            with suppress(Unforeseeable):
                perform(seat.draft().fork(previewing=True), line)
        except RefereeError as error:
            failures.append((line, error))
    return failures
