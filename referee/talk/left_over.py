"""Whether a move may be played though some of its clause's words are no part of its line."""

from collections.abc import Sequence
from typing import Any

from referee.engine.position import Position
from referee.engine.questions import ANSWERS
from referee.talk.clauses import Clause
from referee.talk.colour import Colour
from referee.talk.confirming import Evidence
from referee.talk.english import Phrases
from referee.talk.mentions import Mentions
from referee.talk.sentence import Sentence


def is_accounted_for(clause: Clause, positions: Sequence[Position[Any]], colour: Colour) -> bool:
    """Each word left over must be borne out by the `positions` that the move goes through, or only be colour."""
    asides = colour.asides - clause.options_said
    words = [place for place in clause.left_over if place not in asides]
    if clause.verb not in ANSWERS and not colour.further_moves.isdisjoint(words):
        return False
    if clause.verb in ("yes", "no") and not colour.players.isdisjoint(words):
        return False
    if _passes_over_its_target(clause, positions[0], colour.mentions):
        return False
    if _says_another_move(clause, positions[0], colour.sentence):
        return False
    if _denies_another_phase(clause, positions[0], colour.sentence):
        return False
    unconfirmed = Evidence(colour.sentence, positions, clause).lacking(words, colour.meaningful)
    room = 0 if colour.mentions.as_spelt else clause.room
    if len(unconfirmed) > room or not clause.options_said.isdisjoint(unconfirmed):
        return False
    return all(colour.may_pass_over(it, words) for it in unconfirmed)


def _says_another_move(clause: Clause, position: Position[Any], sentence: Sentence) -> bool:
    """Nothing is bought unsaid in "I put my corvette in a fleet"."""
    if clause.verb == "dice" and not clause.is_said:  # nor does "collect energy" tell a die
        return any(span.start in clause.left_over for span in sentence.spans(sentence.wordings.any_verb))
    if clause.is_said or clause.verb not in sentence.wordings.buying:
        return False
    after = range(min(clause.left_over), clause.stop)
    return any(span.start in after for span in sentence.spans(Phrases(position.game.own_words)))


def _denies_another_phase(clause: Clause, position: Position[Any], sentence: Sentence) -> bool:
    """The production phase is not ended by "nobody picked diplomacy"."""
    if clause.verb != "end" or not sentence.negations:
        return False
    others = Phrases(phase for phase in position.game.phases if phase != position.game.phase(position.state))
    return any(span.start in clause.left_over for span in sentence.spans(others))


def _passes_over_its_target(clause: Clause, position: Position[Any], mentions: Mentions) -> bool:
    """A player who is named as the one hit must be so, even if it is the speaker, or a default would be legal."""
    if clause.verb in ANSWERS:
        return False
    tokens, acting = mentions.sentence.tokens, clause.speakers[0] or position.active
    named = (it for it in mentions.among(position.state.names, {}) if it.start in clause.left_over)
    objects = (it for it in named if it.start and not tokens[it.start].pause and not tokens[it.stop - 1].owner)
    return any(it.option == acting or (clause.has_defaults and it.start in clause.options_said) for it in objects)
