"""The flow of exchanges.py in arrays, for battles large enough to repay the import of numpy.

Damage is never undone, so pairs of states that have taken equally much in all never lead to one another. Each such
diagonal of pairs is fought at once.
"""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from referee.chance.progress import progress
from referee.games.sternenkinder.battles.odds.fronts import Front, Group
from referee.games.sternenkinder.battles.odds.outcomes import QUIET, Tally, TooLarge

Numbers = NDArray[np.intp]
Masses = NDArray[np.float64]
MOST_OUTCOMES = 3_000_000  # listed for one side in one phase
MOST_CELLS = 16_000_000  # of 8 bytes each
MOST_WORK = 400_000_000  # multiplications, about ten seconds


def _runs(starts: Numbers, counts: Numbers) -> Numbers:
    """`range(start, start + count)` for each, joined."""
    return np.repeat(starts - np.cumsum(counts) + counts, counts) + np.arange(counts.sum())


class _Fire:
    """What each group of enemies that may fire in one phase does to each state of a front.

    A row is one group's fire on one state, and `rows[enemy state] + state` finds it. It has the chance of no change in
    `stay`, and its other outcomes as a run in `targets` and `chances`.
    """

    def __init__(self, front: Front, firing: Sequence[Group]) -> None:
        self.size = len(front.states)
        first_rows = {group: number * self.size for number, group in enumerate(dict.fromkeys(firing))}
        self.rows = np.array([first_rows[group] for group in firing])
        spreads, total = [], 0
        for group in first_rows:
            for state in range(self.size):
                spreads.append(front.under(group, state))
                total += len(spreads[-1])
                if total > MOST_OUTCOMES:
                    raise TooLarge
        targets = np.fromiter(chain.from_iterable(spreads), np.intp, total)
        chances = np.fromiter(chain.from_iterable(it.values() for it in spreads), np.float64, total)
        rows = np.repeat(np.arange(len(spreads)), [len(it) for it in spreads])
        harmed = targets != rows % self.size
        self.stay = np.bincount(rows[~harmed], chances[~harmed], len(spreads))
        self.targets, self.chances = targets[harmed], chances[harmed]
        self.counts = np.bincount(rows[harmed], minlength=len(spreads))
        self.starts = np.cumsum(self.counts) - self.counts
        self.work = 0

    def scatter(self, rows: Numbers, masses: Masses, into: Masses, bases: Numbers) -> None:
        """Adds each mass's share of every harmful outcome of its row to `into[base + target]`."""
        counts = self.counts[rows]
        outcomes = _runs(self.starts[rows], counts)
        cells = np.repeat(bases, counts) + self.targets[outcomes]
        np.add.at(into, cells, np.repeat(masses, counts) * self.chances[outcomes])
        self.work += len(outcomes)


class _Phase:
    """`entering` is by the two sides' states, and `parked` by lot and the defender's state. Both are flat.

    A lot is a state that the attacker has fallen to, with the fire that it still owes.
    """

    def __init__(self, on_red: _Fire, on_blue: _Fire) -> None:
        self.on_red, self.on_blue, self.width = on_red, on_blue, on_blue.size
        origins = np.repeat(np.arange(len(on_red.counts)) % on_red.size, on_red.counts)
        lots, numbers = np.unique(on_blue.rows[origins] * on_red.size + on_red.targets, return_inverse=True)
        self.owed, self.lot_states = np.divmod(lots, on_red.size)
        on_red.targets = numbers * self.width  # from here on, where each outcome is parked
        self.entering, self.parked = np.zeros(on_red.size * self.width), np.zeros(len(lots) * self.width)

    def unpark(self, lots: Numbers, blues: Numbers, onward: Masses) -> None:
        masses, rows = self.parked[lots * self.width + blues], self.owed[lots] + blues
        bases = self.lot_states[lots] * self.width
        np.add.at(onward, bases + blues, masses * self.on_blue.stay[rows])
        self.on_blue.scatter(rows, masses, onward, bases)

    def stay(self, reds: Numbers, blues: Numbers) -> Masses:
        """The chance that nobody is hurt."""
        red, blue = self.on_red, self.on_blue
        chances: Masses = red.stay[red.rows[blues] + reds] * blue.stay[blue.rows[reds] + blues]
        return chances

    def fight(self, reds: Numbers, blues: Numbers, masses: Masses, onward: Masses) -> None:
        rows = self.on_red.rows[blues] + reds
        self.on_red.scatter(rows, masses, self.parked, blues)
        unhurt = masses * self.on_red.stay[rows]
        self.on_blue.scatter(self.on_blue.rows[reds] + blues, unhurt, onward, reds * self.width)


