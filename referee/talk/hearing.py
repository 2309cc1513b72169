"""From a line that is no strict line to the strict line that it means, without ever guessing."""

import re

from referee.engine.questions import ANSWERS
from referee.engine.run import Unforeseeable
from referee.errors import Invalid, RefereeError, Refused, SeveralMeanings
from referee.interpreter.draft import Draft
from referee.interpreter.lines import objection_to, perform
from referee.interpreter.redaction import may_hold_secret
from referee.interpreter.vocabulary import words_of
from referee.language.names import AmbiguousName, UnknownName, near_misses
from referee.moves.mending_steps import rewound
from referee.talk.asked_figure import figure_given
from referee.talk.clauses import Clause
from referee.talk.english import Phrases, stem, stems
from referee.talk.mending import counting_line, mending_line
from referee.talk.misheard import explanation, not_understood, several_meanings
from referee.talk.questions.answering import names_a_figure
from referee.talk.search import Reading, Search
from referee.talk.sentence import MOST_WORDS, Sentence, places_in
from referee.talk.wordings import wordings_of

_NESTING = re.compile(r"(?:(?:check|force) )*", re.IGNORECASE)
_SPEAKER = re.compile(r"(?:[^:,.]{1,30}: ?)?")


def strict_line(draft: Draft, line: str, error: RefereeError | None) -> str:
    """What the line means, given the `error` that it met as a strict one. Raises a RefereeError if that is unclear.

    Of the parts between its `;`, those that are strict stay as they are. A question becomes a `?` line.
    """
    lead = next(_NESTING.finditer(line))[0]
    if past := rewound(draft, line[len(lead) :]):
        return lead + _as_of_a_line(draft, *past, error)
    parts = [part.strip() for part in line[len(lead) :].split(";") if part.strip()]
    if len(parts) == 1:
        only = _meant(draft, parts[0], error)
        if lead and error and only.startswith("?"):  # a question is neither checked nor forced
            raise error
        return lead + only
    trial, meant = draft.fork(previewing=True), list[str]()
    for number, part in enumerate(parts):
        found = objection_to(trial, part)
        meant.append(_meant(trial, part, found) if found else part)
        try:
            perform(trial, meant[-1])
        except (RefereeError, Unforeseeable):
            meant += parts[number + 1 :]
            break
    if error and meant == parts:
        raise error
    return lead + "; ".join(meant)


def _as_of_a_line(draft: Draft, past: Draft, head: str, line: str, error: RefereeError | None) -> str:
    """What follows `amend N` or `insert N` is heard as it would have been then."""
    found = objection_to(past, line)
    if error and not isinstance(found, Invalid):
        raise error
    try:
        meant = strict_line(past, line, found)
    except SeveralMeanings as several:
        raise several_meanings([f"{head} {it}" for it in several.lines]) from None
    except RefereeError as complaint:
        raise error if error and complaint is found else complaint from None
    finally:
        draft.reply.secret |= past.reply.secret
    return f"{head} {meant}"


def _meant(draft: Draft, text: str, error: RefereeError | None) -> str:
    """Without an `error`, the text stands as a strict line unless it plainly asks or answers."""
    first = _SPEAKER.sub("", text, count=1).partition(" ")[0].lower()
    wordings, begun = wordings_of(draft.game), draft.position.interruption
    is_a_phrase = isinstance(error, UnknownName) and first == "set" and "." not in text.rstrip(".")
    verbs = {"" if is_a_phrase else first, begun.commands[0].verb if begun else ""}
    is_strict = not verbs.isdisjoint(wordings.only_strict)
    if is_strict or "=" in text or len(text.split()) > MOST_WORDS:
        if error:
            raise error
        return text
    verb = first if first in words_of(draft.game) else ""
    sentence = Sentence(text, wordings)
    if figure := figure_given(draft, sentence):
        return figure
    if line := (_mending(draft, sentence) if error else "") or _whole_line(sentence):
        return line
    if error and sentence.spans(wordings.questions["asking_odds"]):
        return f"? {text}"
    is_understood = error is None or (verb and isinstance(error, Refused))
    if sentence.is_a_question and (text.endswith("?") or not is_understood) and not _is_a_slip(sentence, error):
        return f"? {text}"
    sentence = _with_the_speaker_named(draft, sentence)
    if error is None and verb == "end":  # which may be for the speaker alone
        meanings = _legal(Search(draft, sentence).meanings())
        return next((it.line for it in meanings if it.clauses[0].verb != "end"), text)
    if error is None or (isinstance(error, Refused) and error.rule != "no-question"):
        return _in_place_of_a_strict_line(draft, sentence, verb, error) or text
    return _in_place_of_nonsense(draft, sentence, verb, error)


def _mending(draft: Draft, sentence: Sentence) -> str:
    """To give up a battle is not to leave the game."""
    line = mending_line(draft, sentence)
    return "" if line.endswith("concede") and _legal(Search(draft, sentence).meanings()) else line


def _in_place_of_a_strict_line(draft: Draft, sentence: Sentence, verb: str, refusal: Refused | None) -> str:
    """For text that reads as a strict line too, whose first word is the `verb` if that is spelt out.

    It may be an answer, as `scrap viper` is to a question about scrapping. A refused one may be several moves,
    but a bare answer that is refused stays so.
    """
    may_answer = _is_asked_about(draft, verb) if verb else not (refusal and _is_terse(sentence))
    if not (_could_be_a_move(sentence) and (may_answer or (verb not in ANSWERS and any(sentence.pauses[1:-1])))):
        return ""
    meanings = _legal(Search(draft, sentence).meanings())
    answers = [it for it in meanings if may_answer and it.clauses[0].verb in ANSWERS]
    others = [it for it in meanings if refusal and (not verb or sum(each.is_said for each in it.clauses) > 1)]
    return _the_one(draft, answers or others)


