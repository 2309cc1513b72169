"""Finding the entries that answer a question: an exact id or name first, then those that share its words."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache, cached_property
from itertools import pairwise
from math import log

from msgspec import Struct

from referee.language.names import fold
from referee.lookup.entries import COMMON, Entry, read_data
from referee.lookup.index import PHRASINGS, Index

MOST_HITS = 3
MOST_WORDS = 40

# Weights, beside 1 for a typed word anywhere in an entry. docs/rules.md says how they were chosen.
ALIKE = 0.7  # a word that means much the same
PAIR = 0.4  # two words in a row
PHRASING = 0.4  # the entry's one title or way of asking that fits best
PHASE = 1.15  # an entry for the current phase
NAMED = 1.3  # a component that the question names
UNNAMED = 0.85  # a component that it doesn't
MEANING = 1.5  # nearness in meaning, beside 1 for the best match in words
REFEREE = 0.6  # an entry about the program rather than the game

# A question is about something else if the best entry covers little of it, and either many of its words are unknown,
# or one is and the entry's score is low.
MANY_UNKNOWN, LITTLE_COVERED = 0.3, 0.33
LOW_SCORE, HALF_COVERED = 11, 0.5


class _Words(Struct):
    filler: str
    alike: list[str]
    symbols: dict[str, str]


@cache
def _english() -> _Words:
    return read_data(COMMON, "words", _Words)


def _words(text: str) -> list[str]:
    return list(filter(None, map(fold, re.findall(r"[^\W_]+", re.sub("['’]", "", text)))))


class Rulebook:
    def __init__(self, index: Index) -> None:
        self.nearness: Callable[[str], list[float]] | None = None  # by meaning, with the optional extra
        self.index, self.entries = index, index.entries
        self.by_id = {entry.id: entry for entry in self.entries}

    def search(self, question: str, phase: str = "", *, however_far: bool = False) -> list[Entry]:
        """The best entries. None if the question seems to be about something else, unless `however_far`."""
        asked = question.strip(" ?")
        exact = [self.by_id[asked.lower()]] if asked.lower() in self.by_id else []
        exact += self.named(asked)
        scores, matches = self._scores(asked, phase)
        if not scores or (not however_far and self._is_off_topic(matches, *scores.most_common(1)[0])):
            scores = Counter()
        elif self.nearness:
            best, near = max(scores.values()), enumerate(self.nearness(asked))
            scores = Counter({row: scores[row] / best + MEANING * nearness for row, nearness in near})
        ranked = [self.entries[row] for row, _ in scores.most_common(MOST_HITS)]
        return list(dict.fromkeys(exact + ranked))[:MOST_HITS]

    def named(self, name: str) -> list[Entry]:
        """The entries with exactly this title or id, give or take case and punctuation."""
        return self._by_name.get(_bare(name), [])

    @cached_property
    def _by_name(self) -> dict[str, list[Entry]]:
        found: dict[str, list[Entry]] = {}
        for name, entry in [*((it.title, it) for it in self.entries), *((it.id, it) for it in self.entries)]:
            found.setdefault(_bare(name), []).append(entry)
        return found

    def _scores(self, question: str, phase: str) -> tuple[Counter[int], list[dict[int, float]]]:
        """The scores by each entry's place in `entries`, and the entries that match each word."""
        filler = set(_english().filler.split())
        if not question.isupper():  # in capitals, a filler word is an abbreviation
            filler -= {word.lower() for word in re.findall(r"\b[A-Z]{2,}\b", question)}
        spelt_out = question.translate({ord(sign): f" {words} " for sign, words in _english().symbols.items()})
        words = [word if word in filler else self._corrected(word) for word in _words(spelt_out)[:MOST_WORDS]]
        subject = [word for word in dict.fromkeys(words) if word not in filler]
        scores: Counter[int] = Counter()
        phrasings: Counter[int] = Counter()
        matches = [_with_alikes(word, self.index.in_wholes) for word in subject]
        for word, found in zip(subject, matches, strict=True):
            scores.update(found)
            phrasings.update(_with_alikes(word, self.index.in_phrasings))
        for pair in {" ".join(pair) for pair in pairwise(words) if not filler.issuperset(pair)}:
            scores.update({row: PAIR * score for row, score in self.index.in_wholes(pair).items()})
        best = {row // PHRASINGS: score for row, score in reversed(phrasings.most_common())}
        scores.update({row: PHRASING * score for row, score in best.items()})
        biased = {row: score * _bias(self.entries[row], words, phase) for row, score in scores.items()}
        return Counter(biased), matches

    def _is_off_topic(self, matches: list[dict[int, float]], best: int, score: float) -> bool:
        """The fewer entries a word matches, the more it counts."""
        weights = [log(1 + len(self.entries) / (len(found) + 0.5)) for found in matches]
        covered = sum(weight for weight, found in zip(weights, matches, strict=True) if best in found) / sum(weights)
        unknown = matches.count({}) / len(matches)
        return (unknown >= MANY_UNKNOWN and covered < LITTLE_COVERED) or (
            unknown > 0 and score < LOW_SCORE and covered < HALF_COVERED
        )

    def _corrected(self, word: str) -> str:
        """An unknown word as the rulebook's word one slip away, or two for a long one."""
        if len(word) < 5 or _with_alikes(word, self.index.in_wholes):
            return word
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extractOne

        candidates = [known for known in self.index.vocabulary if known[0] == word[0]]
        found = extractOne(word, candidates, scorer=OSA.distance, score_cutoff=1 if len(word) < 8 else 2)
        return found[0] if found else word


def _bare(name: str) -> str:
    """Every entry's names pass through here on each cold look-up, so plain ones take a short cut."""
    letters = filter(str.isalnum, name.lower()) if name.isascii() else _words(name)
    return "".join(letters).removeprefix("the")


@cache
def _alike_groups() -> list[set[str]]:
    return [set(line.split()) for line in _english().alike]


def _with_alikes(word: str, look: Callable[[str], dict[int, float]]) -> dict[int, float]:
    """Each row's score for the word, or for the best of those like it."""
    forms = {word, word.removesuffix("s"), word.removesuffix("ed"), word.removesuffix("d"), word.removesuffix("ing")}
    found = look(word)
    for other in {other for group in _alike_groups() if forms & group for other in group}:
        for row, score in look(other).items():
            found[row] = max(found.get(row, 0), ALIKE * score)
    return found


def _bias(entry: Entry, words: list[str], phase: str) -> float:
    bias = PHASE if phase in entry.phases else 1.0
    if entry.kind == "component":
        title = [word for word in entry.title.lower().replace("-", " ").split() if word != "the"]
        named = sum(word in words or f"{word}s" in words for word in title) / len(title)
        return bias * (UNNAMED + (NAMED - UNNAMED) * named)
    return bias * (REFEREE if entry.kind == "referee" else 1)
