"""Dice and damage for many runs at once. What a hit does is asked of the table's own rule, and remembered."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from referee.chance.effort import Budget
from referee.games.sternenkinder.battles.odds.outcomes import Punch, punch_of
from referee.games.sternenkinder.battles.shots import Shot, absorb
from referee.games.sternenkinder.battles.state import Layers

Numbers = NDArray[np.int64]
Flags = NDArray[np.bool_]
BASE = 128  # a unit's layers are one number, with shield, armor and hull as its digits; 0 is destroyed
MOST_POINTS = 1 << 25  # in one blow
MOST_PUNCHES = 1 << 15
SLOTS = 262_139  # a prime


def packed(layers: Layers) -> int:
    shield, armor, hull = layers
    return (shield * BASE + armor) * BASE + hull


def unpacked(number: int) -> Layers:
    return number // BASE**2, number // BASE % BASE, number % BASE


class Meter:
    """Work comes in two kinds: that of starting numpy's calls, and that which grows with the runs."""

    def __init__(self, budget: Budget) -> None:
        self.budget, self.fixed, self.growing = budget, 0.0, 0.0

    def spend(self, fixed: float, growing: float = 0.0) -> None:
        self.fixed += fixed
        self.growing += growing
        self.budget.spend(fixed + growing)


class Memo:
    """A function from a number to a row of numbers, for arrays. A later answer may take an earlier one's slot."""

    def __init__(self, function: Callable[[int], Sequence[int]], width: int) -> None:
        self.function, self.keys, self.rows = function, np.full(SLOTS, -1), np.zeros((SLOTS, width), np.int64)

    def __call__(self, keys: Numbers) -> Numbers:
        """The answers' columns."""
        slots = keys % SLOTS
        rows: Numbers = self.rows.take(slots, axis=0)
        unknown = (self.keys[slots] != keys).nonzero()[0]
        if len(unknown):
            asked = keys[unknown].tolist()
            answers = {key: self.function(key) for key in set(asked)}
            for key, answer in answers.items():
                self.keys[key % SLOTS], self.rows[key % SLOTS] = key, answer
            rows[unknown] = [answers[key] for key in asked]
        return rows.T


class Dice:
    def __init__(self, seed: int, meter: Meter) -> None:
        self.random, self.meter = np.random.default_rng(seed % 2**64), meter
        self._numbers: dict[Punch, int] = {}
        self._shots: list[Shot] = []
        self._absorbed = Memo(self._absorb, 2)

    def hits(self, dice: Numbers, need: Numbers | int, explosive: Numbers | int) -> Numbers:
        """An explosive six counts twice."""
        self.meter.spend(20, 0.08 * len(dice))
        hits: Numbers = self.random.binomial(dice, (7 - need) / 6)
        if np.count_nonzero(explosive):
            self.meter.spend(20, 0.08 * len(dice))
            hits += self.random.binomial(hits * explosive, 1 / (7 - need))
        return hits

    def punch(self, shot: Shot) -> int:
        """A number that shots share if their hits do the same."""
        if punch_of(shot) not in self._numbers:
            self._numbers[punch_of(shot)] = len(self._shots)
            self._shots.append(shot)
        return self._numbers[punch_of(shot)]

    def absorb(self, layers: Numbers, punch: Numbers | int, points: Numbers | int) -> Numbers:
        """The layers left, and the points to spare. The points are the last so many of a row of such hits."""
        self.meter.spend(14, 0.04 * len(layers))
        return self._absorbed(np.asarray((layers * MOST_PUNCHES + punch) * MOST_POINTS + points, np.int64))

    def _absorb(self, key: int) -> tuple[int, int]:
        key, points = divmod(key, MOST_POINTS)
        number, punch = divmod(key, MOST_PUNCHES)
        layers, shot = unpacked(number), self._shots[punch]
        damage, felt = shot.profile.damage, min(points, sum(layers) + 1)
        first = -points % len(damage)
        left, spare = absorb(layers, (damage * (felt // len(damage) + 2))[first : first + felt], shot.weapon)
        self.meter.spend(0, 8 + 0.3 * felt)
        return packed(left), points - felt + len(spare)
