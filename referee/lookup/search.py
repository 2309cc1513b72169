"""Finding the entries that answer a question: an exact id or name first, then SQLite's full-text ranking."""

import re
import sqlite3
from collections.abc import Sequence
from functools import cached_property

from referee.language.names import fold
from referee.lookup.entries import Entry

MOST_HITS = 3
MOST_WORDS = 40
PHASE_BONUS = 1.2
REFEREE_MALUS = 0.6  # a question is about the game more often than about the program
_FILLER_WORDS = (
    "a about an and any are at be can could did do does for get got how i if in is it its just many me much my of on "
    "or our s should so t that the their them then there they this to us was we what whats when where which who why "
    "will with would you your"
)
FILLER = frozenset(_FILLER_WORDS.split())


def _words(text: str) -> list[str]:
    return [fold(word) for word in re.findall(r"[^\W_]+", text)]


class Rulebook:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self.by_id = {entry.id: entry for entry in entries}

    def search(self, question: str, phase: str = "") -> list[Entry]:
        """The best entries, or none if the question seems to be about something else."""
        asked = question.strip(" ?")
        exact = [self.by_id[asked.lower()]] if asked.lower() in self.by_id else []
        exact += [entry for entry in self.entries if fold(entry.title) == fold(asked)]
        exact += [entry for entry in self.entries if fold(entry.id) == fold(asked)]
        return list(dict.fromkeys(exact + self._ranked(asked, phase)))[:MOST_HITS]

    def _ranked(self, question: str, phase: str) -> list[Entry]:
        words = [word for word in dict.fromkeys(_words(question)) if word and word not in FILLER][:MOST_WORDS]
        known = [found for word in words if (found := word if self._scores([word]) else self._corrected(word))]
        if 2 * len(known) <= len(words):
            return []
        scores = self._scores(known)
        for entry in scores:
            scores[entry] *= PHASE_BONUS if phase in entry.phases else REFEREE_MALUS if entry.kind == "referee" else 1
        return sorted(scores, key=lambda entry: -scores[entry])

    def _scores(self, words: list[str]) -> dict[Entry, float]:
        query = " OR ".join(f'"{word}"' for word in words)
        rows = self._index.execute("SELECT rowid, -bm25(entries, 4, 3, 1) FROM entries(?)", [query])
        return {self.entries[row]: score for row, score in rows}

    def _corrected(self, word: str) -> str | None:
        """The rulebook's word one slip away, or two for a long word."""
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extractOne

        slips = 0 if len(word) < 5 else 1 if len(word) < 9 else 2
        found = extractOne(word, self._vocabulary, scorer=OSA.distance, score_cutoff=slips)
        return found[0] if found else None

    @cached_property
    def _rows(self) -> list[tuple[int, str, str, str]]:
        return [(row, entry.title, " ".join(entry.asks), entry.text) for row, entry in enumerate(self.entries)]

    @cached_property
    def _vocabulary(self) -> list[str]:
        return sorted(set(re.findall(r"[^\W_]+", " ".join(" ".join(row[1:]) for row in self._rows).lower())))

    @cached_property
    def _index(self) -> sqlite3.Connection:
        index = sqlite3.connect(":memory:", check_same_thread=False)
        index.execute("CREATE VIRTUAL TABLE entries USING fts5(title, asks, text, tokenize='porter unicode61')")
        index.executemany("INSERT INTO entries(rowid, title, asks, text) VALUES (?, ?, ?, ?)", self._rows)
        return index
