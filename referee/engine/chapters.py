"""A large game's verbs in chapters that name their words, so that a line loads only the chapters that it uses."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any

from referee.engine.deferred import Deferred
from referee.engine.verbs import Verb


class Chapter(Deferred[Verb]):
    """`words` are those of the verbs that `load` gives, in their order. None is in scope unless `when` holds."""

    def __init__(
        self, words: Iterable[str], load: Callable[[], Iterable[Verb]], when: Callable[[Any], object] | None = None
    ) -> None:
        super().__init__(load)
        self.words, self.when = tuple(dict.fromkeys(words)), when


class Chapters(Deferred[Verb]):
    """All of a game's verbs."""

    def __init__(self, *chapters: Chapter) -> None:
        super().__init__(lambda: chain(*chapters))
        self.chapters = chapters
        self._by_word: dict[str, list[Chapter]] = {}
        for chapter in chapters:
            for word in chapter.words:
                self._by_word.setdefault(word, []).append(chapter)
        self.words = tuple(self._by_word)

    @classmethod
    def of(cls, verbs: Sequence[Verb]) -> "Chapters":
        """A plain list of verbs is one chapter."""
        return verbs if isinstance(verbs, Chapters) else cls(Chapter((verb.word for verb in verbs), lambda: verbs))

    def named(self, word: str, state: Any) -> list[Verb]:
        chapters = (it for it in self._by_word.get(word, ()) if it.when is None or it.when(state))
        return [verb for chapter in chapters for verb in chapter if verb.word == word]
