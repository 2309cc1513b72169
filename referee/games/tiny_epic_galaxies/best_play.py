"""The exact chance of rolling a set of faces, with the best use of every reroll.

All that matters of a hand is how many of each wanted face it holds, counted up to the number wanted: at most 96
cases for seven dice. Keeping a die that adds nothing to those is never better than rerolling it. Chances are whole
numbers over a power of 6, so nothing is rounded.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product

from referee.games.tiny_epic_galaxies.components import CONVERTER_SLOTS, FACES

Held = tuple[int, ...]
SIDES = len(FACES)


class BestPlay:
    """For `dice` dice in all, which must be enough for the faces wanted. It starts with no reroll."""

    def __init__(self, want: list[str], dice: int, converter: bool) -> None:
        self.want, self.dice = Counter(want), dice
        self.cases: list[Held] = list(product(*(range(count + 1) for count in self.want.values())))
        may_lack = 1 if converter and dice >= len(want) + CONVERTER_SLOTS else 0
        # worth[held] / scale is the chance with those dice showing and the rerolls so far counted.
        self.worth = {held: int(len(want) - sum(held) <= may_lack) for held in self.cases}
        self.scale = 1
        self._rerolled: list[dict[Held, int]] = []

    def _held(self, faces: Iterable[str]) -> Held:
        shown = Counter(faces)
        return tuple(min(shown[face], count) for face, count in self.want.items())

    def _rolling(self) -> list[dict[Held, int]]:
        """For each number of dice thrown to those held: the worth, summed over all the ways they can fall."""
        after = {held: [it if it in self.worth else held for it in _neighbours(held, 1)] for held in self.cases}
        useless, tables = SIDES - len(self.want), [self.worth]
        for _ in range(self.dice):
            last = tables[-1]
            tables.append({held: useless * last[held] + sum(last[it] for it in after[held]) for held in self.cases})
        return tables

    def add_reroll(self) -> None:
        """Allows one reroll more."""
        self._rerolled = self._rolling()
        best: dict[Held, int] = {}
        for held in self.cases:  # in rising order, so that giving up a wanted die has been valued already
            fewer = (best[it] for it in _neighbours(held, -1) if it in best)
            best[held] = max([self._after_reroll(held, self.dice - sum(held)), *fewer])
        self.worth, self.scale = best, self.scale * SIDES**self.dice

    def _after_reroll(self, kept: Held, thrown: int) -> int:
        ways: int = SIDES ** (self.dice - thrown)
        return self._rerolled[thrown][kept] * ways

    def chance(self, have: list[str]) -> tuple[int, int]:
        """With `have` showing and the other dice still to be rolled, as a numerator and a denominator."""
        thrown = self.dice - len(have)
        return self._rolling()[thrown][self._held(have)], self.scale * SIDES**thrown

    def reroll(self, have: list[str]) -> list[str]:
        """With all the dice showing: the fewest to reroll now for the best chance."""
        if not self._rerolled or self.worth[self._held(have)] in (0, self.scale):
            return []
        shown = Counter(have)
        choices = (
            Counter(dict(zip(shown, counts, strict=True)))
            for counts in product(*(range(count + 1) for count in shown.values()))
            if any(counts)
        )

        def merit(thrown: Counter[str]) -> tuple[int, int]:
            kept = self._held((shown - thrown).elements())
            return self._after_reroll(kept, thrown.total()), -thrown.total()

        return list(max(choices, key=merit).elements())


def _neighbours(held: Held, step: int) -> Iterator[Held]:
    """With one die more, or fewer, of each face in turn."""
    return ((*held[:index], count + step, *held[index + 1 :]) for index, count in enumerate(held))
