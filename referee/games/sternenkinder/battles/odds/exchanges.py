"""Exact odds of easy and ground battles, by letting probability flow through the pairs of the two sides' states.

A round is a cycle of phases: one in easy combat, and one per initiative on the ground. Damage is never undone, so pairs
are visited once, in order. Rounds in which everybody misses are summed as a geometric series.

What the attacker suffers is applied first, and parked with the attacker's new state under the fire that is still owed
to the defender. That fire is then applied once for all that was parked. This turns the product of the two sides'
outcomes into their sum.
"""
# ruff: noqa: B905
# (A strict zip is twice as slow to start, and these start in the innermost loops.)

from collections import defaultdict
from collections.abc import Callable
from itertools import compress
from typing import Generic, TypeVar

from referee.chance.effort import Budget
from referee.games.sternenkinder.battles.odds.fronts import EasyFront, Front, GroundFront, Group, Spread
from referee.games.sternenkinder.battles.odds.outcomes import QUIET, Tally
from referee.games.sternenkinder.battles.state import Battle

K = TypeVar("K")
V = TypeVar("V")
MOST_PAIRS = 20_000  # beyond these, importing numpy for wavefront.py is quicker
Row = list[float]  # by the defender's state
Effect = tuple[float, list[tuple[int, float]]]  # of fire on one state: the chance of no change, and of each other state
Parking = tuple[float, list[tuple[Row, float]]]


class _Lazy(dict[K, V], Generic[K, V]):
    """A cache that is as quick to read as a dict."""

    def __init__(self, make: Callable[[K], V]) -> None:
        self.make = make

    def __missing__(self, key: K) -> V:
        self[key] = value = self.make(key)
        return value


def _effects(front: Front) -> _Lazy[Group, _Lazy[int, Effect]]:
    def effect(group: Group, state: int) -> Effect:
        stay, others = _split(front.under(group, state), state)
        front.budget.spend(3 + 0.1 * len(others), 250 + 90 * len(others))
        return stay, list(others.items())

    return _Lazy(lambda group: _Lazy(lambda state: effect(group, state)))


def _split(spread: Spread, state: int) -> tuple[float, Spread]:
    others = spread.copy()
    return others.pop(state, 0.0), others


