"""One side of an easy or ground battle as a set of numbered states, and what enemy fire does to each.

In both modes the units that fire together were all alive before the first die, and choose targets by the enemy's state
alone. So the two sides' losses are independent, and each side's can be worked out once for all states of the other.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import groupby

from referee.chance.effort import Budget, TooLarge
from referee.games.sternenkinder.battles.easy import easy_shots, taker
from referee.games.sternenkinder.battles.odds.outcomes import Chances, Punch, hit_chances, punch_of, summed
from referee.games.sternenkinder.battles.shots import Shot, absorb
from referee.games.sternenkinder.battles.state import Battle, Combatant, Layers, Role
from referee.games.sternenkinder.battles.targets import by_priority, ground_shots, ground_targets
from referee.games.sternenkinder.battles.umpire import MUTE
from referee.games.sternenkinder.battles.volley import inflict

State = tuple[Layers, ...]
Group = tuple[int, ...]  # enemy shooters in order, each as the place of the first unit like it
Spread = dict[int, float]  # by state
MOST_STATES = 3000  # that could be quick
Salvo = tuple[Shot, Chances, dict[int, Spread]]  # with what it does to each state, once that is known
ENTRY_BYTES, SPREAD_BYTES = 70, 350


class Front(ABC):
    """State 0 is the side as it starts. Damage only ever leads to a higher number."""

    def __init__(self, battle: Battle, role: Role, budget: Budget) -> None:
        self.battle, self.units, self.enemies = battle, battle.side(role).units, battle.enemy(role).units
        self.budget, self.kinds, self._kept = budget, _kinds(self.units), 0.0
        self._spreads: dict[tuple[Group, int], Spread] = {}
        self.states = self._reachable()
        self.number = {state: number for number, state in enumerate(self.states)}
        self.alive = [sum(hull > 0 for _, _, hull in state) for state in self.states]

    def _reachable(self) -> list[State]:
        found, shooters = [tuple(unit.layers for unit in self.units)], set(_kinds(self.enemies))
        seen, start = set(found), self.budget.spent
        for done, state in enumerate(found, 1):
            fresh = {after for shooter in shooters for after in self.successors(state, shooter)} - seen
            seen |= fresh
            found += sorted(fresh)
            self.budget.spend(
                3 + len(shooters) + len(fresh) * (2 + 0.5 * len(state)), len(fresh) * (300 + 8 * len(state))
            )
            self.budget.expect((len(found) - done) * (self.budget.spent - start) / done / 2)  # for those in line
            if len(found) > MOST_STATES and self.budget.is_limited:
                raise TooLarge
        return sorted(found, key=lambda state: -sum(map(sum, state)))

    @cached_property
    def firepower(self) -> list[list[Group]]:
        """For each phase of a round and each state, which units are alive to fire."""
        values = sorted({unit.design.initiative for unit in self.battle.units}, reverse=True)
        everybody = range(len(self.units))
        phases = [[place for place in everybody if self.units[place].design.initiative == it] for it in values]
        self.budget.spend(len(self.states) * (len(phases) + 0.1 * len(self.units)))
        return [
            [tuple(self.kinds[place] for place in places if state[place][2]) for state in self.states]
            for places in ([list(everybody)] if self.battle.mode == "easy" else phases)
        ]

    def forget(self) -> None:
        """Frees what `under` has cached."""
        self._spreads.clear()
        self.budget.spend(0, -self._kept)
        self._kept = 0

    def _keep(self, spread: Spread) -> Spread:
        """Counts the memory of one that is cached until `forget`."""
        size = SPREAD_BYTES + ENTRY_BYTES * len(spread)
        self._kept += size
        self.budget.spend(0, size)
        return spread

    def _mixed(self, parts: list[tuple[float, Spread]]) -> Spread:
        if len(parts) == 1 and parts[0][0] == 1:
            self.budget.spend(3)
            return parts[0][1]
        mixed: Spread = defaultdict(float)
        entries = 0
        for weight, part in parts:
            entries += len(part)
            for state, chance in part.items():
                mixed[state] += weight * chance
        self.budget.spend(3 + 0.5 * len(parts) + 0.15 * entries + 0.1 * len(mixed))
        return mixed

    @abstractmethod
    def successors(self, state: State, shooter: int) -> Iterable[State]:
        """Enough of what that enemy can do to the state that repeating it reaches the rest."""

    @abstractmethod
    def under(self, group: Group, state: int) -> Spread:
        """The chance of each state after those enemies have fired."""


def _kinds(units: list[Combatant]) -> list[int]:
    """For each unit, the place of the first that fires as it does. A defensive building may be just like a fleet."""
    marks = [
        [(shot.profile, shot.copies, shot.weapon.keywords) for shot in easy_shots(unit)]
        if unit.arena == "easy"
        else unit.design
        for unit in units
    ]
    return [marks.index(mark) for mark in marks]


class EasyFront(Front):
    def __init__(self, battle: Battle, role: Role, budget: Budget) -> None:
        self._shots = [[it for it in easy_shots(fleet) if it.profile.damage] for fleet in battle.enemy(role).units]
        self._after: dict[tuple[State, Punch], State] = {}
        self._chains: dict[tuple[int, Punch], list[int]] = {}
        self._salvos: dict[Group, list[Salvo]] = {(): []}
        # Where hits are spread, it makes no difference which of several like fleets in a row is hurt.
        units = battle.side(role).units
        alike = battle.rules.assign == "spread" and not any(unit.shield or unit.armor for unit in units)
        runs = (list(run) for _, run in groupby(range(len(units)), _kinds(units).__getitem__))
        self._runs = [slice(run[0], run[-1] + 1) for run in runs if alike and len(run) > 1]
        super().__init__(battle, role, budget)

    def successors(self, state: State, shooter: int) -> list[State]:
        self.budget.spend(len(self._shots[shooter]) * (1.5 + 0.08 * len(state)))
        return [self._hit(state, shot) for shot in self._shots[shooter]]

    def _hit(self, state: State, shot: Shot) -> State:
        key = state, punch_of(shot)
        if key not in self._after:
            fleets, place = list(state), taker([hull for _, _, hull in state], self.battle.rules.assign)
            if place is not None:
                fleets[place] = absorb(state[place], shot.profile.damage, shot.weapon)[0]
            for run in self._runs:
                fleets[run] = sorted(fleets[run], reverse=True)
            self._after[key] = tuple(fleets)
            self.budget.spend(
                5 + 0.25 * len(state) + 0.2 * len(shot.profile.damage) + len(self._runs), 350 + 8 * len(state)
            )
        return self._after[key]

    def _chain(self, state: int, shot: Shot) -> list[int]:
        """The states after 0, 1, 2... such hits, up to the one with nothing left."""
        punch, path = punch_of(shot), []
        while (state, punch) not in self._chains:
            path.append(state)
            if not self.alive[state]:
                self._chains[state, punch] = []
            else:
                state = self.number[self._hit(self.states[state], shot)]
        chain = self._chains[state, punch]
        if path:
            links = len(path) * (len(chain) + len(path) / 2)
            self.budget.spend(len(path) * (3 + 0.1 * len(self.units)) + 0.01 * links, 200 * len(path) + 8 * links)
        for earlier in reversed(path):
            chain = self._chains[earlier, punch] = [earlier, *chain]
        return chain

    def _salvo(self, group: Group) -> list[Salvo]:
        """The group's hits, with neighbors that do the same damage counted together."""
        if group not in self._salvos:
            salvo = list(self._salvo(group[:-1]))
            for shot in self._shots[group[-1]]:
                together = [salvo.pop()[1]] if salvo and punch_of(salvo[-1][0]) == punch_of(shot) else []
                chances, earlier = hit_chances(shot), sum(map(len, together))
                self.budget.spend(5 + 0.09 * (1 + earlier) * (1 + len(chances)), 32 * (earlier + len(chances)))
                salvo.append((shot, summed([*together, chances]), {}))
            self._salvos[group] = salvo
            self.budget.spend(2, 8 * len(salvo))
        return self._salvos[group]

    def under(self, group: Group, state: int) -> Spread:
        salvos = self._salvo(group)
        spread = self._struck(state, *salvos[0][:2]) if salvos else {state: 1.0}
        for shot, chances, known in salvos[1:]:
            for start in spread.keys() - known.keys():
                known[start] = self._keep(self._struck(start, shot, chances))
            spread = self._mixed([(weight, known[start]) for start, weight in spread.items()])
        return spread

    def forget(self) -> None:
        super().forget()
        self._salvos = {(): []}

    def _struck(self, state: int, shot: Shot, chances: Chances) -> Spread:
        chain = self._chain(state, shot)
        spread = dict(zip(chain, chances, strict=False))
        self.budget.spend(4 + 0.07 * len(spread) + 0.01 * len(chances))
        if len(chances) > len(chain):
            spread[chain[-1]] += sum(chances[len(chain) :])
        return spread


