"""A sentence's words, sorted into those that matter and those that don't."""

from collections.abc import Iterable
from functools import cached_property

from referee.talk.english import Phrases, english, stems
from referee.talk.tokens import PAUSE, STOP, Token, tokens_of
from referee.talk.wordings import Wordings

MOST_WORDS = 60


class Sentence:
    """Words are known by their place. A reading must account for each one that isn't `light`.

    `pauses` has the pause before each word, and a stop after the last.
    """

    def __init__(self, text: str, wordings: Wordings) -> None:
        self.text, self.wordings = text, wordings
        self.tokens = _without_reasons(tokens_of(text), wordings)
        self.stems = tuple(token.stem for token in self.tokens)
        self.pauses = [*(token.pause for token in self.tokens), STOP]
        self._spans: dict[Phrases, list[range]] = {}
        for phrases, pause in ((wordings.pauses, PAUSE), (wordings.stops, STOP)):
            for span in phrases.spans(self.stems):
                self.pauses[span.start] = max(self.pauses[span.start], pause)
        remarks = places_in(self.spans(wordings.remarks))
        self.light = frozenset(remarks | {place for place, stem in enumerate(self.stems) if stem in wordings.light})
        answering = (wordings.of_verb("no"), wordings.of_verb("choose"), wordings.excepting)
        harmless = remarks | places_in(span for it in answering for span in self.spans(it))
        self.doubts = places_in(span for span in self.spans(wordings.doubts) if not harmless.issuperset(span))
        self.doubts |= self._vague_counts()
        self.opinions = places_in(self.spans(wordings.opinions))
        self.negations = frozenset(places_in(self.spans(wordings.negations)) - remarks)
        self.light |= self._idle_totals()
        self.light -= self.doubts | self.negations | self._beginning_a_name()

    def _vague_counts(self) -> set[int]:
        """The "some" of "some tanks", but not of "some energy"; and the "one" of "one of my ships"."""
        plurals = {place for place, token in enumerate(self.tokens) if token.text.endswith("s")}
        said = (span.start for span in Phrases(english().vague_counts).spans(self.stems))
        vague = {place for place in said if plurals & {place + 1, place + 2}}
        return vague | {it.start for it in Phrases(["one of"]).spans(self.stems) if it.stop + 1 in plurals & self.light}

    def _idle_totals(self) -> set[int]:
        """The "all" of "all six", and a "both" that ends its phrase or follows those who act."""
        totals = (span.start for span in self.spans(self.wordings.everything) if len(span) == 1)
        return {place for place in totals if self._is_idle_total(place) or self._follows_a_group(place)}

    def _is_idle_total(self, place: int) -> bool:
        if self.pauses[place + 1]:
            return self.stems[place] == "both"
        return bool(self.tokens[place + 1].number)

    def _follows_a_group(self, place: int) -> bool:
        """After "they", or after the "and Cy" of "Bob and Cy"."""
        if place >= 1 and self.stems[place - 1] == "they":
            return True
        return place >= 2 and self.stems[place - 2] == "and" and self.tokens[place - 1].text.istitle()

    def _beginning_a_name(self) -> set[int]:
        """The places of words such as `New` in "on New Earth": two capitals in a row that no sentence begins with."""
        titled = {place for place, token in enumerate(self.tokens) if token.text.istitle() and len(token.text) > 1}
        opening = len(titled) == len(self)
        inner = (it for it in titled if (it or opening) and not self.pauses[it] and not self.pauses[it + 1])
        return {place for place in inner if place + 1 in titled and self.stems[place] not in self.wordings.small}

    def __len__(self) -> int:
        return len(self.tokens)

    @cached_property
    def opening(self) -> int:
        """The place of the first word after any "so", "okay" or "hey"."""
        openers = stems(" ".join(english().questions.openers))
        return next((place for place in range(len(self)) if self.stems[place] not in openers), 0)

    @property
    def is_a_question(self) -> bool:
        first = self.opening
        spans = (span for span in self.spans(self.wordings.asking) if span.start == first)
        begun = (span for span in spans if len(span) > 1 or self.tokens[first].text.lower() in english().asking)
        denied = first + 1 in self.negations or (first in self.light and first + 1 == len(self))  # "do not", "will do"
        return self.text.rstrip(" !.\"”'’").endswith("?") or (any(begun) and not denied)

    def spans(self, phrases: Phrases | None) -> list[range]:
        """Where those phrases stand. None runs across a full stop."""
        if phrases is None:
            return []
        if phrases not in self._spans:
            found = phrases.spans(self.stems)
            self._spans[phrases] = [it for it in found if all(self.pauses[place] < STOP for place in it[1:])]
        return self._spans[phrases]

    @cached_property
    def table_words(self) -> set[int]:
        """The places of the wordings of any verb or fixed word."""
        return places_in((*self.spans(self.wordings.any_verb), *self.spans(self.wordings.any_word)))

    def content(self, start: int, stop: int) -> list[int]:
        """The places of the words that matter, from `start` up to `stop`."""
        return [place for place in range(start, stop) if place not in self.light]

    def follows_i(self, place: int) -> bool:
        """Whether an "I" or "we" has come since the last word that matters."""
        since = max(self.content(0, place), default=-1) + 1
        return any(token.text.lower() in english().speaking for token in self.tokens[since:place])

    def pause_before(self, place: int) -> int:
        """The longest pause since the last word that matters."""
        pause = self.pauses[place]
        while place > 0 and place - 1 in self.light:
            place -= 1
            pause = max(pause, self.pauses[place])
        return pause

    def pause_after(self, stop: int) -> int:
        """The longest pause before the next word that matters."""
        return max(self.pauses[stop : next(iter(self.content(stop, len(self))), len(self)) + 1])

    def as_typed(self, span: range) -> str:
        return self.text[self.tokens[span[0]].start : self.tokens[span[-1]].stop]


def _without_reasons(tokens: list[Token], wordings: Wordings) -> list[Token]:
    """A reason that begins with "I" must follow a pause, as the move itself may begin so.

    What comes before "so I" is a reason too, if it can't be a move.
    """
    said = tuple(token.stem for token in tokens)
    joins = {span.start for phrases in (wordings.pauses, wordings.stops) for span in phrases.spans(said)}
    for span in wordings.results.spans(said):
        is_remark = not any(token.number is not None for token in tokens[: span.start])
        if is_remark and any(
            it.spans(said[: span.start]) for it in (wordings.negations, wordings.doubts, wordings.reasons)
        ):
            return tokens[span.start + 1 :]
    for span in (it for it in wordings.reasons.spans(said) if it not in wordings.remarks.spans(said)):
        follows_something = not wordings.light.issuperset(said[: span.start])
        if follows_something and (tokens[span.start].pause or said[span.start] != "i"):
            rest = (it for it in range(span.stop, len(tokens)) if tokens[it].pause or it in joins)
            return tokens[: span.start] + tokens[next(rest, len(tokens)) :]
    return tokens


def places_in(spans: Iterable[range]) -> set[int]:
    return {place for span in spans for place in span}
