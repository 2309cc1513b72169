"""Questions about the chance of a draw or a roll, which the game works out."""

from referee.talk import doubt
from referee.talk.questions.query import Query


def answer(query: Query) -> bool:
    """For "how likely am I to draw the cutter". One that asks for anything but "at least all of these" is left open."""
    said, sentence, game, state = query.wordings.questions, query.sentence, query.draft.game, query.draft.state
    if not query.places(said["odds"]) or sentence.negations or query.places(said["narrowing"]):
        return False
    mentions = query.mentions.among(game.hopes(state), {})
    whole = [it for it in mentions if it.doubt < doubt.PREFIX]
    taken = {place for it in whole for place in it.places}
    parts = [it for it in mentions if taken.isdisjoint(it.places) and query.content.issuperset(it.places)]
    found = [it for it in (*whole, *parts) if not any(set(it.places) < set(other.places) for other in mentions)]
    if len({it.places for it in found}) < len(found):
        return False
    hoped: dict[str, int | None] = {}
    for it in found:
        number = sentence.tokens[it.start - 1].number if it.start else None
        hoped[it.option] = (hoped[it.option] or 1) + (number or 1) if it.option in hoped else number
    counts = {it.start - 1 for it in found}
    if any(token.number is not None and place not in counts for place, token in enumerate(sentence.tokens)):
        return False
    blocks = game.chance_of(state, query.named[0].option if query.named else query.asker, hoped)
    query.draft.show(*blocks)
    return bool(blocks)