def _in_place_of_nonsense(draft: Draft, sentence: Sentence, verb: str, error: RefereeError) -> str:
    """A line that looks strict keeps its own complaint, unless it has a legal meaning just as it is spelt."""
    looks_strict = bool(verb and _is_terse(sentence)) or _is_a_slip(sentence, error)
    if verb and looks_strict and (isinstance(error, AmbiguousName) or len(sentence) == 1):
        raise error
    search = Search(draft, sentence, as_spelt=looks_strict)
    sentence = search.sentence  # its opening asides are light
    meanings = search.meanings() if _could_be_a_move(sentence) else []
    legal = _legal(meanings)
    is_refused_as_said = any(it.clauses[0].is_said and not it.clauses[0].left_over for it in meanings)
    if not legal and (why := search.stopping.complaint or (None if is_refused_as_said else explanation(sentence))):
        raise why
    if looks_strict or (_is_terse(sentence) and not any(it.clauses[0].is_said for it in meanings)):
        meanings = legal
    is_plain = any(it.clauses[0].is_said or it.clauses[0].speakers == (None,) for it in legal)
    is_plain |= any(_is_aimed_at_a_player(draft, it.clauses[0]) for it in meanings)
    is_plain &= not (len(sentence) == 2 and sentence.tokens[0].owner)  # "Bob's combat" is no attack on Bob
    if not (is_plain or verb or looks_strict or search.complaint) and names_a_figure(draft, sentence.text):
        return f"? {sentence.text}?"
    counted = "" if legal else counting_line(draft, sentence, only_if_legal=bool(meanings))
    if line := counted or _the_one(draft, meanings):
        return line
    if search.complaint and not (verb or looks_strict):
        raise search.complaint
    names_nothing = _is_terse(sentence) and isinstance(error, UnknownName) and error.kind != "verb"
    has_explained_itself = verb and type(error) in (Invalid, Refused)
    raise error if looks_strict or names_nothing or has_explained_itself else not_understood(draft, search, error)


def _is_aimed_at_a_player(draft: Draft, clause: Clause) -> bool:
    """As "attack Bob" is, which asks nothing about Bob even while it is illegal."""
    return clause.is_said and clause.arguments in draft.state.names


def _legal(meanings: list[Reading]) -> list[Reading]:
    return [it for it in meanings if not it.refusal]


def _the_one(draft: Draft, meanings: list[Reading]) -> str:
    """Empty if there is none. Of illegal ones the plainest is given, for its rule to refuse."""
    draft.reply.secret |= any(may_hold_secret(draft.position, it.line) for it in meanings)
    if len(_legal(meanings)) > 1:
        raise several_meanings(sorted(it.line for it in meanings))
    plainest = sorted(meanings, key=lambda it: bool(it.refusal and not it.refusal.forcible))
    return plainest[0].line if plainest else ""


def _with_the_speaker_named(draft: Draft, sentence: Sentence) -> Sentence:
    """In "Cy and I vote yes", "I" is one of a list. At one keyboard it is the player on turn."""
    own, names = draft.seat or draft.game.turn(draft.state), "|".join(map(re.escape, draft.state.names))
    text, wordings = sentence.text, sentence.wordings
    if own not in draft.state.names:
        return sentence
    if any(sentence.spans(wordings.of_verb(verb)) for verb in wordings.naming_everybody):
        text = re.sub(r"\b(?:I|i|me)\b(?:['’](?:m|ve|ll))?", lambda _: own, text)
    else:
        together = re.compile(rf"(?i)(?:^|(?<=[,.] ))(?:({names}) and (?:I|me)|(?:I|me) and ({names}))\b")
        text = together.sub(lambda found: f"{own} and {found[1] or found[2]}", text)
    return sentence if text == sentence.text else Sentence(text, wordings)


def _is_asked_about(draft: Draft, verb: str) -> bool:
    """Whether the open question has that word, as one about scrapping has `scrap`."""
    question = draft.position.question_for(draft.seat)
    return verb not in ANSWERS and question is not None and stem(verb) in stems(question.text)


def _whole_line(sentence: Sentence) -> str:
    """The line that the sentence stands for as a whole, such as `undo` for "take that back"."""
    apologies = places_in(Phrases(sentence.wordings.mending["apologies"]).spans(sentence.stems))
    for line, phrases in sentence.wordings.lines.items():
        said = places_in(sentence.spans(phrases))
        if said and (said | apologies).issuperset(sentence.content(0, len(sentence))):
            return line
    return ""


def _could_be_a_move(sentence: Sentence) -> bool:
    """A doubt rules it out, unless it is the whole of what is said, as "next turn" may be."""
    return len(sentence) <= MOST_WORDS and sentence.doubts in (set(), set(sentence.content(0, len(sentence))))


def _is_terse(sentence: Sentence) -> bool:
    """Whether it has nothing of speech: no light word but its verb, no number in words and no full stop."""
    spoken = any(token.number is not None and token.text.isalpha() for token in sentence.tokens)
    return not (sentence.light - {0} or spoken or sentence.text.endswith((".", "!")))


def _is_a_slip(sentence: Sentence, error: RefereeError | None) -> bool:
    """A short line with a mistyped name. One that a phone has taken down has the name with a capital."""
    if not isinstance(error, UnknownName) or sentence.light or error.typed.istitle() or len(sentence) > 3:
        return False
    return " " not in error.typed and bool(near_misses(error.typed, error.names))
