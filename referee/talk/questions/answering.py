"""Questions about the game in hand. Whatever they leave open goes to the rule look-up."""

from referee.interpreter.draft import Draft
from referee.language.names import resolve
from referee.talk.questions import figures, outlook, what_if
from referee.talk.questions.query import Query
from referee.talk.sentence import MOST_WORDS


def answer(draft: Draft, text: str, speaker: str | None) -> bool:
    """Shows what the game has to say to the question, and returns whether that settles it."""
    if draft.previewing:
        return True
    if len(text.split()) > MOST_WORDS:
        return False
    query = Query(draft, text, resolve(speaker, draft.game.speakers(draft.state), "player") if speaker else None)
    return outlook.answer(query) or what_if.answer(query) or figures.answer(query)
