"""The two sides of a battle in many runs, and its course from round to round."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from referee.games.sternenkinder.battles.odds.bulk.dice import Dice, Flags, Numbers, packed
from referee.games.sternenkinder.battles.state import Battle, Role

Survivors = tuple[int, int]
QUIET_ROUNDS = 3  # in every run, before those left are tested for a stalemate


class Force:
    """One side. `layers` and `alive` have a row for each run, and a column for each unit."""

    layers: Numbers
    alive: Flags

    def __init__(self, battle: Battle, role: Role) -> None:
        self.role, self.units = role, battle.side(role).units
        self.size, self.whole = len(self.units), np.array([packed(unit.layers) for unit in self.units])
        types, places = np.array([unit.type for unit in self.units]), np.arange(self.size)
        # For each unit, how soon a rolling barrage goes on to each other: the highest first, and 0 never.
        self.onward = ((types == types[:, None]) * ((places[:, None] - places) % self.size)).astype(np.uint8)

    def pose(self, layers: Numbers) -> None:
        self.layers, self.alive = layers, layers > 0

    def suffer(self, dice: Dice, runs: Numbers, units: Numbers, punch: Numbers | int, points: Numbers) -> Numbers:
        """Returns the points to spare."""
        cells, layers = runs * self.size + units, self.layers.reshape(-1)
        left, spare = dice.absorb(layers[cells], punch, points)
        layers[cells], self.alive.reshape(-1)[cells] = left, left > 0
        dice.meter.spend(8, 0.03 * len(runs))
        return np.asarray(spare)

    def roll_on(self, dice: Dice, runs: Numbers, targets: Numbers, punch: Numbers, points: Numbers) -> None:
        """A rolling barrage's spare points go to the next units of the target's type."""
        while len(going := points.nonzero()[0]):
            runs, targets, punch, points = runs[going], targets[going], punch[going], points[going]
            victims, found = best(dice, self.onward[targets] * self.alive[runs])
            runs, targets, punch = runs[found], targets[found], punch[found]
            points = self.suffer(dice, runs, victims[found], punch, points[found])


def best(dice: Dice, scores: NDArray[np.uint8]) -> tuple[Numbers, Numbers]:
    """The column of each row's highest score, and the rows in which that isn't 0."""
    dice.meter.spend(16, 0.07 * len(scores) + 0.0006 * scores.size)
    columns = scores.argmax(axis=1)
    return columns, scores[np.arange(len(scores)), columns].nonzero()[0]


class Fight(ABC):
    """A started battle. While a side is `lucky` it rolls sixes, and the other ones."""

    def __init__(self, battle: Battle, dice: Dice) -> None:
        self.battle, self.dice, self.meter = battle, dice, dice.meter
        self.red, self.blue = Force(battle, "attacker"), Force(battle, "defender")
        self.lucky: Force | None = None

    @abstractmethod
    def play_round(self) -> None:
        """In every run."""

    def hits(self, force: Force, dice: Numbers, need: Numbers | int, explosive: Numbers | int) -> Numbers:
        if self.lucky:
            return dice + dice * explosive if force is self.lucky else np.zeros_like(dice)
        return self.dice.hits(dice, need, explosive)

    def line_up(self, runs: int) -> None:
        for force in (self.red, self.blue):
            force.pose(np.tile(force.whole, (runs, 1)))

    def rounds(self, runs: int) -> Iterator[tuple[Counter[Survivors], Counter[Survivors], float]]:
        """After each round: the endings so far, the battles still undecided, and how far they have come."""
        self.line_up(runs)
        ended, quiet = Counter[Survivors](), 0
        while len(self.red.layers):
            before = self._strengths().sum()
            self.play_round()
            quiet = quiet + 1 if self._strengths().sum() == before else 0
            attackers, defenders = self.red.alive.sum(axis=1), self.blue.alive.sum(axis=1)
            goes_on = (attackers > 0) & (defenders > 0)
            if quiet == QUIET_ROUNDS:
                goes_on &= self._can_be_hurt()
            ended.update(_pairs(attackers[~goes_on], defenders[~goes_on]))
            for force in (self.red, self.blue):
                force.pose(force.layers[goes_on])
            self.meter.spend(90, len(goes_on) * (0.4 + 0.006 * (self.red.size + self.blue.size)))
            standing = np.minimum(attackers / self.red.size, defenders / self.blue.size)[goes_on].sum()
            yield ended.copy(), _pairs(attackers[goes_on], defenders[goes_on]), 1 - float(standing) / runs

    def _strengths(self) -> Numbers:
        """For each run, a number that any damage lowers."""
        return np.asarray(self.red.layers.sum(axis=1) + self.blue.layers.sum(axis=1))

    def _can_be_hurt(self) -> Flags:
        """The runs in which a side could do damage with the best of luck."""
        forces, before = (self.red, self.blue), self._strengths()
        kept, hurt = [force.layers.copy() for force in forces], np.zeros(len(before), bool)
        for lucky in forces:
            self.lucky = lucky
            self.play_round()
            hurt |= self._strengths() < before
            for force, layers in zip(forces, kept, strict=True):
                force.pose(layers.copy())
        self.lucky = None
        return hurt


def _pairs(attackers: Numbers, defenders: Numbers) -> Counter[Survivors]:
    return Counter(zip(attackers.tolist(), defenders.tolist(), strict=True))
