"""Whose turn or phase a sentence ends, and whose moves follow once the turn has passed."""

from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from referee.engine.position import Position
from referee.engine.questions import ANSWERS
from referee.english import joined
from referee.errors import Invalid
from referee.interpreter.draft import Draft
from referee.interpreter.trying import objection
from referee.talk.clauses import Clause
from referee.talk.english import Phrases
from referee.talk.sentence import Sentence

_ONESELF = Phrases(["i", "me", "my"])


class Stopping:
    """The `draft` is as it was before the sentence. `complaint` says why a player's stopping could not be played."""

    def __init__(self, draft: Draft, sentence: Sentence) -> None:
        self.draft, self.sentence = draft, sentence
        self.complaint: Invalid | None = None

    def as_meant(self, position: Position[Any], start: int, clause: Clause) -> Clause | None:
        """For the clause that begins with the word at `start`. None if it would stop players who are not done."""
        if clause.verb == "end" and not clause.arguments:
            return self._for_whom_it_ends(position, range(start, clause.stop), clause)
        is_unnamed = clause.speakers == (None,) and clause.verb not in (*ANSWERS, "end")
        if is_unnamed and self._has_passed_on(position) and not self.draft.seat:  # it is still the first player's
            return replace(clause, speakers=(position.game.turn(self.draft.state),))
        return clause

    def _for_whom_it_ends(self, position: Position[Any], words: range, clause: Clause) -> Clause | None:
        """Where a player can stop alone, "I'm done" doesn't end the phase for everybody."""
        is_for_all = self._says(self.sentence.wordings.together, words) or {*clause.speakers} >= {*position.state.names}
        if is_for_all:  # "everyone is done" ends one phase
            return replace(clause, speakers=(None,)) if len(clause.speakers) > 1 else clause
        first = position.game.turn(self.draft.state)
        alone = takewhile(lambda verb: verb != "end", position.game.ending_verbs)
        if verb := next((verb for verb in alone if not objection(position, verb, self.draft.seat)), None):
            has_ended = clause.speakers[0] in (None, first) and self._has_passed_on(position)  # by the last move
            return replace(clause, times=0) if has_ended else replace(clause, verb=verb)
        named = [name for name in clause.speakers if name]
        following = next(iter(self.sentence.content(words.stop, len(self.sentence))), None)
        with_its_tail = words if following else range(words.start, len(self.sentence))  # "that's it for me"
        own = self.draft.seat or (first if self._says(_ONESELF, with_its_tail) else None)
        done = named or ([own] if own else [])
        if done and (others := position.game.cut_short(position.state, done)):
            return self._held_back(words, clause, list(others))
        if len(position.awaited) > 1 and not position.question:
            return replace(clause, speakers=tuple(done)) if done and not self.draft.seat else clause
        return replace(clause, speakers=(None,)) if len(named) > 1 else clause

    def _held_back(self, words: range, clause: Clause, others: list[str]) -> Clause | None:
        """The moves before it still stand."""
        if words.start:
            return replace(clause, times=0)
        if not (clause.left_over or self.sentence.content(clause.stop, len(self.sentence))):
            text = f"{joined(others)} may still act, so nothing is played. `end` closes the phase for everybody."
            self.complaint = Invalid(text)
        return None

    def _says(self, phrases: Phrases, words: range) -> bool:
        return any(span.start in words for span in self.sentence.spans(phrases))

    def _has_passed_on(self, position: Position[Any]) -> bool:
        """Whether the turn is another player's than at the start of the sentence."""
        first = position.game.turn(self.draft.state)
        return position.game.turn(position.state) != first and first in self.draft.state.names