class _Flow:
    def __init__(self, red: Front, blue: Front) -> None:
        self.red, self.blue = red, blue
        self.red_fire, self.blue_fire = (list(zip(*front.firepower)) for front in (red, blue))  # by state, then phase
        self.on_blue = _effects(self.blue)
        self.rounds_on_blue = _Lazy[tuple[Group, ...], _Lazy[int, list[Effect]]](
            lambda fire: _Lazy(lambda blue: [self.on_blue[group][blue] for group in fire])
        )
        self.fires = list(dict.fromkeys(self.blue_fire))  # the distinct ones, since numbers are quicker to look up
        self.fire_number = [self.fires.index(fire) for fire in self.blue_fire]
        self.phases, self.width = len(self.red_fire[0]), len(self.blue.states)
        # By the phase and the fire that is owed, and then by the attacker's state.
        self.parked: dict[tuple[int, Group], dict[int, Row]] = defaultdict(lambda: defaultdict(self._empty_row))
        self.tally, self.budget = Tally(), red.budget

    def _empty_row(self) -> Row:
        self.budget.spend(1 + 0.03 * self.width)
        return [0.0] * self.width

    def run(self) -> Tally:
        for red in range(len(self.red.states)):
            self.budget.done = red / len(self.red.states)
            rows = [self._empty_row() for _ in range(self.phases)]
            rows[0][0] = float(red == 0)
            self._unpark(red, rows)
            self._fight(red, rows)
        return self.tally

    def _unpark(self, red: int, rows: list[Row]) -> None:
        """Once its first shooter has fired, a lot joins the one that owes the rest, so that those fire only once."""
        due, work = {key: lots.pop(red) for key, lots in self.parked.items() if red in lots}, 0
        for phase, owed in sorted(due, key=lambda key: -len(key[1])):
            masses, rest = due.pop((phase, owed)), due.get((phase, owed[1:]))
            row, effects = rest or rows[(phase + 1) % self.phases], self.on_blue[owed[:1] if rest else owed]
            for blue in compress(range(self.width), masses):
                mass, (stay, others) = masses[blue], effects[blue]
                row[blue] += mass * stay
                for state, chance in others:
                    row[state] += mass * chance
                work += len(others) + 3
            self.budget.spend(2 + 0.07 * work)
            work = 0

    def _parking(self, red: int, phase: int, group: Group) -> Parking:
        """Like an Effect, but with the lot of each state in place of its number."""
        stay, others = _split(self.red.under(group, red), red)
        lots = self.parked[phase, self.red_fire[red][phase]]
        self.budget.spend(4 + 0.15 * len(others))
        return stay, list(zip(map(lots.__getitem__, others), others.values()))

    def _fight(self, red: int, rows: list[Row]) -> None:
        """All pairs with this state of the attacker. `rows` hold the probability that enters each at each phase."""
        attackers, work = self.red.alive[red], 0
        parkings = _Lazy[tuple[int, Group], Parking](lambda key: self._parking(red, *key))
        by_fire = _Lazy[int, list[Parking]](lambda number: [parkings[key] for key in enumerate(self.fires[number])])
        at_blue, onward = self.rounds_on_blue[self.red_fire[red]], rows[1:] + rows[:1]
        for blue, entering in enumerate(zip(*rows, strict=True)):  # lazily, so it sees what earlier pairs add
            total = sum(entering)
            if not total:
                continue
            if not attackers or not self.blue.alive[blue]:
                self.tally.add(total, attackers, self.blue.alive[blue])
                continue
            on_red, on_blue = by_fire[self.fire_number[blue]], at_blue[blue]
            lapping, quiet = 0.0, 1.0  # what comes round to the first phase unharmed, and the chance of a quiet round
            for mass, suffered, dealt in zip(entering, on_red, on_blue):
                stay = suffered[0] * dealt[0]
                lapping, quiet = (lapping + mass) * stay, quiet * stay
            if quiet > QUIET:
                self.tally.add(total, attackers, self.blue.alive[blue])
                continue
            mass = lapping / (1 - quiet)
            for joining, (red_stays, lots), (blue_stays, others), row in zip(entering, on_red, on_blue, onward):
                mass += joining
                for lot, chance in lots:
                    lot[blue] += mass * chance
                mass *= red_stays
                for state, chance in others:
                    row[state] += mass * chance
                mass *= blue_stays
                work += len(lots) + len(others) + 10
            if work > 50_000:
                self.budget.spend(0.08 * work)
                work = 0
        self.budget.spend(0.08 * work + 0.3 * self.width + 0.1 * len(self.parked))


def fronts(battle: Battle, budget: Budget) -> tuple[Front, Front]:
    kind = EasyFront if battle.mode == "easy" else GroundFront
    return kind(battle, "attacker", budget), kind(battle, "defender", budget)


def exact_exchanges(battle: Battle, budget: Budget) -> Tally:
    """Raises TooLarge. The battle is used up."""
    red, blue = fronts(battle, budget)
    budget.expect(_least_work(red, blue))
    if len(red.states) * len(blue.states) <= MOST_PAIRS:
        return _Flow(red, blue).run()
    from referee.games.sternenkinder.battles.odds.wavefront import flow

    return flow(red, blue)


def _least_work(red: Front, blue: Front) -> float:
    """A low estimate of what the arrays need: to visit each pair in each phase, and to list what all fire does."""
    pairs = len(red.states) * len(blue.states)
    if pairs <= MOST_PAIRS:
        return 0
    listing = sum(
        len(front.states) * (5 + 0.5 * min(len(group), len(front.states) / 2))
        for front, enemy in ((red, blue), (blue, red))
        for groups in enemy.firepower
        for group in set(groups)
    )
    return 0.15 * pairs * len(red.firepower) + listing
