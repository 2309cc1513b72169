"""Finding the entries that answer a question: an exact id or name first, then those that share its words."""

import re
from collections import ChainMap, Counter
from collections.abc import Callable, Mapping
from functools import cached_property
from itertools import pairwise
from math import log

from msgspec import Struct
from msgspec.structs import asdict

from referee.lookup.annex import Annex
from referee.lookup.closeness import Word, closeness, rarity
from referee.lookup.english import alikes, filler, with_symbols_spelt, words_of
from referee.lookup.entries import RuleEntry
from referee.lookup.index import PHRASINGS, Index

MOST_HITS = 3
MOST_WORDS = 40
SHORTLIST = 15

# For the shortlist, beside 1 for a typed word anywhere in an entry.
ALIKE = 0.7  # a word that means much the same
PAIR = 0.4  # two words in a row
PHRASING = 0.7  # the entry's one title or way of asking that fits best
PHASE = 1.15  # an entry for the current phase
NAMED = 1.3  # a component that the question names
UNNAMED = 0.85  # a component that it doesn't
REFEREE = 0.6  # an entry about the program rather than the game

# What each sign weighs in ranking the shortlist, and in judging whether a question is about this game at all.
# tests/benchmarks/fit_look_up.py fits both.
RANKING = {"score": 4.1, "subject": 0.7, "manner": 0.5, "wording": 2.5, "pairs": 1.4, "sentence": 2.1, "length": 1.2}
RANKING |= {"component": 1.3, "meaning": 3.9}
ON_TOPIC = {"always": -2.0, "unknown": -4.6, "covered": 4.4, "wording": 2.9, "pairs": 4.0}
SURE_ENOUGH = 0.5  # in log odds. A question below it still gets the nearest titles

Signs = dict[str, float]


class Shortlist(Struct):
    """The signs of each entry on it, by its place in the rulebook, and those of the question as a whole."""

    entries: dict[int, Signs] = {}
    topic: Signs = {}


def weighed(signs: Signs, weights: Mapping[str, float]) -> float:
    return sum(weight * signs.get(name, 0) for name, weight in weights.items())


