"""Mending a question's slips: the words that a rulebook knows, for those that it doesn't."""

from collections.abc import Callable, Iterable, Iterator
from string import ascii_lowercase

SHORTEST, ANY_SLIP_FROM, TWO_SLIPS_FROM, LONGEST = 4, 5, 8, 24
SHORTEST_PART = 3


def mended(word: str, known: frozenset[str], commonness: Callable[[str], float]) -> list[str]:
    """The commonest known word a slip away, or the two that were run together, or one two slips from a long word.

    `commonness` is that of a word or a phrase.
    """
    if not (word.isalpha() and SHORTEST <= len(word) <= LONGEST):
        return [word]
    for slips in (_likely_slips, _other_slips):
        if found := known.intersection(slips(word)):
            return [max(sorted(found), key=commonness)]
    for cut in range(SHORTEST_PART, len(word) - SHORTEST_PART + 1):
        if word[:cut] in known and word[cut:] in known and commonness(f"{word[:cut]} {word[cut:]}"):
            return [word[:cut], word[cut:]]
    return [_two_slips_away(word, known) if len(word) >= TWO_SLIPS_FROM else word]


def neighbours(word: str, known: frozenset[str]) -> frozenset[str]:
    """The known words any one slip away. They are so many that the rest of the question must choose."""
    if not word.isalpha() or len(word) > LONGEST:
        return frozenset()
    cuts = [(word[:cut], word[cut + skip :]) for cut in range(len(word) + 1) for skip in (0, 1)]
    return known.intersection(head + letter + tail for head, tail in cuts for letter in ("", *ascii_lowercase))


def rejoined(words: Iterable[str], is_compound: Callable[[str, str], bool]) -> list[str]:
    """With the halves of a word put together again, as in `re roll`."""
    whole: list[str] = []
    for word in words:
        if whole and is_compound(whole[-1], word):
            whole[-1] += word
        else:
            whole.append(word)
    return whole


def _likely_slips(word: str) -> Iterator[str]:
    """Two letters the wrong way round, or one left out inside the word. Short words may have only these."""
    for cut in range(1, len(word)):
        head, tail = word[:cut], word[cut:]
        yield head[:-1] + tail[0] + head[-1] + tail[1:]
        yield from (head + letter + tail for letter in ascii_lowercase)


def _other_slips(word: str) -> Iterator[str]:
    """A letter too many, a wrong one, or the last left out. The first must be right."""
    if len(word) >= ANY_SLIP_FROM:
        for cut in range(1, len(word) + 1):
            yield from (word[:cut] + letter + word[cut + 1 :] for letter in ("", *ascii_lowercase))


def _two_slips_away(word: str, known: frozenset[str]) -> str:
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extractOne

    found = extractOne(word, sorted(it for it in known if it[0] == word[0]), scorer=OSA.distance, score_cutoff=2)
    return found[0] if found else word
