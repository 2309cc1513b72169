"""Whether words that are no part of a line are borne out by what it does, as `for 2` is in `buy a cutter for 2`."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import Any

from referee.engine.differences import differences
from referee.engine.position import Position
from referee.engine.questions import ANSWERS
from referee.language.names import fold
from referee.render.text import layout
from referee.talk.clauses import Clause
from referee.talk.english import Stems, english, stems
from referee.talk.forms import form_name
from referee.talk.mentions import SHORTEST_SOUND, sounds_like
from referee.talk.sentence import Sentence, places_in
from referee.talk.tokens import tokens_of

_CHANGE = re.compile(r"(-?\d+) → (-?\d+)")


class Evidence:
    """What the referee itself says of a move: its announcements, what it changes, and the question that it answers."""

    def __init__(self, sentence: Sentence, positions: Sequence[Position[Any]], clause: Clause) -> None:
        self.sentence, self.positions, self.verb, self.form_name = sentence, positions, clause.verb, clause.form_name
        self.pieces = (*clause.pieces, clause.answer) if clause.answer else clause.pieces

    def lacking(self, places: Sequence[int], meaningful: Collection[int]) -> list[int]:
        """Those of the places whose words it does not bear out."""
        return [place for place in places if not self._bears_out(place, meaningful)]

    def _bears_out(self, place: int, meaningful: Collection[int]) -> bool:
        """A number that counts something meaningful must stand beside that thing in a statement too."""
        sentence, counted = self.sentence, place + 1
        counts = sentence.tokens[place].number is not None and counted in meaningful and counted not in sentence.light
        if counts and not sentence.pauses[counted] and sentence.tokens[counted].number is None:
            return any({place, counted} <= self._places_of(pair) for pair in self._beside(sentence.stems[place]))
        return place in self._confirmed or self._is_misheard(fold(sentence.tokens[place].text))

    def _is_misheard(self, said: str) -> bool:
        """One word of a longer name, as in "Marshall Law Forces"."""
        names = (piece.split() for piece in self.pieces if " " in piece)
        return len(said) >= SHORTEST_SOUND and any(sounds_like(said, fold(word)) for words in names for word in words)

    def _beside(self, number: str) -> Iterator[Stems]:
        """The number with the few words before it, and with those after it, wherever it is stated."""
        for said in self._stated:
            for at in (at for at, stem in enumerate(said) if stem == number):
                yield from (said[max(0, at - 1) : at + 1], said[at : at + 3])

    @cached_property
    def _stated(self) -> list[Stems]:
        return [tuple(token.stem for token in tokens_of(text)) for text in self._statements()]

    @cached_property
    def _confirmed(self) -> set[int]:
        return {place for said in self._stated for place in self._places_of(said)} | self._echoes_of_the_question()

    def _echoes_of_the_question(self) -> set[int]:
        """An answer may put the question's verb in other words: "kill" for "destroy"."""
        sentence, before = self.sentence, self.positions[0]
        text = " ".join(question.text for question in before.run.questions) if self.verb in ANSWERS else ""
        asked = tuple(stem for stem in stems(text) if stem not in sentence.wordings.light)
        wordings = (sentence.wordings.of_verb(verb.word) for verb in before.game.verbs)
        return places_in(span for it in wordings if it.spans(asked) for span in sentence.spans(it))

    def _statements(self) -> Iterator[str]:
        before, after = self.positions[0], self.positions[-1]
        game, state = before.game, before.state
        told = [line.text for position in self.positions[1:] for line in layout(position.run.told)]
        told += differences(game, state, after.state) if after is not before else []
        told += [question.text for question in before.run.questions]
        for text in told:
            yield _CHANGE.sub(r"\2", text)
            for old, new in _CHANGE.findall(text):
                yield english().rising if int(new) > int(old) else english().falling
            yield _CHANGE.sub(lambda change: str(abs(int(change[2]) - int(change[1]))), text)
        alike = (verb for verb in game.verbs if verb.word == self.verb and form_name(verb) == self.form_name)
        yield from (re.sub(r"\d|`.*?`", "", verb.summary) for verb in alike)
        yield " ".join([*self.pieces, after.active if after.active != before.active else ""])
        words = {word for text in (*told, *self.pieces) for word in re.findall(r"[\w.]+\b", text)}
        for known in (game.other_names(state), game.facts_about(state)):
            yield from (
                " ".join(facts) for name, facts in known.items() if name in (self.verb, *self.pieces) or name in words
            )

    def _places_of(self, said: Stems) -> set[int]:
        """The sentence's words that a statement has, in those words or in others."""
        sentence, wordings = self.sentence, self.sentence.wordings
        places = {place for place, stem in enumerate(sentence.stems) if stem in said}
        names = {said[start : start + size] for size in (1, 2, 3) for start in range(len(said))}
        places |= places_in(span for name in names for span in sentence.spans(wordings.of_word(name)))
        verbs = {verb.word for verb in self.positions[0].game.verbs if stems(verb.word) in names}
        return places | places_in(span for verb in verbs for span in sentence.spans(wordings.of_verb(verb)))
