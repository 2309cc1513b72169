"""Who makes the move that a sentence goes on with: the one named first, everyone, or whoever made the last."""

from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct

from referee.interpreter.draft import Draft
from referee.talk import doubt
from referee.talk.english import english, stem
from referee.talk.mentions import Mention, Mentions
from referee.talk.sentence import places_in

Speakers = tuple[str | None, ...]


class Subject(Struct, frozen=True):
    """The `speakers`, and the `places` of the words that name them.

    One that `is_carried` has no such words. If it `passes_over` a name that comes first, that is an argument.
    One that `is_late` is named further on, as in "six credits for Bob".
    """

    speakers: Speakers
    places: frozenset[int] = frozenset()
    doubt: float = 0
    passes_over: Mention | None = None
    is_carried: bool = False
    is_late: bool = False


class Subjects:
    """From the word at `start`. `earlier` made the sentence's previous move."""

    def __init__(self, draft: Draft, mentions: Mentions, start: int, earlier: Speakers | None) -> None:
        self.draft, self.mentions, self.sentence = draft, mentions, mentions.sentence
        self.start, self.earlier = start, earlier
        self.first = next(iter(self.sentence.content(start, len(self.sentence))), len(self.sentence))

    @cached_property
    def speaks_of_self(self) -> bool:
        """Whether an "I" or "we" comes before the first word that matters."""
        return self.sentence.follows_i(self.first)

    def __iter__(self) -> Iterator[Subject]:
        sentence, first = self.sentence, self.first
        everyone = [span for span in sentence.spans(sentence.wordings.everyone) if self.start <= span.start <= first]
        if everyone:
            yield from self._everyone(frozenset(places_in(everyone)))
        if self.everyone_later and not (self.speaks_of_self or any(it.start == first for it in self._named)):
            yield from self._everyone(self.everyone_later, is_late=True)
        is_object = first > self.start and sentence.stems[first - 1] in sentence.wordings.small
        leading = [] if self.speaks_of_self or is_object else [it for it in self._named if it.start == first]
        for mention in leading:
            yield from self._together([mention])
        for it in self._named if sentence.wordings.for_anyone else ():
            if it not in leading:
                yield Subject((it.option,), frozenset(it.places), it.doubt + doubt.SPEAKER_NAMED_LATE, is_late=True)
        carried = self.earlier if self.earlier and not self.speaks_of_self else (self.draft.speaker,)
        yield Subject(
            carried, passes_over=next((it for it in leading if it.doubt < doubt.PREFIX), None), is_carried=True
        )

    @cached_property
    def everyone_later(self) -> frozenset[int]:
        """Where all are named after the move has begun and before any pause, as in "give everyone 2 food"."""
        sentence, first = self.sentence, self.first
        spans = sentence.spans(sentence.wordings.everyone) if sentence.wordings.for_anyone else []
        later = (it for it in spans if it.start > first and not any(sentence.pauses[first + 1 : it.start + 1]))
        return frozenset(places_in(later))

    def _everyone(self, places: frozenset[int], *, is_late: bool = False) -> Iterator[Subject]:
        names = tuple(self.draft.state.names)
        others = tuple(it for it in names if it != self.draft.game.turn(self.draft.state))
        sparing = {stem(word) for word in english().grammar.sparing_the_speaker}
        if sparing.isdisjoint(self.sentence.stems[place] for place in places):
            yield Subject(names, places, is_late=is_late)
        yield Subject(others, places, doubt.EVERYONE_ELSE, is_late=is_late)

    @cached_property
    def _named(self) -> list[Mention]:
        """A first word with a capital may be a name that a phone has misheard."""
        names, tokens = self.draft.game.speakers(self.draft.state), self.sentence.tokens
        named = [it for it in self.mentions.among(names, {}) if it.start >= self.start and it.doubt <= doubt.PREFIX]
        is_unknown = self.first < len(tokens) and all(it.start != self.first for it in named)
        if is_unknown and tokens[self.first].text.istitle():
            named += self.mentions.by_sound(names, [self.first])
        return named

    def _together(self, chain: list[Mention]) -> Iterator[Subject]:
        """`Bob`, or `Bob and Cy`."""
        sentence, stop = self.sentence, chain[-1].stop
        goes_on = sentence.stems[stop : stop + 1] == ("and",) and any(it.start == stop + 1 for it in self._named)
        if not goes_on:
            places = frozenset(place for it in chain for place in it.places)
            yield Subject(tuple(it.option for it in chain), places, sum(it.doubt for it in chain))
        for mention in self._named:
            between = sentence.stems[stop : mention.start]
            follows = between == ("and",) or (mention.start == stop and sentence.pauses[stop])
            if follows and all(mention.option != it.option for it in chain):
                yield from self._together([*chain, mention])
