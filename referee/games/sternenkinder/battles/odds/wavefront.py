"""The flow of exchanges.py in arrays, for battles large enough to repay the import of numpy.

Damage is never undone, so pairs of states that have taken equally much in all never lead to one another. Each such
diagonal of pairs is fought at once.
"""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from referee.chance.effort import LAST_STRETCH, Budget
from referee.games.sternenkinder.battles.odds.fronts import Front, Group
from referee.games.sternenkinder.battles.odds.outcomes import QUIET, Tally

Numbers = NDArray[np.intp]
Masses = NDArray[np.float64]
LISTING = 0.25  # of the time, roughly, goes on listing the outcomes
SCATTERING = 0.014  # the work for one outcome
PASSING_BYTES = 60  # that an outcome takes while its phase is being listed
BATCH = 2000  # rows scattered at once, few enough to stay in the processor's cache


def _runs(starts: Numbers, counts: Numbers) -> Numbers:
    """`range(start, start + count)` for each, joined."""
    return np.repeat(starts - np.cumsum(counts) + counts, counts) + np.arange(counts.sum())


class _Fire:
    """What each group of enemies that may fire in one phase does to each state of a front.

    A row is one group's fire on one state, and `rows[enemy state] + state` finds it. It has the chance of no change in
    `stay`, and its other outcomes as a run in `targets` and `chances`. `jump` is the most that any adds to the depth.
    """

    def __init__(self, front: Front, firing: Sequence[Group]) -> None:
        self.size, self.depths = len(front.states), _depths(front)
        first_rows = {group: number * self.size for number, group in enumerate(dict.fromkeys(firing))}
        self.rows = np.array([first_rows[group] for group in firing])
        self.budget, spreads, total = front.budget, [], 0
        for group in first_rows:
            for state in range(self.size):
                spreads.append(front.under(group, state))
                total += len(spreads[-1])
                self.budget.spend(1 + 0.12 * len(spreads[-1]), 24 * len(spreads[-1]))
                self.budget.expect(0, PASSING_BYTES * total)
        front.forget()
        targets = np.fromiter(chain.from_iterable(spreads), np.intp, total)
        chances = np.fromiter(chain.from_iterable(it.values() for it in spreads), np.float64, total)
        rows = np.repeat(np.arange(len(spreads)), [len(it) for it in spreads])
        harmed = targets != rows % self.size
        self.stay = np.bincount(rows[~harmed], chances[~harmed], len(spreads))
        self.targets, self.chances = targets[harmed], chances[harmed]
        self.counts = np.bincount(rows[harmed], minlength=len(spreads))
        self.starts = np.cumsum(self.counts) - self.counts
        self.origins = rows[harmed] % self.size
        self.jump = int((self.depths[self.targets] - self.depths[self.origins]).max(initial=0))

    def scatter(self, rows: Numbers, masses: Masses, into: Masses, bases: Numbers) -> None:
        """Adds each mass's share of every harmful outcome of its row to `into[base + target]`."""
        for start in range(0, len(rows), BATCH):
            batch = slice(start, start + BATCH)
            counts = self.counts[rows[batch]]
            outcomes = _runs(self.starts[rows[batch]], counts)
            cells = np.repeat(bases[batch], counts) + self.targets[outcomes]
            np.add.at(into, cells, np.repeat(masses[batch], counts) * self.chances[outcomes])
            self.budget.spend(25 + 0.03 * len(counts) + SCATTERING * len(outcomes))


class _Band:
    """Probability that waits, by a line and the defender's state.

    None waits more than `jump` diagonals ahead, so each line is a ring with room for just that many.
    """

    def __init__(self, lines: int, depths: Numbers, jump: int, budget: Budget) -> None:
        self.width = int((np.searchsorted(depths, depths + jump, "right") - np.arange(len(depths))).max())
        budget.spend(0.004 * lines * self.width, 8 * lines * self.width)
        self.cells = np.zeros(lines * self.width)

    def take(self, lines: Numbers, blues: Numbers) -> Masses:
        places = lines * self.width + blues % self.width
        masses: Masses = self.cells[places]
        self.cells[places] = 0.0
        return masses


