"""Finding the entries that answer a question: an exact id or name first, then those that share its words."""

import re
from collections import ChainMap, Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from itertools import islice, pairwise
from math import log

from msgspec import Struct
from msgspec.structs import asdict

from referee.lookup.annex import Annex
from referee.lookup.closeness import Word, closeness, rarity
from referee.lookup.english import alikes, filler, said_in, with_symbols_spelt, words_of
from referee.lookup.entries import RuleEntry
from referee.lookup.index import PHRASINGS, Index
from referee.lookup.spelling import mended, neighbours, rejoined
from referee.lookup.variants import Scope, Variant

MOST_HITS = 3
MOST_WORDS = 40
MOST_GUESSES = 5
LONGLIST, SHORTLIST, SHORTER_LIST = 60, 15, 8  # the last among only some entries
REMEMBERED = 200  # words, as one question is read several times

# For the shortlist, beside 1 for a typed word anywhere in an entry.
ALIKE = 0.7  # a word that means much the same
PAIR = 0.4  # two words in a row
PHRASING = 0.7  # the entry's one title or way of asking that fits best
PHASE = 1.15  # an entry for the current phase
NAMED = 1.3  # a component that the question names
UNNAMED = 0.85  # a component that it doesn't
REFEREE = 0.6  # an entry about the program rather than the game

# A component is asked for by half its name, or by what it does.
HALF = 0.5
WHICH_ONE = re.compile(r"\b(which|that|any|list)\b|^(what|whats) (?!is|are|do|does|if|happens|the|a|can|about)")

# What each sign weighs in ranking the shortlist, and in judging whether a question is about this game at all.
# tests/benchmarks/fit_look_up.py fits both.
RANKING = {"score": 4.1, "subject": 0.7, "manner": 0.5, "wording": 2.5, "pairs": 1.4, "sentence": 2.1, "length": 1.2}
RANKING |= {"component": 1.3, "unasked": -1.0, "meaning": 3.9}
ON_TOPIC = {"always": -2.0, "unknown": -4.6, "mended": -3.0, "covered": 4.4, "wording": 2.9, "pairs": 4.0}
SURE_ENOUGH = 0.5  # in log odds. A question below it still gets the nearest titles
FEW_WORDS, SURE_OF_A_GUESS = 3, 3.0  # for a guessed word among so few that are no filler

Signs = dict[str, float]


class Shortlist(Struct):
    """The signs of each entry on it, by its place in the rulebook, and those of the question as a whole."""

    entries: dict[int, Signs] = {}
    topic: Signs = {}

    @property
    def is_on_topic(self) -> bool:
        return weighed(self.topic, ON_TOPIC) >= SURE_ENOUGH

    def rank(self, row: int) -> float:
        return weighed(self.entries[row], RANKING)


def weighed(signs: Signs, weights: Mapping[str, float]) -> float:
    return sum(weight * signs.get(name, 0) for name, weight in weights.items())


