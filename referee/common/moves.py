"""`moves`: each verb's candidates, kept if the rules let them through."""

from itertools import islice
from typing import Any

from msgspec.structs import replace

from referee.common.draft import Draft, asking, closing
from referee.common.vocabulary import cut, usable, verbs
from referee.engine.position import Position
from referee.engine.run import Unforeseeable
from referee.engine.verbs import Verb
from referee.errors import Invalid, RefereeError, Refused
from referee.views import Grid, Line

MOST_ANSWERS_LISTED = 60


@verbs.add("moves", "what is legal now", "look")
def moves(draft: Draft) -> None:
    position = draft.position
    draft.reply.value = legal = [line for line in candidates(position) if not objection(position, line)]
    by_verb: dict[str, list[str]] = {}
    for line in legal:
        command, _ = cut(position, line)
        by_verb.setdefault(str(replace(command, arguments="")), []).append(command.arguments)
    rows = [
        (verb, " | ".join(text or "(alone)" for text in found) if any(found) else "") for verb, found in by_verb.items()
    ]
    if rows or position.question:
        draft.show(Grid(rows))
    elif draft.game.winners(draft.state):
        draft.show(Line("No move is legal now."))
    else:  # a move that brings in new names has no candidates
        draft.show(Line("No move can be listed now. `help` has the verbs."), *closing(position))
    draft.show(*(asking(position) or draft.game.outlook(draft.state)))


def candidates(position: Position[Any]) -> list[str]:
    """The lines worth trying: the open question's answers, then each verb's own."""
    lines = list(islice(position.answers(), MOST_ANSWERS_LISTED))
    lines += [line for verb in usable(position) if verb.candidates for line in verb.candidates(position.state)]
    return list(dict.fromkeys(lines))


def objection(position: Position[Any], line: str) -> RefereeError | None:
    """Why the rules would turn down this one move, if they would."""
    try:
        position.after(cut(position, line)[0], blind=True)
    except RefereeError as error:
        return error
    except Unforeseeable:
        pass
    return None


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