class _Phase:
    """`leaving` has a line for each state of the attacker, and `parked` one for each lot.

    A lot is a state that the attacker has fallen to, with the fire that it still owes.
    """

    def __init__(self, on_red: _Fire, on_blue: _Fire) -> None:
        self.on_red, self.on_blue = on_red, on_blue
        lots, numbers = np.unique(on_blue.rows[on_red.origins] * on_red.size + on_red.targets, return_inverse=True)
        self.owed, self.lot_states = np.divmod(lots, on_red.size)
        self.parked = _Band(len(lots), on_blue.depths, on_red.jump, on_red.budget)
        self.leaving = _Band(on_red.size, on_blue.depths, on_blue.jump, on_red.budget)
        # From here on, the targets are offsets in those two.
        on_red.targets, on_blue.targets = numbers * self.parked.width, on_blue.targets % self.leaving.width

    @property
    def least_work(self) -> float:
        """That of unparking, which goes through every lot and state whether probability waits there or not."""
        outcomes = self.on_blue.counts.reshape(-1, self.on_blue.size).sum(axis=1)[self.owed // self.on_blue.size]
        return SCATTERING * float(outcomes.sum()) + 0.09 * len(self.owed) * self.on_blue.size

    def unpark(self, depth: int) -> None:
        lots, blues = _diagonal(depth, self.on_red.depths[self.lot_states], self.on_blue.depths)
        masses, rows, width = self.parked.take(lots, blues), self.owed[lots] + blues, self.leaving.width
        bases = self.lot_states[lots] * width
        self.on_red.budget.spend(50 + 0.03 * len(self.owed) + 0.06 * len(lots))
        np.add.at(self.leaving.cells, bases + blues % width, masses * self.on_blue.stay[rows])
        self.on_blue.scatter(rows, masses, self.leaving.cells, bases)

    def stay(self, reds: Numbers, blues: Numbers) -> Masses:
        """The chance that nobody is hurt."""
        red, blue = self.on_red, self.on_blue
        chances: Masses = red.stay[red.rows[blues] + reds] * blue.stay[blue.rows[reds] + blues]
        return chances

    def fight(self, reds: Numbers, blues: Numbers, masses: Masses) -> None:
        rows = self.on_red.rows[blues] + reds
        self.on_red.scatter(rows, masses, self.parked.cells, blues % self.parked.width)
        unhurt = masses * self.on_red.stay[rows]
        self.on_blue.scatter(self.on_blue.rows[reds] + blues, unhurt, self.leaving.cells, reds * self.leaving.width)


def _depths(front: Front) -> Numbers:
    """For each state, how many lesser amounts of damage the front can have taken. They never fall."""
    return np.unique([-sum(map(sum, state)) for state in front.states], return_inverse=True)[1]


def _diagonal(depth: int, red_depths: Numbers, blue_depths: Numbers) -> tuple[Numbers, Numbers]:
    """The pairs of places in the two whose depths add up to that."""
    starts, stops = (np.searchsorted(blue_depths, depth + more - red_depths) for more in (0, 1))
    return np.repeat(np.arange(len(red_depths)), stops - starts), _runs(starts, stops - starts)


def _fight(phases: list[_Phase], reds: Numbers, blues: Numbers, both_stand: NDArray[np.bool_]) -> Masses:
    """Passes on the probability of those pairs. Returns what stays with each, because the battle ends there."""
    entering = [before.leaving.take(reds, blues) for before in phases[-1:] + phases[:-1]]
    stays = [phase.stay(reds, blues) for phase in phases]
    lapping, quiet = np.zeros(len(reds)), np.ones(len(reds))
    for masses, stay in zip(entering, stays, strict=True):
        lapping, quiet = (lapping + masses) * stay, quiet * stay
    total = np.sum(entering, axis=0)
    goes_on = both_stand & (quiet <= QUIET) & (total > 0)
    masses, reds, blues = lapping[goes_on] / (1 - quiet[goes_on]), reds[goes_on], blues[goes_on]
    for phase, joining, stay in zip(phases, entering, stays, strict=True):
        masses = masses + joining[goes_on]
        phase.fight(reds, blues, masses)
        masses = masses * stay[goes_on]
    return np.where(goes_on, 0.0, total)


def flow(red: Front, blue: Front) -> Tally:
    """Raises TooLarge."""
    phases: list[_Phase] = []
    budget, fires = red.budget, list(zip(red.firepower, blue.firepower, strict=True))
    for red_fire, blue_fire in fires:
        budget.done = LISTING * len(phases) / len(fires)
        phases.append(_Phase(_Fire(red, blue_fire), _Fire(blue, red_fire)))
    phases[-1].leaving.cells[0] = 1.0
    red_depths, blue_depths = _depths(red), _depths(blue)
    red_alive, blue_alive = np.array(red.alive), np.array(blue.alive)
    endings = np.zeros((len(red.units) + 1, len(blue.units) + 1))  # by the survivors of each side
    diagonals = int(red_depths[-1] + blue_depths[-1]) + 1
    budget.work += LAST_STRETCH
    budget.expect(sum(phase.least_work + 100 * diagonals for phase in phases))
    for depth in range(diagonals):
        budget.done = LISTING + (1 - LISTING) * depth / diagonals
        for phase in phases:
            phase.unpark(depth)
        reds, blues = _diagonal(depth, red_depths, blue_depths)
        survivors = red_alive[reds], blue_alive[blues]
        budget.spend(50 + 0.03 * len(red_depths) + len(phases) * (40 + 0.07 * len(reds)))
        np.add.at(endings, survivors, _fight(phases, reds, blues, np.logical_and(*survivors)))
    tally = Tally()
    for attackers, row in enumerate(endings.tolist()):
        for defenders, chance in enumerate(row):
            tally.add(chance, attackers, defenders)
    return tally
