"""A close look at the entries that share most words with a question: is it put the way that people ask for them?"""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from heapq import nlargest
from itertools import chain, pairwise
from math import hypot, log, sqrt

from msgspec import Struct

ALIKE = 0.6  # what a word counts for, if only one that means much the same is there
FILLER = 0.15  # what a filler word weighs
CHANCE = 0.3  # the share of a question's words that we expect to have nothing to do with its entry
SMOOTHING = 30  # words added to each entry's count, so that a short one doesn't win by a single word
NEAREST_WORDINGS = 3


class Usage(Struct, frozen=True):
    """A stem's `rarity` among the entries, and its `share` of all the rulebook's words."""

    rarity: float
    share: float


class Profile(Struct, array_like=True):
    """An entry in stems. `wordings` are its title and ways of asking, and `lengths` theirs as vectors of rarities."""

    wordings: list[list[str]]
    lengths: list[float]
    sentences: list[list[str]]


class Word(Struct, frozen=True):
    """Of a question."""

    stem: str
    alikes: frozenset[str]
    usage: Usage
    is_filler: bool

    def found_in(self, stems: Container[str]) -> float:
        if self.stem in stems:
            return 1
        return ALIKE if self.alikes and any(map(stems.__contains__, self.alikes)) else 0

    def share_of(self, stems: Counter[str], total: int) -> float:
        return (stems[self.stem] + ALIKE / 2 * sum(stems[other] for other in self.alikes)) / (total + SMOOTHING)


class Closeness(Struct, frozen=True):
    """How an entry fits a question. Higher is closer."""

    subject: float  # how much likelier the question's subject words are from this entry than from any
    manner: float  # the same for its filler words, as in `can i` and `what does`
    wording: float  # the cosine with its nearest ways of asking
    pairs: float  # the share of neighbouring words that are so in a way of asking
    sentence: float  # the share of the question that its title and one sentence cover
    length: float  # BM25 is hard on long entries, which answer more
    verbatim: bool  # it is one of its ways of asking, word for word


def usages(entries: Sequence[tuple[list[list[str]], list[list[str]]]], filler: Container[str]) -> dict[str, Usage]:
    """Each stem's, from each entry's wordings and sentences."""
    asked = Counter(stem for wordings, _ in entries for wording in wordings for stem in wording)
    written = Counter(stem for _, sentences in entries for sentence in sentences for stem in sentence)
    holders = Counter(stem for wordings, sentences in entries for stem in set(chain(*wordings, *sentences)))
    all_asked, all_written = asked.total(), written.total()
    return {
        stem: Usage(
            rarity(count, len(entries)) * (FILLER if stem in filler else 1),
            (asked[stem] + 0.5) / all_asked / 2 + (written[stem] + 0.5) / all_written / 2,
        )
        for stem, count in holders.items()
    }


def rarity(holders: int, entries: int) -> float:
    return log(1 + entries / (holders + 0.5))


def profile(wordings: list[list[str]], sentences: list[list[str]], usage: Mapping[str, Usage]) -> Profile:
    return Profile(wordings, [hypot(*(usage[stem].rarity for stem in set(it))) or 1 for it in wordings], sentences)


def closeness(question: Sequence[Word], entry: Profile) -> Closeness:
    words = list(dict.fromkeys(question))
    asked, written = Counter(chain(*entry.wordings)), Counter(chain(*entry.sentences))
    all_asked, all_written = asked.total(), written.total()
    likelier = {
        word: log(
            CHANCE
            + (1 - CHANCE)
            * (word.share_of(asked, all_asked) + word.share_of(written, all_written))
            / 2
            / word.usage.share
        )
        for word in words
    }
    subject = [likelier[word] for word in words if not word.is_filler]
    present = [word for word in words if word.found_in(asked) or word.found_in(written)]
    cosines = _cosines([word for word in present if word.found_in(asked)], entry)
    covered = (
        sum(word.usage.rarity * word.found_in(entry.wordings[0] + sentence) for word in present)
        for sentence in entry.sentences
    )
    rarities = [word.usage.rarity for word in words]
    return Closeness(
        subject=sum(subject) / sqrt(len(subject) or 1),
        manner=sum(likelier[word] for word in words if word.is_filler),
        wording=sum(nlargest(NEAREST_WORDINGS, cosines)) / NEAREST_WORDINGS / hypot(*rarities),
        pairs=_shared_pairs(question, entry),
        sentence=max(covered, default=0) / sum(rarities),
        length=log(1 + all_written),
        verbatim=[word.stem for word in question] in entry.wordings,
    )


def _cosines(words: Sequence[Word], entry: Profile) -> list[float]:
    """With each wording, times the question's length. A look-up spends most time here, so `found_in` is spelt out."""
    products = [0.0] * len(entry.wordings)
    for word in words:
        stem, lacks_alikes, weight = word.stem, word.alikes.isdisjoint, word.usage.rarity**2
        for place, wording in enumerate(entry.wordings):
            if stem in wording:
                products[place] += weight
            elif not lacks_alikes(wording):
                products[place] += ALIKE * weight
    return [product / length for product, length in zip(products, entry.lengths, strict=True)]


def _shared_pairs(question: Sequence[Word], entry: Profile) -> float:
    known = {pair for wording in entry.wordings for pair in pairwise(wording)}
    weights = {(one.stem, other.stem): one.usage.rarity + other.usage.rarity for one, other in pairwise(question)}
    return sum(weight for pair, weight in weights.items() if pair in known) / (1 + sum(weights.values()))
