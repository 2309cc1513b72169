"""The words that mark a sentence as a mending, and whom it is about."""

from collections.abc import Iterable
from functools import lru_cache

from referee.interpreter.draft import Draft
from referee.language.names import fold
from referee.talk.sentence import Sentence, places_in
from referee.talk.tokens import tokens_of


class Cues:
    """Words are known by their place in the sentence."""

    def __init__(self, draft: Draft, sentence: Sentence) -> None:
        self.draft, self.sentence = draft, sentence
        self.words = tuple(fold(token.text) for token in sentence.tokens)
        self.names = {span: name for name in draft.state.names for span in self._as_spelt([name])}

    def spans(self, kind: str) -> list[range]:
        """Where the phrases of that kind stand, the longest first. They count only as spelt, since tense matters."""
        return sorted(self._as_spelt(self.sentence.wordings.mending.get(kind, ())), key=len, reverse=True)

    def _as_spelt(self, phrases: Iterable[str]) -> list[range]:
        present = (it for it in map(_words_of, phrases) if it and it[0] in self.words)
        return [
            range(start, start + len(phrase))
            for phrase in present
            for start in range(len(self.words))
            if self.words[start : start + len(phrase)] == phrase
        ]

    def places(self, kind: str) -> set[int]:
        return places_in(self.spans(kind))

    def content(self, start: int, stop: int, *taken: Iterable[int]) -> list[int]:
        """The words there that matter, less those that are `taken` and any apology."""
        used = self.places("apologies").union(*taken)
        return [place for place in self.sentence.content(start, stop) if place not in used]

    def subject(self, stop: int) -> tuple[str | None, range]:
        """The player who is named before that place, and where."""
        before = [(name, span) for span, name in self.names.items() if span.stop <= stop]
        return max(before, key=lambda found: len(found[1]), default=(None, range(0)))

    def of_verb(self, verb: str) -> set[int]:
        """The words that say that verb."""
        return places_in(self.sentence.spans(self.sentence.wordings.of_verb(verb)))

    def text(self, places: Iterable[int]) -> str:
        """With numbers as digits."""
        tokens = (self.sentence.tokens[place] for place in places)
        return " ".join(token.text if token.number is None else str(token.number) for token in tokens)


@lru_cache(maxsize=1024)
def _words_of(phrase: str) -> tuple[str, ...]:
    return tuple(fold(token.text) for token in tokens_of(phrase))
