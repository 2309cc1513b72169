"""One side of an easy or ground battle as a set of numbered states, and what enemy fire does to each.

In both modes the units that fire together were all alive before the first die, and choose targets by the enemy's state
alone. So the two sides' losses are independent, and each side's can be worked out once for all states of the other.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby

from referee.games.sternenkinder.battles.easy import easy_shots, taker
from referee.games.sternenkinder.battles.odds.outcomes import Chances, TooLarge, hit_chances, summed
from referee.games.sternenkinder.battles.shots import Shot, absorb
from referee.games.sternenkinder.battles.state import Battle, Combatant, Layers, Role
from referee.games.sternenkinder.battles.targets import ground_shots, ground_targets
from referee.games.sternenkinder.battles.umpire import MUTE
from referee.games.sternenkinder.battles.volley import inflict

State = tuple[Layers, ...]
Group = tuple[int, ...]  # enemy shooters in order, each as the place of the first unit like it
Spread = dict[int, float]  # by state
Punch = tuple[str, bool, bool]
MOST_STATES = 3000


class Front(ABC):
    """State 0 is the side as it starts. Damage only ever leads to a higher number."""

    def __init__(self, battle: Battle, role: Role) -> None:
        self.battle, self.units, self.enemies = battle, battle.side(role).units, battle.enemy(role).units
        self.kinds = _kinds(self.units)
        self._spreads: dict[tuple[Group, int], Spread] = {}
        self.states = self._reachable()
        self.number = {state: number for number, state in enumerate(self.states)}
        self.alive = [sum(hull > 0 for _, _, hull in state) for state in self.states]

    def _reachable(self) -> list[State]:
        found, shooters = [tuple(unit.layers for unit in self.units)], set(_kinds(self.enemies))
        seen = set(found)
        for state in found:
            fresh = {after for shooter in shooters for after in self.successors(state, shooter)} - seen
            seen |= fresh
            found += sorted(fresh)
            if len(found) > MOST_STATES:
                raise TooLarge
        return sorted(found, key=lambda state: -sum(map(sum, state)))

    @property
    def firepower(self) -> list[list[Group]]:
        """For each phase of a round and each state, which units are alive to fire."""
        values = sorted({unit.design.initiative for unit in self.battle.units}, reverse=True)
        everybody = range(len(self.units))
        phases = [[place for place in everybody if self.units[place].design.initiative == it] for it in values]
        return [
            [tuple(self.kinds[place] for place in places if state[place][2]) for state in self.states]
            for places in ([list(everybody)] if self.battle.mode == "easy" else phases)
        ]

    def forget(self) -> None:
        """Frees what `under` has cached."""
        self._spreads.clear()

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
    def __init__(self, battle: Battle, role: Role) -> None:
        self._shots = [[it for it in easy_shots(fleet) if it.profile.damage] for fleet in battle.enemy(role).units]
        self._after: dict[tuple[State, Punch], State] = {}
        self._chains: dict[tuple[int, Punch], list[int]] = {}
        self._salvos: dict[Group, list[tuple[Shot, Chances]]] = {(): []}
        # Where hits are spread, it makes no difference which of several like fleets in a row is hurt.
        units = battle.side(role).units
        alike = battle.rules.assign == "spread" and not any(unit.shield or unit.armor for unit in units)
        runs = (list(run) for _, run in groupby(range(len(units)), _kinds(units).__getitem__))
        self._runs = [slice(run[0], run[-1] + 1) for run in runs if alike and len(run) > 1]
        super().__init__(battle, role)

    def successors(self, state: State, shooter: int) -> list[State]:
        return [self._hit(state, shot) for shot in self._shots[shooter]]

    def _hit(self, state: State, shot: Shot) -> State:
        key = state, _punch(shot)
        if key not in self._after:
            fleets, place = list(state), taker([hull for _, _, hull in state], self.battle.rules.assign)
            if place is not None:
                fleets[place] = absorb(state[place], shot.profile.damage, shot.weapon)[0]
            for run in self._runs:
                fleets[run] = sorted(fleets[run], reverse=True)
            self._after[key] = tuple(fleets)
        return self._after[key]

    def _chain(self, state: int, shot: Shot) -> list[int]:
        """The states after 0, 1, 2... such hits, up to the one with nothing left."""
        punch, path = _punch(shot), []
        while (state, punch) not in self._chains:
            path.append(state)
            if not self.alive[state]:
                self._chains[state, punch] = []
            else:
                state = self.number[self._hit(self.states[state], shot)]
        chain = self._chains[state, punch]
        for earlier in reversed(path):
            chain = self._chains[earlier, punch] = [earlier, *chain]
        return chain

    def _salvo(self, group: Group) -> list[tuple[Shot, Chances]]:
        """The group's hits, with neighbors that do the same damage counted together."""
        if group not in self._salvos:
            salvo = list(self._salvo(group[:-1]))
            for shot in self._shots[group[-1]]:
                together = [salvo.pop()[1]] if salvo and _punch(salvo[-1][0]) == _punch(shot) else []
                salvo.append((shot, summed([*together, hit_chances(shot)])))
            self._salvos[group] = salvo
        return self._salvos[group]

    def under(self, group: Group, state: int) -> Spread:
        salvo = self._salvo(group)
        spread = self._struck(state, *salvo[0]) if salvo else {state: 1.0}
        for shot, chances in salvo[1:]:
            spread = _mixed([(weight, self._struck(start, shot, chances)) for start, weight in spread.items()])
        return spread

    def _struck(self, state: int, shot: Shot, chances: Chances) -> Spread:
        chain = self._chain(state, shot)
        spread = dict(zip(chain, chances, strict=False))
        if len(chances) > len(chain):
            spread[chain[-1]] += sum(chances[len(chain) :])
        return spread


