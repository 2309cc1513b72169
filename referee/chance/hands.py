"""Drawing without replacement."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import comb


def hands(cards: Iterable[str], size: int) -> Iterator[tuple[tuple[str, ...], int]]:
    """Each distinct hand of that size, with the number of ways to draw it."""
    return _hands(list(Counter(cards).items()), size)


def count_hands(cards: Iterable[str], size: int) -> int:
    """How many `hands` would list."""
    by_size = [1] + [0] * size
    for copies in Counter(cards).values():
        by_size = [sum(by_size[max(0, held - copies) : held + 1]) for held in range(size + 1)]
    return by_size[size]


def _hands(kinds: list[tuple[str, int]], size: int) -> Iterator[tuple[tuple[str, ...], int]]:
    if size == 0:
        yield (), 1
        return
    for index, (card, copies) in enumerate(kinds):
        for taken in range(min(copies, size), 0, -1):
            for rest, ways in _hands(kinds[index + 1 :], size - taken):
                yield (card,) * taken + rest, comb(copies, taken) * ways