class Rulebook:
    def __init__(self, index: Index, annex: Annex | None = None, variants: dict[str, Variant] | None = None) -> None:
        self.nearness: Callable[[str], list[float]] | None = None  # by meaning, with the optional extra
        self.trouble = ""  # why it no longer does
        self.index, self.entries = index, index.entries
        self.annex, self.variants = annex or Annex(), variants or {}
        self._holders = lru_cache(REMEMBERED)(partial(_with_alikes, look=index.in_wholes))
        self._askers = lru_cache(REMEMBERED)(partial(_with_alikes, look=index.in_phrasings))
        self._mended = lru_cache(REMEMBERED)(self._mend)
        self.by_id: Mapping[str, RuleEntry] = ChainMap({it.id: it for it in self.entries}, self.annex)  # type: ignore[arg-type]

    def search(
        self,
        question: str,
        phase: str = "",
        *,
        however_far: bool = False,
        in_use: Collection[str] = (),
        most: int = MOST_HITS,
    ) -> list[RuleEntry]:
        """The best entries. None if the question seems to be about something else, unless `however_far`.

        Those of a variant that is neither `in_use` nor named come after the base game's.
        """
        asked = question.strip(" ?")
        exact = [self.by_id[asked.lower()]] if asked.lower() in self.by_id else []
        exact += self.named(asked)
        found, words = self.shortlist(asked, phase), self.words_in(asked)
        rows = sorted(found.entries, key=lambda row: (found.entries[row]["verbatim"], found.rank(row)), reverse=True)
        ranked = [self.entries[row] for row in rows] if found.is_on_topic or however_far else []
        if not ranked and (card := self.component([word for word in words if word not in filler()])):
            ranked = [card]
        if titled := self.annex.titled(asked):  # second, if the game's own rules use the word
            ranked.insert(1 if asked.lower() in self.index.vocabulary else 0, *titled)
        annexed = self.annex.named_in(words_of(asked)[:MOST_WORDS]) or self.annex.named_in(words)
        scope = Scope(self.variants, in_use, words)
        ranked = sorted(annexed + ranked, key=lambda it: scope.leaves_out(it) and _share_named(it, words) < 1)
        return list(dict.fromkeys(exact + ranked))[:most]

    def named(self, name: str) -> list[RuleEntry]:
        return self.index.named(name)

    def is_name_of_entry(self, question: str) -> bool:
        asked = question.strip(" ?")
        return asked.lower() in self.by_id or bool(self.named(asked))

    def component(self, words: Sequence[str]) -> RuleEntry | None:
        """The card, unit or the like that has these words as its name."""
        name = " ".join(words)
        found = [*self.named(name), *self.named(name.removesuffix("s")), self.annex.called(words)]
        return next((it for it in found if it and it.kind == "component"), None)

    def words_in(self, question: str) -> list[str]:
        """With short forms spelt out and slips mended."""
        typed = rejoined(said_in(with_symbols_spelt(question))[:MOST_WORDS], self._is_compound)
        return [part for word in typed for part in self._mended(word)]

    def without_names(self, question: str, players: Collection[str]) -> str:
        """With `someone` for each player's name that is no word of the game's."""
        names = {name + ending for player in players for name in words_of(player) for ending in ("", "s")}

        def reworded(word: re.Match[str]) -> str:
            plain = "".join(words_of(word[0]))
            return "someone" if plain in names and plain not in self._vocabulary else word[0]

        return re.sub(r"[\w'’]+", reworded, question) if names else question

    def reread(self, question: str) -> str:
        """The question with its one unknown word taken for a slip, if it is then plainly about this game."""
        words, matches = self._read(question)
        unknown = [word for word, found in matches.items() if not found]
        if len(unknown) != 1:
            return ""
        at = words.index(unknown[0])
        guesses = [it for it in sorted(neighbours(words[at], self._vocabulary)) if self._fits_in(it, words, at)]
        likeliest = sorted(guesses, key=self._commonness, reverse=True)[:MOST_GUESSES]
        readings = [" ".join(it if word == words[at] else word for word in words) for it in likeliest]
        sureness = {reading: weighed(self.shortlist(reading).topic, ON_TOPIC) for reading in readings}
        least = SURE_ENOUGH if len(matches) > FEW_WORDS else SURE_OF_A_GUESS
        return max((it for it in readings if sureness[it] >= least), key=sureness.__getitem__, default="")

    def shortlist(self, question: str, phase: str = "", only: Callable[[RuleEntry], bool] | None = None) -> Shortlist:
        words, matches = self._read(question)
        every = self._scores(words, matches).most_common()
        likely = islice(((row, score) for row, score in every if not only or only(self.entries[row])), LONGLIST)
        biased = Counter({row: score * _bias(self.entries[row], words, phase) for row, score in likely})
        scores = dict(biased.most_common(SHORTER_LIST if only else SHORTLIST))
        if not scores:
            return Shortlist()
        best, stemmed = next(iter(scores)), self._stemmed(words, matches)
        nearness = self.nearness(question) if self.nearness else None
        entries = {row: asdict(closeness(stemmed, self.index.profile(row))) for row in scores}
        is_a_search = bool(WHICH_ONE.search(" ".join(words)))
        for row, signs in entries.items():
            signs["score"] = log(scores[row] / scores[best])
            entry = self.entries[row]
            signs["component"] = entry.kind == "component"
            signs["unasked"] = entry.kind == "component" and not (is_a_search or _share_named(entry, words) >= HALF)
            signs["meaning"] = nearness[row] if nearness else 0
        rarities = {word: rarity(len(found), len(self.entries)) for word, found in matches.items()}
        topic = {
            "always": 1,
            "unknown": sum(not found for found in matches.values()) / len(matches),
            "mended": len(set(words) - set(said_in(with_symbols_spelt(question)))) / len(matches),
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
        words = self.words_in(question)
        empty |= {word for word in words if len(word) == 1 and word.isalpha() and not self._holders(word)}
        return words, {word: self._holders(word) for word in words if word not in empty}

    def _scores(self, words: list[str], matches: Mapping[str, dict[int, float]]) -> Counter[int]:
        """By each entry's place."""
        scores: Counter[int] = Counter()
        phrasings: Counter[int] = Counter()
        for word, found in matches.items():
            scores.update(found)
            phrasings.update(self._askers(word))
        for pair in {" ".join(pair) for pair in pairwise(words) if not matches.keys().isdisjoint(pair)}:
            scores.update({row: PAIR * score for row, score in self.index.in_wholes(pair).items()})
        best = {row // PHRASINGS: score for row, score in reversed(phrasings.most_common())}
        scores.update({row: PHRASING * score for row, score in best.items()})
        return scores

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

    @cached_property
    def _vocabulary(self) -> frozenset[str]:
        return filler().union(self.index.vocabulary)

    def _mend(self, word: str) -> list[str]:
        is_known = word in filler() or self._holders(word) or self.annex.called([word])
        return [word] if is_known else mended(word, self._vocabulary, self._commonness)

    def _fits_in(self, guess: str, words: list[str], at: int) -> bool:
        """Whether the rulebook has it next to its neighbours: both for a filler word, and one for any other."""
        around = [*words[max(at - 1, 0) : at], guess, *words[at + 1 : at + 2]]
        known = (self.index.in_wholes(" ".join(pair)) for pair in pairwise(around))
        return all(known) if guess in filler() else any(known)

    def _commonness(self, word: str) -> float:
        return len(self.entries) if word in filler() else len(self.index.in_wholes(word))

    def _is_compound(self, first: str, second: str) -> bool:
        """Whether the rulebook writes them as one word, and never as two."""
        if {first, second} & filler():
            return False
        return bool(self.index.in_wholes(first + second)) and not self.index.in_wholes(f"{first} {second}")


def _with_alikes(word: str, look: Callable[[str], dict[int, float]]) -> dict[int, float]:
    """Each row's score for the word, or for the best of those like it."""
    found = look(word)
    for other in alikes(word):
        for row, score in look(other).items():
            found[row] = max(found.get(row, 0), ALIKE * score)
    return found


def _share_named(entry: RuleEntry, words: list[str]) -> float:
    """How much of its title is among the words."""
    title = [word for word in words_of(entry.title.partition("(")[0]) if word != "the"]
    return sum(word in words or f"{word}s" in words for word in title) / (len(title) or 1)


def _bias(entry: RuleEntry, words: list[str], phase: str) -> float:
    bias = PHASE if phase in entry.phases else 1.0
    if entry.kind == "component":
        return bias * (UNNAMED + (NAMED - UNNAMED) * _share_named(entry, words))
    return bias * (REFEREE if entry.kind == "referee" else 1)
