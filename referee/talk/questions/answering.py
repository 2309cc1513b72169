"""Questions about the game in hand. Whatever they leave open goes to the rule look-up."""

from referee.blocks import Line
from referee.interpreter.draft import Draft
from referee.interpreter.lines import perform
from referee.language.names import resolve
from referee.talk.english import english
from referee.talk.questions import chances, figures, hopes, outlook, what_if
from referee.talk.questions.path_fit import Fitting
from referee.talk.questions.query import Query
from referee.talk.sentence import MOST_WORDS

MOST_BARE_WORDS = 4


def answer(draft: Draft, text: str, speaker: str | None) -> bool:
    """Shows what the game has to say to the question, and returns whether that settles it."""
    if draft.previewing:
        return True
    if len(text.split()) > MOST_WORDS:
        return False
    query = Query(draft, text, resolve(speaker, draft.game.speakers(draft.state), "player") if speaker else None)
    kinds = (outlook.answer, what_if.answer, outlook.whether_a_verb_is_legal, _on_a_condition, figures.answer)
    return any(kind(query) for kind in (chances.answer, hopes.answer, *kinds, _definitions))


def _on_a_condition(query: Query) -> bool:
    """For "can Bob follow if he has no culture", which asks for the rule, whatever Bob has now."""
    said, first = english().questions, query.sentence.opening
    subject = next((it for it in query.named if it.start == first + 1), None)
    if not (subject and first in query.places(said.for_leave) and query.places(said.conditions)):
        return False
    tokens = query.sentence.tokens
    start, stop = tokens[subject.start].start, tokens[subject.stop - 1].stop
    if tokens[subject.stop - 1].owner:
        return False
    perform(query.draft, f"? {query.text[:start]}you{query.text[stop:]}")
    return True


def _definitions(query: Query) -> bool:
    """What the table has said of a thing that the question names. It settles nothing."""
    game, state = query.draft.game, query.draft.state
    if len(query.sentence) == 1 or query.draft.reply.blocks:
        return False
    defined = game.definitions(state)
    for name in dict.fromkeys(it.option for it in query.mentions.among(list(defined), {}) if not it.doubt):
        own = game.describe(state, name) or ", ".join(f"{key} {value}" for key, value in defined[name].items())
        query.draft.show(Line(f"{name}, as this table has defined it: {own}"))
    return False


def names_a_figure(draft: Draft, text: str) -> bool:
    """Whether a few words are a question though they don't look it: "bob vp", "my income", "morale on Nova"."""
    if len(text.split()) > MOST_BARE_WORDS:
        return False
    query = Query(draft, text, None)
    sentence = query.sentence
    if sentence.doubts or sentence.negations or any(token.number is not None for token in sentence.tokens):
        return False
    if not all(sentence.stems[place] in ("my", *query.wordings.small) for place in sentence.light):
        return False
    best = next(iter(Fitting(query).best()), None)
    return bool(
        best
        and not (best.left_over or best.item)
        and query.content
        and (query.players or best.is_named or best.names_a_thing)
    )
