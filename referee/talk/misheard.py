"""What to say when a sentence has no meaning, or more than one."""

from referee.english import joined
from referee.errors import Invalid, RefereeError, SeveralMeanings
from referee.interpreter.draft import Draft
from referee.interpreter.redaction import may_hold_secret
from referee.moves.listing import legal_moves
from referee.talk.english import Phrases
from referee.talk.search import Search
from referee.talk.sentence import Sentence

MOST_MEANINGS = 9
MOST_NEAREST = 3


def several_meanings(lines: list[str]) -> SeveralMeanings:
    more = f", or {len(lines) - MOST_MEANINGS} more" if len(lines) > MOST_MEANINGS else ""
    return SeveralMeanings(f"That could mean any of these{more}.", lines[:MOST_MEANINGS])


def explanation(sentence: Sentence) -> Invalid | None:
    """The game's own answer to a phrase that players expect to be a move."""
    found = (text for phrase, text in sentence.wordings.own.explained.items() if sentence.spans(Phrases([phrase])))
    return next((Invalid(f"Nothing is played. {text}") for text in found), None)


def not_understood(draft: Draft, search: Search, error: RefereeError) -> RefereeError:
    """With the nearest legal lines. A word or two keep the complaint that they met as a strict line."""
    sentence = search.sentence
    if len(sentence) == 1 or (len(sentence) == 2 and not sentence.light):
        return error
    if sentence.doubts or sentence.negations:
        return Invalid("That sounds like a plan or a remark, so nothing is played. Say a move as it is made.")
    if draft.is_typing:
        return Invalid("That is not understood so far.")
    nearest = search.nearest(MOST_NEAREST)
    draft.reply.secret |= any(may_hold_secret(draft.position, line) for line in nearest)
    if nearest:
        return Invalid(
            f"That is not clear, so nothing is played. Nearest: {joined((f'`{it}`' for it in nearest), 'or')}."
        )
    legal = [f"`{line}`" for line in legal_moves(draft, with_others=False).likely[:MOST_NEAREST]]
    such_as = f", such as {joined(legal, 'or')}" if legal else ""
    return Invalid(f"That is not understood, so nothing is played. `moves` lists what is legal{such_as}.")
