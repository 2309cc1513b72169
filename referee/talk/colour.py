"""Words that mean nothing in the game and only colour a sentence, as in "cheer up the folks on Terra"."""

from functools import cached_property
from itertools import pairwise, takewhile
from typing import Any

from referee.engine.position import Position
from referee.interpreter.vocabulary import words_of
from referee.talk import doubt
from referee.talk.english import stems
from referee.talk.mentions import Mentions
from referee.talk.sentence import places_in
from referee.talk.tokens import STOP

MOST_IN_A_MOVE = 3


class Colour:
    def __init__(self, mentions: Mentions, position: Position[Any]) -> None:
        self.mentions, self.sentence, self.position = mentions, mentions.sentence, position

    @cached_property
    def asides(self) -> set[int]:
        """The places of each remark between pauses that says nothing of the game, such as "this is hopeless"."""
        sentence, wordings = self.sentence, self.sentence.wordings
        cuts = [0, *(place for place in range(1, len(sentence) + 1) if sentence.pauses[place])]
        found: set[int] = set()
        for start, stop in pairwise(cuts) if len(cuts) > 2 else ():
            is_spoken = any(sentence.stems[place] in wordings.speech for place in range(start, stop))
            content = sentence.content(start, stop)
            others = set(content) - places_in(sentence.spans(wordings.everything))
            if is_spoken and others and self._meaningful.isdisjoint(others):
                found.update(content)
        return found

    @property
    def opening_asides(self) -> set[int]:
        """Those that nothing else comes before. A later one may yet hold a new name: "it's ocean"."""
        content = self.sentence.content(0, len(self.sentence))
        return set(takewhile(self.asides.__contains__, content))

    def may_pass_over(self, place: int) -> bool:
        """Not a word that could be the name of something that the referee doesn't know, or has misheard."""
        if place in self._meaningful or place in self.sentence.opinions or place in self.mentions.named_places:
            return False
        return not (self._stands_for_a_thing(place) or self.mentions.by_sound(self._names, [place]))

    def _stands_for_a_thing(self, place: int) -> bool:
        """After a number, or alone in its part of a list: "a cutter and a whatnot"."""
        sentence = self.sentence
        if place and sentence.tokens[place - 1].number is not None and not sentence.pauses[place]:
            return True
        return bool(place and sentence.pause_before(place) and sentence.pause_after(place + 1))

    @cached_property
    def _meaningful(self) -> set[int]:
        sentence, wordings, game = self.sentence, self.sentence.wordings, self.position.game
        phrases = [*map(wordings.of_verb, words_of(game)), wordings.any_word, wordings.everything, wordings.excepting]
        places = places_in(span for it in (*phrases, *wordings.repeats.values()) for span in sentence.spans(it))
        named = self.mentions.among(self._names, game.other_names(self.position.state))
        places.update(place for it in named if it.doubt != doubt.PREFIX for place in it.places)
        figures = stems(" ".join((game.main_figures(self.position.state) or {}).values()))
        for place, token in enumerate(sentence.tokens):
            is_a_name = place and token.text.istitle() and token.pause < STOP
            if is_a_name or token.stem in figures or not token.text.isalpha() or token.number is not None:
                places.add(place)
        return places | sentence.doubts | sentence.negations

    @cached_property
    def _names(self) -> list[str]:
        game, state = self.position.game, self.position.state
        return list(dict.fromkeys([*state.names, *game.things(state), *game.other_names(state)]))
