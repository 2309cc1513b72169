"""A sentence that gives the figure which the open question wants defined: "it costs 4", "it's a d10"."""

import re

from referee.interpreter.draft import Draft
from referee.talk.english import stem
from referee.talk.sentence import Sentence, places_in
from referee.talk.tokens import tokens_of

_DIE = re.compile(r"d(\d{1,3})", re.IGNORECASE)


def figure_given(draft: Draft, sentence: Sentence) -> str:
    """The bare number. Empty unless the sentence has just one, and besides it only the question's own words."""
    question, wordings = draft.position.question_for(draft.seat), sentence.wordings
    if not question or "define" not in question.slots(draft.position.run) or sentence.is_a_question:
        return ""
    if sentence.negations or "i" in sentence.stems:
        return ""
    zeros, stating = (places_in(sentence.spans(wordings.questions[kind])) for kind in ("zero", "stating"))
    numbers = {place: it.number for place, it in enumerate(sentence.tokens) if it.number is not None}
    asked = {it.stem for it in tokens_of(question.text)}
    if not numbers and stem("die") in asked:
        numbers = {place: int(die[1]) for place, it in enumerate(sentence.tokens) if (die := _DIE.fullmatch(it.text))}
    figures = numbers | dict.fromkeys(zeros, 0)
    rest = set(sentence.content(0, len(sentence))) - figures.keys() - stating
    nouns = {
        place + step for place, it in enumerate(sentence.stems) if it == "the" for step in (1, 2)
    }  # "the combat die"
    is_a_move = not rest.isdisjoint(places_in(sentence.spans(wordings.any_verb)) - nouns)
    if len(figures) != 1 or is_a_move or not {sentence.stems[it] for it in rest} <= asked:
        return ""
    ((place, figure),) = figures.items()
    is_a_count = any(it > place and sentence.tokens[it].text.lower() not in _units(question.text) for it in rest)
    return "" if is_a_count else str(figure)


def _units(question: str) -> list[str]:
    """What a figure may be said in, as in "4 LP" or "2 armour": each word that follows a "the"."""
    return re.findall(r"\bthe (\w+)", question.lower())