class GroundFront(Front):
    """Asks the battle's own rules whom each enemy shoots and what a hit does, by posing its units in each state."""

    def __init__(self, battle: Battle, role: Role, budget: Budget) -> None:
        self._turns: dict[tuple[State, int], dict[State, float]] = {}
        self._aims: dict[tuple[tuple[bool, ...], int], tuple[int, list[Shot]]] = {}
        super().__init__(battle, role, budget)
        self._pose(self.states[0])

    def _pose(self, state: State) -> None:
        for unit, layers in zip(self.units, state, strict=True):
            unit.shield, unit.armor, unit.hull = layers
            unit.status = "active" if unit.hull else "destroyed"

    def _aim(self, state: State, shooter: int) -> tuple[int, list[Shot]]:
        """The place of that enemy's target, and its shots. Only who is alive matters."""
        key = tuple([hull > 0 for _, _, hull in state]), shooter
        if key not in self._aims:
            self._pose(state)
            enemy = self.enemies[shooter]
            target, in_line = next(ground_targets(self.battle, enemy), None), by_priority(self.battle, enemy)
            passed = next((place for place, unit in enumerate(in_line) if unit is target), len(in_line))
            arms = len(enemy.design.arms)
            work = 15 + 5 * arms + 0.5 * len(state) + passed * (2 + 0.1 * len(state) + 0.4 * arms)
            self.budget.spend(work, 300 * (1 + arms) + 8 * len(state))
            place = next((place for place, unit in enumerate(self.units) if unit is target), 0)
            self._aims[key] = place, ground_shots(self.battle, enemy, target) if target else []
        return self._aims[key]

    def successors(self, state: State, shooter: int) -> dict[State, float]:
        (place, shots), spread = self._aim(state, shooter), {state: 1.0}
        for shot in shots:
            before, spread, chances = spread, defaultdict(float), hit_chances(shot)
            felt = min(len(chances) * len(shot.profile.damage) / 2, sum(state[place]))
            for start, weight in before.items():
                self.budget.spend(len(chances) * (2 + 0.1 * len(state) + 0.25 * felt))
                for hits, chance in enumerate(chances):
                    if chance:
                        spread[self._after(start, place, shot, hits)] += weight * chance
        self._turns[state, shooter] = spread
        self.budget.spend(5 + 0.3 * len(state), SPREAD_BYTES + len(spread) * (180 + 8 * len(state)))
        return spread

    def _after(self, state: State, place: int, shot: Shot, hits: int) -> State:
        if not hits or not state[place][2]:
            return state
        points = shot.profile.damage * hits
        left, spare = absorb(state[place], points, shot.weapon)
        if not (spare and shot.shooter.has("rolling-barrage")):
            return (*state[:place], left, *state[place + 1 :])
        self.budget.spend(10 + 0.6 * len(state) + 0.8 * min(len(points), sum(map(sum, state))), 64 * len(state))
        self._pose(state)
        inflict(MUTE, self.battle, self.units[place], points, shot)
        return tuple((unit.shield, unit.armor, unit.hull) for unit in self.units)

    def under(self, group: Group, state: int) -> Spread:
        if not group:
            return {state: 1.0}
        if (group, state) not in self._spreads:
            first = self._turns[self.states[state], group[0]].items()
            self.budget.spend((1 + len(first)) * (0.05 * len(self.units) + 0.02 * len(group)), 8 * len(group))
            parts = [(chance, self.under(group[1:], self.number[after])) for after, chance in first]
            self._spreads[group, state] = self._keep(self._mixed(parts))
        return self._spreads[group, state]
