"""Words that mean nothing in the game and only colour a sentence, as in "cheer up the folks on Terra"."""

from collections.abc import Collection
from functools import cached_property
from itertools import pairwise, takewhile
from typing import Any

from referee.engine.position import Position
from referee.engine.questions import ANSWERS
from referee.talk import doubt
from referee.talk.english import Phrases, english, stems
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
        cuts = [0, *(place for place, token in enumerate(sentence.tokens) if place and token.pause), len(sentence)]
        found: set[int] = set()
        for start, stop in pairwise(cuts) if len(cuts) > 2 else ():
            content = sentence.content(start, stop)
            is_spoken = len(content) > 1 or not wordings.speech.isdisjoint(sentence.stems[start:stop])
            is_opinion = not sentence.opinions.isdisjoint(content)
            if not is_opinion and any(start <= it.start < stop for it in self._acting):
                continue
            anchors = self._anchors - sentence.negations if is_opinion else self._anchors
            if is_spoken and anchors.isdisjoint(content) and not self.meaningful.issuperset(content):
                found.update(content)
        return found

    @property
    def opening_asides(self) -> set[int]:
        """Those that nothing else comes before. A later one may yet hold a new name: "it's ocean"."""
        content = self.sentence.content(0, len(self.sentence))
        return set(takewhile(self.asides.__contains__, content))

    @cached_property
    def further_moves(self) -> set[int]:
        """Where a verb's own word or a bare number comes after a pause. "Pay" may only say what the last move costs."""
        sentence, said = self.sentence, english()
        own = Phrases(verb for verb in self._verbs if verb not in f"{said.rising} {said.falling}".split())
        numbers = (place for place, token in enumerate(sentence.tokens) if token.number is not None)
        bare = (place for place in numbers if place + 1 not in self.meaningful)
        begun = (*(span.start for span in sentence.spans(own)), *bare)
        remaining = {span.stop for span in sentence.spans(Phrases(["remaining"])) if span.stop < len(sentence)}
        return {place for place in begun if place and sentence.pause_before(place)} | remaining

    @cached_property
    def players(self) -> set[int]:
        return self.mentions.places_of(self.position.state.names)

    def may_pass_over(self, place: int, left_over: Collection[int]) -> bool:
        """Not a word that could be the name of something that the referee doesn't know, or has misheard."""
        if place in self.meaningful or place in self.sentence.opinions:
            return False
        return not (self._stands_for_a_thing(place, left_over) or self.mentions.by_sound(self._names, [place]))

    def _stands_for_a_thing(self, place: int, left_over: Collection[int]) -> bool:
        """After a number that the move takes, or alone in its part of a list: "a cutter and a whatnot"."""
        sentence = self.sentence
        if place and sentence.tokens[place - 1].number is not None and not sentence.pauses[place]:
            return place - 1 not in left_over
        return bool(place and sentence.pause_before(place) and sentence.pause_after(place + 1))

    @cached_property
    def meaningful(self) -> set[int]:
        """The places of the words that may mean something in this game."""
        sentence, wordings, position = self.sentence, self.sentence.wordings, self.position
        phrases = (wordings.any_word, wordings.everything, wordings.excepting, *wordings.repeats.values())
        said = (span for verb in self._verbs for span in sentence.spans(wordings.of_verb(verb)))
        figures = Phrases((position.game.main_figures(position.state) or {}).values())
        spans = (span for it in (*phrases, figures) for span in sentence.spans(it))
        return self._anchors | places_in(spans) | places_in(filter(self._could_begin_a_move, said))

    @cached_property
    def _anchors(self) -> set[int]:
        """Of those that surely do: names, numbers, the verbs' own words, and whatever denies or doubts."""
        sentence, position = self.sentence, self.position
        named = self.mentions.among(self._names, position.game.other_names(position.state))
        sure = (it for it in named if it.doubt < doubt.PREFIX or it.doubt == doubt.PART_OF_A_NAME)
        said = (span for verb in self._verbs for span in sentence.spans(sentence.wordings.plainly(verb)))
        places = places_in([*filter(self._could_begin_a_move, said), *sentence.spans(Phrases(self._verbs))])
        places.update(*(it.places for it in sure))
        for place, token in enumerate(sentence.tokens):
            is_a_name = place and token.text.istitle() and token.pause < STOP
            if is_a_name or not token.text.isalpha() or token.number is not None:
                places.add(place)
        return places | sentence.doubts | sentence.negations

    @cached_property
    def _acting(self) -> list[range]:
        """Where any of the game's own verbs may be said, however lightly."""
        verbs = (verb for verb in self._verbs if verb not in ANSWERS)
        return [span for verb in verbs for span in self.sentence.spans(self.sentence.wordings.of_verb(verb))]

    @cached_property
    def _verbs(self) -> list[str]:
        return list(dict.fromkeys([*(verb.word for verb in self.position.game.verbs), *sorted(ANSWERS)]))

    def _could_begin_a_move(self, span: range) -> bool:
        """Whether it comes first after a pause, or after a player's name there."""
        sentence, players = self.sentence, stems(" ".join(self.position.state.names))
        before = sentence.content(0, span.start)
        return not before or bool(sentence.pause_before(span.start)) or sentence.stems[before[-1]] in players

    @cached_property
    def _names(self) -> list[str]:
        game, state = self.position.game, self.position.state
        return list(dict.fromkeys([*state.names, *game.things(state), *game.other_names(state)]))