def _depths(front: Front) -> Numbers:
    """For each state, how many lesser amounts of damage the front can have taken. They never fall."""
    return np.unique([-sum(map(sum, state)) for state in front.states], return_inverse=True)[1]


def _diagonal(depth: int, red_depths: Numbers, blue_depths: Numbers) -> tuple[Numbers, Numbers]:
    """The pairs of places in the two whose depths add up to that."""
    starts, stops = (np.searchsorted(blue_depths, depth + more - red_depths) for more in (0, 1))
    return np.repeat(np.arange(len(red_depths)), stops - starts), _runs(starts, stops - starts)


def _fight(phases: list[_Phase], reds: Numbers, blues: Numbers, both_stand: NDArray[np.bool_]) -> Masses:
    """Passes on the probability of those pairs. Returns what stays with each, because the battle ends there."""
    entering = [phase.entering[reds * phase.width + blues] for phase in phases]
    stays = [phase.stay(reds, blues) for phase in phases]
    lapping, quiet = np.zeros(len(reds)), np.ones(len(reds))
    for masses, stay in zip(entering, stays, strict=True):
        lapping, quiet = (lapping + masses) * stay, quiet * stay
    total = np.sum(entering, axis=0)
    goes_on = both_stand & (quiet <= QUIET) & (total > 0)
    masses, reds, blues = lapping[goes_on] / (1 - quiet[goes_on]), reds[goes_on], blues[goes_on]
    for phase, following, joining, stay in zip(phases, phases[1:] + phases[:1], entering, stays, strict=True):
        masses = masses + joining[goes_on]
        phase.fight(reds, blues, masses, following.entering)
        masses = masses * stay[goes_on]
    return np.where(goes_on, 0.0, total)


def flow(red: Front, blue: Front) -> Tally:
    """Raises TooLarge."""
    phases: list[_Phase] = []
    with progress() as report:
        for red_fire, blue_fire in zip(red.firepower, blue.firepower, strict=True):
            phases.append(_Phase(_Fire(red, blue_fire), _Fire(blue, red_fire)))
            if sum(len(phase.entering) + len(phase.parked) for phase in phases) > MOST_CELLS:
                raise TooLarge
        phases[0].entering[0] = 1.0
        red_depths, blue_depths = _depths(red), _depths(blue)
        red_alive, blue_alive = np.array(red.alive), np.array(blue.alive)
        endings = np.zeros((len(red.units) + 1, len(blue.units) + 1))  # by the survivors of each side
        diagonals = int(red_depths[-1] + blue_depths[-1]) + 1
        for depth in range(diagonals):
            for phase, following in zip(phases, phases[1:] + phases[:1], strict=True):
                phase.unpark(*_diagonal(depth, red_depths[phase.lot_states], blue_depths), following.entering)
            reds, blues = _diagonal(depth, red_depths, blue_depths)
            survivors = red_alive[reds], blue_alive[blues]
            np.add.at(endings, survivors, _fight(phases, reds, blues, np.logical_and(*survivors)))
            report(depth / diagonals)
            if sum(phase.on_red.work + phase.on_blue.work for phase in phases) > MOST_WORK:
                raise TooLarge
    tally = Tally()
    for attackers, row in enumerate(endings.tolist()):
        for defenders, chance in enumerate(row):
            tally.add(chance, attackers, defenders)
    return tally