class Rulebook:
    def __init__(self, index: Index, annex: Annex | None = None) -> None:
        self.nearness: Callable[[str], list[float]] | None = None  # by meaning, with the optional extra
        self.trouble = ""  # why it no longer does
        self.index, self.entries = index, index.entries
        self.annex = annex or Annex()
        self.by_id: Mapping[str, RuleEntry] = ChainMap({it.id: it for it in self.entries}, self.annex)  # type: ignore[arg-type]

    def search(self, question: str, phase: str = "", *, however_far: bool = False) -> list[RuleEntry]:
        """The best entries. None if the question seems to be about something else, unless `however_far`."""
        asked = question.strip(" ?")
        exact = [self.by_id[asked.lower()]] if asked.lower() in self.by_id else []
        exact += self.named(asked) + self.annex.named_in(words_of(asked)[:MOST_WORDS])
        found = self.shortlist(asked, phase)
        rank = {row: (signs["verbatim"], weighed(signs, RANKING)) for row, signs in found.entries.items()}
        ranked = sorted(rank, key=rank.__getitem__, reverse=True)
        if weighed(found.topic, ON_TOPIC) < SURE_ENOUGH and not however_far:
            ranked = []
        return list(dict.fromkeys(exact + [self.entries[row] for row in ranked]))[:MOST_HITS]

    def named(self, name: str) -> list[RuleEntry]:
        """The entries with exactly this title or id, give or take case and punctuation."""
        return self._by_name.get(_bare(name), [])

    @cached_property
    def _by_name(self) -> dict[str, list[RuleEntry]]:
        found: dict[str, list[RuleEntry]] = {}
        for name, entry in [*((it.title, it) for it in self.entries), *((it.id, it) for it in self.entries)]:
            found.setdefault(_bare(name), []).append(entry)
        return found

    def shortlist(self, question: str, phase: str = "") -> Shortlist:
        words, matches = self._read(question)
        scores = dict(self._scores(words, matches, phase).most_common(SHORTLIST))
        if not scores:
            return Shortlist()
        best, stemmed = next(iter(scores)), self._stemmed(words, matches)
        nearness = self.nearness(question) if self.nearness else None
        entries = {row: asdict(closeness(stemmed, self.index.profile(row))) for row in scores}
        for row, signs in entries.items():
            signs["score"] = log(scores[row] / scores[best])
            signs["component"] = self.entries[row].kind == "component"
            signs["meaning"] = nearness[row] if nearness else 0
        rarities = {word: rarity(len(found), len(self.entries)) for word, found in matches.items()}
        topic = {
            "always": 1,
            "unknown": sum(not found for found in matches.values()) / len(matches),
            "covered": sum(rarities[word] for word in matches if best in matches[word]) / sum(rarities.values()),
            "wording": max(signs["wording"] for signs in entries.values()),
            "pairs": max(signs["pairs"] for signs in entries.values()),
        }
        return Shortlist(entries, topic)

    def _read(self, question: str) -> tuple[list[str], dict[str, dict[int, float]]]:
        """Its words with slips mended, and for each that is no filler, the score of the entries that hold it."""
        empty = filler()
        if not question.isupper():  # in capitals, a filler word is an abbreviation
            empty -= {word.lower() for word in re.findall(r"\b[A-Z]{2,}\b", question)}
        typed = words_of(with_symbols_spelt(question))[:MOST_WORDS]
        words = [word if word in empty else self._corrected(word) for word in typed]
        return words, {word: _with_alikes(word, self.index.in_wholes) for word in words if word not in empty}

    def _scores(self, words: list[str], matches: Mapping[str, dict[int, float]], phase: str) -> Counter[int]:
        """By each entry's place."""
        scores: Counter[int] = Counter()
        phrasings: Counter[int] = Counter()
        for word, found in matches.items():
            scores.update(found)
            phrasings.update(_with_alikes(word, self.index.in_phrasings))
        for pair in {" ".join(pair) for pair in pairwise(words) if not matches.keys().isdisjoint(pair)}:
            scores.update({row: PAIR * score for row, score in self.index.in_wholes(pair).items()})
        best = {row // PHRASINGS: score for row, score in reversed(phrasings.most_common())}
        scores.update({row: PHRASING * score for row, score in best.items()})
        return Counter({row: score * _bias(self.entries[row], words, phase) for row, score in scores.items()})

    def _stemmed(self, words: list[str], subject: Mapping[str, object]) -> list[Word]:
        like = {word: alikes(word) for word in words}
        stems = self.index.stems(set(words).union(*like.values()))
        return [
            Word(
                stems[word],
                frozenset(stems[other] for other in like[word]) - {stems[word]},
                self.index.usage(stems[word]),
                word not in subject,
            )
            for word in words
        ]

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
    letters = filter(str.isalnum, name.lower()) if name.isascii() else words_of(name)
    return "".join(letters).removeprefix("the")


def _with_alikes(word: str, look: Callable[[str], dict[int, float]]) -> dict[int, float]:
    """Each row's score for the word, or for the best of those like it."""
    found = look(word)
    for other in alikes(word):
        for row, score in look(other).items():
            found[row] = max(found.get(row, 0), ALIKE * score)
    return found


def _bias(entry: RuleEntry, words: list[str], phase: str) -> float:
    bias = PHASE if phase in entry.phases else 1.0
    if entry.kind == "component":
        title = [word for word in words_of(entry.title.partition("(")[0]) if word != "the"]
        named = sum(word in words or f"{word}s" in words for word in title) / (len(title) or 1)
        return bias * (UNNAMED + (NAMED - UNNAMED) * named)
    return bias * (REFEREE if entry.kind == "referee" else 1)
