"""Exact odds of easy and ground battles, by letting probability flow through the pairs of the two sides' states.

A round is a cycle of phases: one in easy combat, and one per initiative on the ground. Damage is never undone, so pairs
are visited once, in order. Rounds in which everybody misses are summed as a geometric series.

What the attacker suffers is applied first, and parked with the attacker's new state under the fire that is still owed
to the defender. That fire is then applied once for all that was parked. This turns the product of the two sides'
outcomes into their sum.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import compress

from referee.chance.progress import progress
from referee.games.sternenkinder.battles.odds.fronts import EasyFront, Front, GroundFront, Group
from referee.games.sternenkinder.battles.odds.outcomes import Tally, TooLarge
from referee.games.sternenkinder.battles.state import ROLES, Battle

MOST_WORK = 150_000_000  # multiplications, about a quarter of a minute
Row = list[float]  # by the defender's state
Effect = tuple[float, float, Sequence[tuple[int, float]]]  # the chances of no change, of any, and of each other state


class _Effects(dict[int, Effect]):
    """What one group's fire does to each state of a front, worked out when first needed."""

    def __init__(self, front: Front, group: Group) -> None:
        self.front, self.group = front, group

    def __missing__(self, state: int) -> Effect:
        others = dict(self.front.under(self.group, state))
        stay = others.pop(state, 0.0)
        self[state] = effect = stay, sum(others.values()), list(others.items())
        return effect


def _fire_at(front: Front, groups: list[list[Group]]) -> list[list[_Effects]]:
    """By phase and by the firing side's state. Equal groups share their effects."""
    shared = {group: _Effects(front, group) for phase in groups for group in set(phase)}
    return [[shared[group] for group in phase] for phase in groups]


def _phases(battle: Battle) -> list[list[list[int]]]:
    """For each side and phase, the places of the units that fire in it."""
    sides = [battle.side(role).units for role in ROLES]
    if battle.mode == "easy":
        return [[list(range(len(units)))] for units in sides]
    values = sorted({unit.design.initiative for unit in battle.units}, reverse=True)
    return [[[at for at, it in enumerate(units) if it.design.initiative == n] for n in values] for units in sides]


class _Flow:
    def __init__(self, battle: Battle) -> None:
        kind = EasyFront if battle.mode == "easy" else GroundFront
        self.red, self.blue = kind(battle, "attacker"), kind(battle, "defender")
        red_places, blue_places = _phases(battle)
        self.at_blue = _fire_at(self.blue, [self.red.firing(places) for places in red_places])
        self.at_red = _fire_at(self.red, [self.blue.firing(places) for places in blue_places])
        self.phases, self.width = len(red_places), len(self.blue.states)
        self.parked: dict[int, dict[tuple[int, Group], tuple[_Effects, Row]]] = defaultdict(dict)
        self.tally, self.work = Tally(), 0

    def run(self) -> Tally:
        with progress() as report:
            for red in range(len(self.red.states)):
                rows = [[0.0] * self.width for _ in range(self.phases)]
                if red == 0:
                    rows[0][0] = 1.0
                elif red not in self.parked:
                    continue
                self._unpark(red, rows)
                self._fight(red, rows)
                report(red / len(self.red.states))
                if self.work > MOST_WORK:
                    raise TooLarge
        return self.tally

    def _unpark(self, red: int, rows: list[Row]) -> None:
        for (phase, _), (effects, masses) in self.parked.pop(red, {}).items():
            row = rows[(phase + 1) % self.phases]
            for blue in compress(range(self.width), masses):
                mass, (stay, _, others) = masses[blue], effects[blue]
                row[blue] += mass * stay
                for state, chance in others:
                    row[state] += mass * chance
                self.work += len(others) + 3

    def _fight(self, red: int, rows: list[Row]) -> None:
        """All pairs with this state of the attacker. `rows` hold the probability that enters each at each phase."""
        phases, attackers = range(self.phases), self.red.alive[red]
        at_blue = [fire[red] for fire in self.at_blue]
        parking: list[dict[Group, list[tuple[Row, float]]]] = [{} for _ in phases]
        for blue, entering in enumerate(zip(*rows, strict=True)):  # lazily, so it sees what earlier pairs add
            if not any(entering):
                continue
            if not attackers or not self.blue.alive[blue]:
                self.tally.add(sum(entering), attackers, self.blue.alive[blue])
                continue
            on_red, on_blue = [fire[blue][red] for fire in self.at_red], [fire[blue] for fire in at_blue]
            lapping, leaving = 0.0, 0.0  # what comes round to phase 0, and the share that never comes round again
            for mass, (red_stays, red_falls, _), (blue_stays, blue_falls, _) in zip(
                entering, on_red, on_blue, strict=True
            ):
                lapping = (lapping + mass) * red_stays * blue_stays
                leaving += (1 - leaving) * (red_falls + red_stays * blue_falls)
            if not leaving:
                self.tally.add(sum(entering), attackers, self.blue.alive[blue])
                continue
            mass = lapping / leaving
            for phase in phases:
                mass += entering[phase]
                (red_stays, _, red_others), (blue_stays, _, blue_others) = on_red[phase], on_blue[phase]
                if red_others:
                    group = self.at_red[phase][blue].group
                    if group not in parking[phase]:
                        parking[phase][group] = [(self._lot(it, phase, at_blue[phase]), p) for it, p in red_others]
                    for lot, chance in parking[phase][group]:
                        lot[blue] += mass * chance
                mass *= red_stays
                row = rows[(phase + 1) % self.phases]
                for state, chance in blue_others:
                    row[state] += mass * chance
                mass *= blue_stays
                self.work += len(red_others) + len(blue_others) + 10

    def _lot(self, red: int, phase: int, owed: _Effects) -> Row:
        lots, key = self.parked[red], (phase, owed.group)
        if key not in lots:
            lots[key] = owed, [0.0] * self.width
        return lots[key][1]


def exact_exchanges(battle: Battle) -> Tally:
    """Raises TooLarge. The battle is used up."""
    return _Flow(battle).run()
