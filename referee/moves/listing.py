"""Each verb's candidates, kept if the rules let them through."""

from itertools import islice
from typing import Any

from referee.engine.position import Position
from referee.engine.verbs import Verb
from referee.errors import Invalid, Refused
from referee.interpreter.trying import objection
from referee.interpreter.vocabulary import usable

MOST_ANSWERS_LISTED = 60


def candidates(position: Position[Any]) -> list[str]:
    """The lines worth trying: the open question's answers, then each verb's own."""
    lines = list(islice(position.answers(), MOST_ANSWERS_LISTED))
    lines += [line for verb in usable(position) if verb.candidates for line in verb.candidates(position.state)]
    return list(dict.fromkeys(lines))


def is_of_use(position: Position[Any], verb: Verb) -> bool:
    """Whether some line with this verb may be legal now. Without candidates or an example to try, it may."""
    lines = list(verb.candidates(position.state)) if verb.candidates else []
    if any(not objection(position, line) for line in lines[:MOST_ANSWERS_LISTED]):
        return True
    if verb.candidates and len(lines) <= MOST_ANSWERS_LISTED:
        return not objection(position, verb.word)
    alone = objection(position, verb.word)
    if not isinstance(alone, Invalid):
        return not alone or verb.signature.text != ""
    sample = objection(position, verb.example) if verb.example else None
    return not (isinstance(sample, Refused) and sample.rule in position.game.rules_of_timing)
