"""How players talk: the words of a text, those that say nothing, and those that mean much the same."""

import re
from functools import cache

from msgspec import Struct

from referee.components import read_data
from referee.language.names import fold
from referee.lookup.entries import COMMON


class _Words(Struct):
    filler: str
    alike: list[str]
    symbols: dict[str, str]
    short: dict[str, str]
    about_a_card: str


@cache
def _data() -> _Words:
    return read_data(COMMON, "words", _Words)


@cache
def filler() -> frozenset[str]:
    """Words that say nothing about the subject of a question."""
    return frozenset(_data().filler.split())


@cache
def about_a_card() -> frozenset[str]:
    """Words that ask for what is printed on a card, and describe no situation."""
    return frozenset(_data().about_a_card.split())


@cache
def _alike_groups() -> list[set[str]]:
    return [set(line.split()) for line in _data().alike]


def alikes(word: str) -> set[str]:
    forms = {word, *(word.removesuffix(ending) for ending in ("s", "ed", "d", "ing"))}
    return {other for group in _alike_groups() if forms & group for other in group}


def words_of(text: str) -> list[str]:
    """Without letter case, accents and apostrophes."""
    found = re.findall(r"[^\W_]+", re.sub("['’]", "", text).lower())
    return found if text.isascii() else list(filter(None, map(fold, found)))


def said_in(text: str) -> list[str]:
    """Its words, with short forms such as `thru` and `2nd` spelt out."""
    short = _data().short
    return [part for word in words_of(text) for part in short.get(word, word).split()]


def with_symbols_spelt(text: str) -> str:
    return text.translate({ord(sign): f" {words} " for sign, words in _data().symbols.items()})