def _punch(shot: Shot) -> Punch:
    """Equal for shots whose hits do the same."""
    return shot.profile.damage, "hull-x2" in shot.weapon.keywords, "shield-x3" in shot.weapon.keywords


def _mixed(parts: list[tuple[float, Spread]]) -> Spread:
    if len(parts) == 1 and parts[0][0] == 1:
        return parts[0][1]
    mixed: Spread = defaultdict(float)
    for weight, part in parts:
        for state, chance in part.items():
            mixed[state] += weight * chance
    return mixed


class GroundFront(Front):
    """Asks the battle's own rules whom each enemy shoots and what a hit does, by posing its units in each state."""

    def __init__(self, battle: Battle, role: Role) -> None:
        self._turns: dict[tuple[State, int], dict[State, float]] = {}
        super().__init__(battle, role)
        self._pose(self.states[0])

    def _pose(self, state: State) -> None:
        for unit, layers in zip(self.units, state, strict=True):
            unit.shield, unit.armor, unit.hull = layers
            unit.status = "active" if unit.hull else "destroyed"

    def successors(self, state: State, shooter: int) -> dict[State, float]:
        self._pose(state)
        enemy, spread = self.enemies[shooter], {state: 1.0}
        target = next(ground_targets(self.battle, enemy), None)
        for shot in ground_shots(self.battle, enemy, target) if target else ():
            before, spread = spread, defaultdict(float)
            for start, weight in before.items():
                for hits, chance in enumerate(hit_chances(shot)):
                    if chance:
                        spread[self._after(start, shot, hits)] += weight * chance
        self._turns[state, shooter] = spread
        return spread

    def _after(self, state: State, shot: Shot, hits: int) -> State:
        if not hits or shot.target is None:
            return state
        self._pose(state)
        if shot.target.status == "active":
            inflict(MUTE, self.battle, shot.target, shot.profile.damage * hits, shot)
        return tuple((unit.shield, unit.armor, unit.hull) for unit in self.units)

    def under(self, group: Group, state: int) -> Spread:
        if not group:
            return {state: 1.0}
        if (group, state) not in self._spreads:
            first = self._turns[self.states[state], group[0]].items()
            parts = [(chance, self.under(group[1:], self.number[after])) for after, chance in first]
            self._spreads[group, state] = _mixed(parts)
        return self._spreads[group, state]
