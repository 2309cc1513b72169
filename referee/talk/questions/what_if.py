"""Questions such as "can I ...?", answered by trying the move on a copy."""

from referee.blocks import Line
from referee.engine.run import Unforeseeable
from referee.english import joined
from referee.errors import RefereeError, Refused
from referee.interpreter.draft import Draft
from referee.interpreter.lines import perform
from referee.interpreter.redaction import may_hold_secret
from referee.rules.questions import rulebook
from referee.talk.english import english
from referee.talk.questions.query import Query
from referee.talk.search import Reading, Search
from referee.talk.sentence import Sentence

MOST_NAMED = 6


def answer(query: Query) -> bool:
    said = english().questions
    asks_price = bool(query.places(said.for_a_price))
    move = _the_move(query)
    if not move:
        return False
    meanings = _meanings(query, move)
    if not meanings and (asks_price or query.places(said.affording)):
        bought = (_meanings(query, f"{verb} {move}") for verb in query.wordings.buying)
        meanings = next(filter(None, bought), [])
    if not meanings or (asks_price and meanings[0].refusal):
        return False
    draft = query.draft
    draft.reply.secret |= any(may_hold_secret(draft.position, it.line) for it in meanings)
    if refusal := meanings[0].refusal:
        _say_no(draft, refusal)
    elif len(meanings) > 1:
        draft.show(Line(f"Yes: {joined((f'`{it.line}`' for it in meanings[:MOST_NAMED]), 'or')}."))
    else:
        _try(draft, meanings[0].line, "" if asks_price or query.places(said.supposing) else "Yes. ")
    return True


def _the_move(query: Query) -> str:
    """The question without the words that make it one. Empty if it asks no such thing."""
    said, sentence = english().questions, query.sentence
    first = sentence.opening
    begun = query.places(said.for_leave)
    framing = query.places([*said.for_a_price, *said.supposing, *said.affording, *said.allowed])
    if not (first in begun or framing):
        return ""
    dropped = framing | {place for place in begun if place == first} | query.places(said.hedges)
    kept = [token for place, token in enumerate(sentence.tokens) if place >= first and place not in dropped]
    spans = dict.fromkeys((token.start, token.stop, token.pause) for token in kept)
    return " ".join(f"{', ' if pause else ''}{query.text[start:stop]}" for start, stop, pause in spans).strip(", ")


def _meanings(query: Query, move: str) -> list[Reading]:
    sentence, draft = Sentence(move, query.wordings), query.draft.fork(previewing=True)
    draft.speaker = query.speaker
    if sentence.negations or not sentence.content(0, len(sentence)):
        return []
    return [it for it in Search(draft, sentence).meanings() if it.clauses[0].is_said]


def _try(draft: Draft, line: str, verdict: str) -> None:
    trial = draft.fork()
    try:
        perform(trial, line)
    except Unforeseeable:
        draft.show(Line(f"{verdict}What comes of `{line}` depends on the dice."))
    except Refused as refusal:
        _say_no(draft, refusal)
    except RefereeError as error:
        draft.show(Line(f"No. {error}"))
    else:
        changes = "; ".join(trial.changes_since(draft))
        draft.show(Line(f"{verdict}`{line}` would change: {changes}." if changes else f"{verdict}`{line}` is allowed."))
    draft.reply.secret |= trial.reply.secret


def _say_no(draft: Draft, refusal: Refused) -> None:
    draft.show(Line(f"No. {refusal} (rule {refusal.rule})"))
    if entry := rulebook(draft.game).by_id.get(refusal.rule):
        draft.show(Line(f"{entry.title}: {entry.wording}", "quiet"))
        draft.reply.hits = [entry.hit()]
