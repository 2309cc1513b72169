"""Questions about the chances in a fight, which the game works out."""

from referee.talk.questions.query import Query


def answer(query: Query) -> bool:
    """For "what are my chances", and for "what are the odds of two tanks against an infantry"."""
    said = query.wordings.questions
    odds, versus = query.places(said["odds"]), query.places(said["versus"])
    besides = query.content - odds - versus - query.places(said["fighting"])
    if not odds or (besides and not versus):
        return False
    middle = min(versus, default=0)
    sides = [_side(query, [it for it in besides if (it < middle) == is_first]) for is_first in (True, False)]
    blocks = query.draft.game.chances(query.draft.state, query.asker, [it for it in sides if it])
    query.draft.show(*blocks)
    return bool(blocks)


def _side(query: Query, places: list[int]) -> str:
    """The words from the first of those to the last, with numbers as digits and no articles."""
    tokens = query.sentence.tokens[min(places) : max(places) + 1] if places else []
    kept = (it for it in tokens if it.text.lower() not in ("a", "an", "the"))
    return "".join(f"{', ' if it.pause else ' '}{it.text if it.number is None else it.number}" for it in kept).strip(
        ", "
    )
