"""The English that every game's table talk shares, from the common rulebook."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

import Stemmer
from msgspec import Struct

from referee.components import read_data
from referee.language.names import fold
from referee.lookup.entries import COMMON

Stems = tuple[str, ...]
_ENDS_IN_ER = re.compile(r"(.+er)(?:s|r?ed|r?ing)?")


class Grammar(Struct, frozen=True, forbid_unknown_fields=True):
    """The words that rules of grammar turn on, which english.toml explains."""

    articles: frozenset[str]
    indefinite: frozenset[str]
    ending_a_count: frozenset[str]
    inside_a_name: frozenset[str]
    locating: frozenset[str]
    addressing: frozenset[str]
    turns: frozenset[str]
    sparing_the_speaker: frozenset[str]
    decimal_points: frozenset[str]
    never_owners: frozenset[str]
    contractions: dict[str, str]


class Questions(Struct, frozen=True, forbid_unknown_fields=True):
    """The words of questions, which english.toml explains."""

    light: str
    remarks: list[str]
    openers: list[str]
    oneself: list[str]
    others: list[str]
    present: list[str]
    holding: list[str]
    of_rules: list[str]
    most: list[str]
    least: list[str]
    for_a_count: list[str]
    able: list[str]
    for_options: list[str]
    kinds_of_thing: list[str]
    for_leave: list[str]
    allowed: list[str]
    affording: list[str]
    for_a_price: list[str]
    conditions: list[str]
    supposing: list[str]
    hedges: list[str]


class English(Struct, frozen=True, forbid_unknown_fields=True):
    """english.toml says what each list is."""

    small: str
    rising: str
    falling: str
    light: str
    remarks: list[str]
    speech: str
    reasons: list[str]
    results: list[str]
    opinions: list[str]
    doubts: list[str]
    negations: list[str]
    asking: list[str]
    pauses: list[str]
    stops: list[str]
    everyone: list[str]
    together: list[str]
    everything: list[str]
    excepting: list[str]
    pronouns: list[str]
    speaking: list[str]
    vague_counts: list[str]
    ones: list[str]
    grammar: Grammar
    questions: Questions
    repeats: dict[str, int]
    numbers: dict[str, int]
    spelt: dict[str, str]
    plain: dict[str, str]


@cache
def english() -> English:
    return read_data(COMMON, "english", English)


@lru_cache(maxsize=16384)
def stem(word: str) -> str:
    """What `buys`, `buying` and `Bought` have in common. A number word gives its digits."""
    folded, data = fold(word), english()
    if folded in data.numbers:
        return str(data.numbers[folded])
    if kept := _ENDS_IN_ER.fullmatch(folded):  # a destroyer is no way to say "destroy"
        return kept[1]
    stemmer = Stemmer.Stemmer("english", 0)  # threads can't share one
    root: str = stemmer.stemWord(data.plain.get(folded, folded))
    return root


@lru_cache(maxsize=16384)
def stems(phrase: str) -> Stems:
    return tuple(filter(None, map(stem, phrase.replace("-", " ").replace("=", " ").replace(",", " ").split())))


class Phrases:
    """Phrases to look for among a sentence's stems."""

    def __init__(self, phrases: Iterable[str] = ()) -> None:
        self._by_first: dict[str, list[Stems]] = {}
        for found in dict.fromkeys(filter(None, map(stems, phrases))):
            self._by_first.setdefault(found[0], []).append(found)

    def spans(self, sentence: Stems) -> list[range]:
        """Where each of them stands."""
        return [
            range(start, start + len(phrase))
            for start, first in enumerate(sentence)
            for phrase in self._by_first.get(first, ())
            if sentence[start : start + len(phrase)] == phrase
        ]
