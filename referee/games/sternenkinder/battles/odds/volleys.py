"""Exact odds of ships without a map: one ship's attack, and a fast battle that is small enough.

A position has two parts. The *pose* is who is alive, whose turn it is and which weapons are used, and it alone decides
the next volley and how many hits land. The *damage* only decides whether those hits kill. Poses are few, so each is
worked out once, by the battle's own rules.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from heapq import heappop, heappush

from msgspec import Struct

from referee.chance.effort import Budget, TooLarge
from referee.games.sternenkinder.battles import rounds
from referee.games.sternenkinder.battles.odds.fronts import State
from referee.games.sternenkinder.battles.odds.outcomes import Tally, hit_chances
from referee.games.sternenkinder.battles.shots import Shot, absorb, has_decoy, parries
from referee.games.sternenkinder.battles.state import Battle, Layers, Status
from referee.games.sternenkinder.battles.targets import next_shot
from referee.games.sternenkinder.battles.umpire import MUTE
from referee.games.sternenkinder.battles.volley import fall, guards
from referee.games.sternenkinder.battles.weapons import Weapon

WORTH_TRYING = 0.8  # of the budget, with more than two ships on a side: these seldom fit, and only show that late
MOST_VOLLEYS = 200  # in a round, each a level of recursion


class Pose(Struct, frozen=True, cache_hash=True):
    """For each unit: its status, whether it has acted, its decoy, and the weapons that have fired and parried."""

    units: tuple[tuple[Status, bool, bool, tuple[str, ...], tuple[str, ...]], ...]
    queue: tuple[str, ...]
    begun: bool
    over: bool

    @classmethod
    def of(cls, battle: Battle) -> "Pose":
        units = (
            (it.status, it.acted, it.decoy_spent, tuple(it.fired), tuple(it.parried))
            if it.present
            else (it.status, True, False, (), ())
            for it in battle.units
        )
        return cls(tuple(units), tuple(battle.queue), battle.begun, battle.stage == "over")

    def strike(self, battle: Battle) -> None:
        for unit, (status, acted, decoy_spent, fired, parried) in zip(battle.units, self.units, strict=True):
            unit.status, unit.acted, unit.decoy_spent = status, acted, decoy_spent
            unit.fired, unit.parried = list(fired), list(parried)
        battle.queue, battle.begun, battle.stage = list(self.queue), self.begun, "over" if self.over else "combat"


def _pose_work(battle: Battle) -> float:
    """Of taking a pose, or striking one."""
    return 2 + sum(0.8 + 0.02 * (len(unit.fired) + len(unit.parried)) for unit in battle.units)


def landings(battle: Battle, shot: Shot, budget: Budget) -> Iterator[tuple[int, float]]:
    """Each number of hits that gets past point defense, with its chance. The battle is posed as that leaves it."""
    assert shot.target is not None
    shot.shooter.fired += [shot.weapon.id] * shot.copies
    guns = list(parries(battle, guards(battle, shot.target), shot)) if shot.parryable else []
    decoy, flying = has_decoy(shot), defaultdict[tuple[int, bool], float](float)
    flying.update({(hits, False): chance for hits, chance in enumerate(hit_chances(shot)) if chance})
    ended: list[tuple[int, bool, int, float]] = []
    for used, gun in enumerate(guns):
        budget.spend(2 + len(flying) * (2 + 0.5 * len(hit_chances(gun))))
        before, flying = flying, defaultdict(float)
        for (hits, fooled), weight in before.items():
            if not hits:
                ended.append((0, fooled, used, weight))
                continue
            for scored, chance in enumerate(hit_chances(gun)):
                lost = decoy and not fooled and scored > 0
                if chance:
                    flying[max(0, hits - scored + lost), fooled or lost] += weight * chance
    ended += [(hits, fooled, len(guns), weight) for (hits, fooled), weight in flying.items()]
    start, work = Pose.of(battle), 2 * _pose_work(battle)
    budget.spend(15 + work + 3 * sum(len(unit.design.point_defense) for unit in battle.units))
    for hits, fooled, used, weight in ended:
        budget.spend(work + 0.15 * used)
        start.strike(battle)
        shot.shooter.decoy_spent |= fooled
        for gun in guns[:used]:
            gun.shooter.parried.append(gun.weapon.id)
        yield hits, weight


def exact_shot(battle: Battle, shots: list[Shot], budget: Budget) -> dict[Layers, float]:
    """The chance of each state in which the volleys leave their target."""
    battle.stage = "combat"
    whole = battle.defender.units[0].layers
    spread = {Pose.of(battle): {whole: 1.0}}
    for number, shot in enumerate(shots):
        budget.done = number / len(shots)
        before, spread = spread, defaultdict(lambda: defaultdict(float))
        for pose, damage in before.items():
            pose.strike(battle)
            for hits, chance in landings(battle, shot, budget):
                felt = min(hits * len(shot.profile.damage), sum(whole))
                budget.spend(len(damage) * (1 + 0.2 * felt))
                after = spread[Pose.of(battle)]
                for layers, weight in damage.items():
                    after[absorb(layers, shot.profile.damage * hits, shot.weapon)[0]] += weight * chance
    total: dict[Layers, float] = defaultdict(float)
    for damage in spread.values():
        for layers, weight in damage.items():
            total[layers] += weight
    return total


class _Step(Struct, eq=False):
    """What follows a pose. `harm` is the chance that something is damaged before the next round starts, and `order`
    rises within a round."""

    pose: Pose
    order: int
    harm: float = 0.0
    shot: Shot | None = None
    target: int = 0
    felt: int = 0  # the most damage points that its outcomes land, added up
    misses: list[tuple[float, "_Step"]] = []
    hits: list[tuple[float, str, Pose, Pose]] = []  # the chance, the damage, and the poses if it spares or kills


class FastBattle:
    def __init__(self, battle: Battle, budget: Budget) -> None:
        self.battle, self.tally, self.budget = battle, Tally(), budget
        self.steps: dict[Pose, _Step] = {}
        self._absorb = cache(self._absorbed)
        if max(len(battle.attacker.units), len(battle.defender.units)) > 2:
            budget.work *= WORTH_TRYING
        self.volleys = sum(len(unit.design.arms) for unit in battle.units)
        if self.volleys > MOST_VOLLEYS:
            raise TooLarge

    def _absorbed(self, layers: Layers, points: str, weapon: Weapon) -> Layers:
        self.budget.spend(2 + 0.2 * min(len(points), sum(layers)), 250)
        return absorb(layers, points, weapon)[0]

    def _pass_idle_turns(self) -> Pose:
        """On to the next volley, or to the start of a round."""
        battle, number = self.battle, self.battle.round
        rounds.settle(MUTE, battle)
        while battle.round == number and (unit := battle.current) and not next_shot(battle, unit):
            self.budget.spend(10 + len(battle.units) * (0.5 + 0.3 * len(unit.design.arms)))
            rounds.end_turn(MUTE, battle, unit)
        return Pose.of(battle)

    def step(self, pose: Pose) -> _Step:
        if pose in self.steps:
            return self.steps[pose]
        order = sum((1000 if acted else 0) + len(fired) for _, acted, _, fired, _ in pose.units) if pose.begun else -1
        step = self.steps[pose] = _Step(pose, order)
        battle, misses = self.battle, []
        pose.strike(battle)
        if unit := battle.current:
            battle.begun, step.shot = True, next_shot(battle, unit)
            if step.shot and (target := step.shot.target):
                step.target = [each.id for each in battle.units].index(target.id)
                work = 30 + 4 * _pose_work(battle) + len(unit.design.arms) * (2 + 0.02 * len(unit.fired))
                for hits, chance in landings(battle, step.shot, self.budget):
                    self.budget.spend(work, 600 + 400 * len(pose.units) + hits * len(step.shot.profile.damage))
                    step.felt += min(hits * len(step.shot.profile.damage), sum(target.layers))
                    landed = Pose.of(battle)
                    spared = self._pass_idle_turns()
                    if hits:
                        landed.strike(battle)
                        fall(battle, target, unit)
                        step.hits.append((chance, step.shot.profile.damage * hits, spared, self._pass_idle_turns()))
                    else:
                        misses.append((chance, spared))
            else:
                misses.append((1.0, self._pass_idle_turns()))
        self.budget.spend(20 + 3 * len(pose.units))
        step.misses = [(chance, self.step(after)) for chance, after in misses if after.begun]
        step.harm = sum(hit[0] for hit in step.hits) + sum(chance * after.harm for chance, after in step.misses)
        return step

    def new_round(self, pose: Pose) -> Pose:
        """The start of the round that follows if nobody is damaged."""
        pose.strike(self.battle)
        number = self.battle.round
        while self.battle.round == number and (unit := self.battle.current):
            self.budget.spend(8 + 0.5 * len(pose.units))
            rounds.end_turn(MUTE, self.battle, unit)
        return Pose.of(self.battle)

    def run(self) -> Tally:
        start = tuple(unit.layers for unit in self.battle.units)
        full = sum(map(sum, start))
        levels: list[dict[State, dict[Pose, float]]] = [
            defaultdict(lambda: defaultdict(float)) for _ in range(full + 1)
        ]
        levels[full][start][Pose.of(self.battle)] = 1.0
        new_round = cache(self.new_round)
        while levels:
            self.budget.done = 1 - len(levels) / (full + 1)
            self.budget.spend(0.03 * len(levels))
            self.budget.expect(0, (500 + 8 * len(start)) * sum(map(len, levels)))
            for damage, entering in levels.pop().items():
                self.budget.spend(5 + 2 * len(entering))
                for step, mass in self._visits(entering, new_round):
                    self._land(step, mass, damage, levels)
        return self.tally

    def _visits(self, entering: dict[Pose, float], new_round: Callable[[Pose], Pose]) -> Iterator[tuple[_Step, float]]:
        """How often each step is reached while the damage stays as it is, through any number of harmless rounds."""
        masses: dict[_Step, float] = defaultdict(float)
        for pose, mass in entering.items():
            if pose.over:
                self.end(pose, mass)
                continue
            step = self.step(pose)
            masses[step] += mass
            if step.harm < 1 - 1e-14:
                again = self.step(new_round(pose))
                if again.pose.over or not again.harm:
                    self.end(again.pose, mass * (1 - step.harm))
                else:
                    masses[again] += mass * (1 - step.harm) / again.harm
        waiting = sorted((step.order, id(step), step) for step in masses)
        while waiting:
            step = heappop(waiting)[2]
            yield step, masses[step]
            for chance, after in step.misses:
                if after not in masses:
                    heappush(waiting, (after.order, id(after), after))
                masses[after] += masses[step] * chance

    def _land(self, step: _Step, mass: float, damage: State, levels: list[dict[State, dict[Pose, float]]]) -> None:
        if step.shot is None:
            self.budget.spend(2)
            return
        before, head, tail = damage[step.target], damage[: step.target], damage[step.target + 1 :]
        level = len(levels) - sum(before)
        for chance, points, spared, killed in step.hits:
            left = self._absorb(before, points, step.shot.weapon)
            levels[level + sum(left)][(*head, left, *tail)][spared if left[2] else killed] += mass * chance
        self.budget.spend(2.5 + len(step.hits) * (1.6 + 0.03 * len(damage)))

    def end(self, pose: Pose, mass: float) -> None:
        alive, split = [status == "active" for status, *_ in pose.units], len(self.battle.attacker.units)
        self.tally.add(mass, sum(alive[:split]), sum(alive[split:]))


def exact_fast(battle: Battle, budget: Budget) -> Tally:
    """For a started battle, which is used up. Raises TooLarge."""
    return FastBattle(battle, budget).run()
