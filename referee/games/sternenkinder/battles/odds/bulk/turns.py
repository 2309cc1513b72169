"""Ground and fast battles in bulk: policy.py and volley.py, for arrays.

All who are alive when their initiative comes take their turn. Which unit that is differs from run to run, so shooters,
weapons and targets are arrays too. An *arm* is one weapon of one design, by its number.
"""

from functools import cache

import numpy as np
from msgspec.structs import replace

from referee.games.sternenkinder.battles.blueprints import FORTRESS
from referee.games.sternenkinder.battles.odds.bulk.dice import BASE, Dice, Memo, Numbers
from referee.games.sternenkinder.battles.odds.bulk.forces import Fight, Force, best
from referee.games.sternenkinder.battles.shots import Shot, attack, has_decoy, parry, profile
from referee.games.sternenkinder.battles.state import Battle, Combatant
from referee.games.sternenkinder.battles.targets import by_priority, fast_bears, fast_shot
from referee.games.sternenkinder.battles.weapons import Weapon

DEADLY = 3 * BASE  # hits that destroy any unit


class Arsenal:
    """A force's arms, and whom each prefers. A *gun* is one unit's point defense weapon, by its number."""

    def __init__(self, fight: "Turns", force: Force, enemy: Force) -> None:
        self.force, self.enemy, battle, units = force, enemy, fight.battle, force.units
        firsts = {unit.design: unit for unit in reversed(units)}
        self.arms = [(unit, weapon) for unit in firsts.values() for weapon in unit.design.arms]
        starts = {unit.design: number for number, (unit, _) in reversed(list(enumerate(self.arms)))}
        self.first_arm = np.array([starts.get(unit.design, 0) for unit in units])
        self.arm_count = np.array([len(unit.design.arms) for unit in units])
        self.copies = np.array([unit.design.arms[weapon] for unit, weapon in self.arms], np.int64)
        self.reaches = np.array([unit.has("reach") for unit in units])
        self.has_barrage = any(unit.has("rolling-barrage") for unit in units)

        self.guns: list[tuple[int, Weapon]] = []
        self.gun_of = np.full((force.size, self.arm_count.max()), -1)  # by unit and the weapon's place
        for place, unit in enumerate(units if battle.mode == "fast" else ()):
            for slot, weapon in enumerate(unit.design.arms):
                if "pd" in weapon.keywords and parry(battle, unit, weapon, None):
                    self.gun_of[place, slot] = len(self.guns)
                    self.guns.append((place, weapon))
        self.owners = np.array([place for place, _ in self.guns], np.int64)
        self.loaded = np.array([units[place].design.arms[weapon] for place, weapon in self.guns], np.uint8)
        self.ready = np.zeros((0, len(self.guns)), np.uint8)  # by run and gun: the copies unused this round
        self.decoy_spent = np.zeros((0, force.size), bool)

        ranks = {unit.id: enemy.size - rank for rank, unit in enumerate(by_priority(battle, units[0]))}
        kinds = {unit.design: unit for unit in enemy.units}
        fight.meter.spend(len(self.arms) * (3 + 2 * len(kinds) + 0.15 * enemy.size) + 4 * len(self.guns))
        self.wishes = np.zeros((len(self.arms), enemy.size), np.uint8)  # the highest first, and 0 never
        for number, (unit, weapon) in enumerate(self.arms):
            suits = {design: fight.may_aim(unit, weapon, target) for design, target in kinds.items()}
            self.wishes[number] = [ranks[it.id] if suits[it.design] else 0 for it in enemy.units]
            if battle.mode == "ground":  # a unit picks one target for all its weapons, by its first arm's row
                self.wishes[starts[unit.design]] |= self.wishes[number]
        designs = [unit.design for unit in enemy.units]
        self.enemy_kinds = np.array([designs.index(design) for design in designs])
        self.fortresses = np.array([unit.type == FORTRESS for unit in enemy.units])
        self.front, self.rear = (np.array([it.has(word) for it in enemy.units]) for word in ("frontline", "rear"))
        self.has_fortress, self.has_screen = self.fortresses.any(), self.front.any() and self.rear.any()


class Turns(Fight):
    def __init__(self, battle: Battle, dice: Dice) -> None:
        super().__init__(battle, dice)
        self.arsenals = Arsenal(self, self.red, self.blue), Arsenal(self, self.blue, self.red)
        self._shots, self._parries = Memo(self._shot_figures, 9), Memo(self._parry_figures, 4)
        self._shot = cache(self._shot_of)
        self._guarded = any(arsenal.guns for arsenal in self.arsenals)
        values = sorted({unit.design.initiative for unit in battle.units if unit.design.arms}, reverse=True)
        self._phases = [[self._shooters(arsenal, value) for arsenal in self.arsenals] for value in values]

    def may_aim(self, shooter: Combatant, weapon: Weapon, target: Combatant) -> bool:
        bears = self.battle.mode == "ground" or fast_bears(shooter, weapon, target)
        return bears and profile(weapon, target.design) is not None

    def aim(self, shooter: Combatant, weapon: Weapon, target: Combatant) -> Shot | None:
        """The shot of one copy."""
        return (attack if self.battle.mode == "ground" else fast_shot)(self.battle, shooter, weapon, 1, target)

    def _shooters(self, arsenal: Arsenal, initiative: int) -> tuple[Numbers, Numbers]:
        """Those who fire at that initiative, and for each the last in its row that may roll together with it."""
        designs = [unit.design for unit in arsenal.force.units]
        places = [place for place, it in enumerate(designs) if it.initiative == initiative]
        lasts = list(range(len(places)))
        for index in reversed(lasts[:-1]):
            design = designs[places[index]]
            if design is designs[places[index + 1]] and len(design.arms) == 1 and not self._guarded:
                lasts[index] = lasts[index + 1]
        return np.array(places, np.int64), np.array(lasts, np.int64)

    def reload(self) -> None:
        runs = len(self.red.layers)
        for arsenal in self.arsenals:
            arsenal.ready = np.tile(arsenal.loaded, (runs, 1))
            arsenal.decoy_spent = np.zeros((runs, arsenal.force.size), bool)
        self.meter.spend(15)

    def play_round(self) -> None:
        self.reload()
        for phase in self._phases:
            queues = [
                (side, _Queue(self.arsenals[side].force, places, lasts))
                for side, (places, lasts) in enumerate(phase)
                if len(places)
            ]
            self.meter.spend(25 * len(queues), sum(0.1 * len(it.taken) + 0.015 * it.order.size for _, it in queues))
            while queues := [(side, queue) for side, queue in queues if len(queue.runs)]:
                for side, queue in queues:
                    queue.advance(self.turn(side, queue.runs, *queue.next()))

    def turn(self, side: int, runs: Numbers, units: Numbers, alike: Numbers | None = None) -> Numbers:
        """Up to `alike` like units fire together, as long as their target is sure to last. Returns how many did."""
        arsenal, fired = self.arsenals[side], np.ones(len(runs), np.int64)
        first_arms, counts, on_the_ground = arsenal.first_arm[units], arsenal.arm_count[units], self._on_the_ground
        self.meter.spend(25, 0.06 * len(runs))
        for slot in range(counts.max()):
            if not slot or not on_the_ground:
                firing = (counts > slot).nonzero()[0]
                targets, found = self._targets(arsenal, runs[firing], units[firing], first_arms[firing] + slot)
                if alike is not None:
                    fired[firing] = alike[firing]  # without a target, none of them has one
            else:
                found = ((counts[firing] > slot) & arsenal.enemy.alive[runs[firing], targets]).nonzero()[0]
            firing, targets = firing[found], targets[found]
            if len(firing):
                most = None if alike is None else alike[firing]
                fired[firing] = self._volley(side, runs[firing], units[firing], slot, targets, most)
        return fired

    @property
    def _on_the_ground(self) -> bool:
        return self.battle.mode == "ground"

    def _targets(self, arsenal: Arsenal, runs: Numbers, units: Numbers, arms: Numbers) -> tuple[Numbers, Numbers]:
        alive = arsenal.enemy.alive.take(runs, axis=0)
        scores = arsenal.wishes.take(arms, axis=0) * alive
        if self._on_the_ground and arsenal.has_fortress:
            scores *= arsenal.fortresses | ~(alive & arsenal.fortresses).any(axis=1)[:, None]
            self.meter.spend(12, 0.06 * len(runs) + 0.0005 * scores.size)
        if self._on_the_ground and arsenal.has_screen:
            scores *= ~(arsenal.rear & ((alive & arsenal.front).any(axis=1) & ~arsenal.reaches[units])[:, None])
            self.meter.spend(15, 0.07 * len(runs) + 0.0005 * scores.size)
        return best(self.dice, scores)

    def _volley(
        self, side: int, runs: Numbers, units: Numbers, slot: int, targets: Numbers, most: Numbers | None
    ) -> Numbers | int:
        arsenal = self.arsenals[side]
        enemy, arms = arsenal.enemy, arsenal.first_arm[units] + slot
        keys = (arms * BASE + arsenal.enemy_kinds[targets]) * 2 + side
        dice, need, explosive, sure, punch, points, parryable, decoy, barrage = self._shots(keys)
        copies, shooters = arsenal.copies[arms], None
        self.meter.spend(40, 0.12 * len(runs))
        if arsenal.guns and not self.battle.rules.pd_reuse:
            dual = ((arsenal.gun_of[units, slot] >= 0) & (points > 0)).nonzero()[0]
            cells = runs[dual], arsenal.gun_of[units[dual], slot]
            copies[dual], arsenal.ready[cells] = arsenal.ready[cells], 0
            self.meter.spend(12, 0.03 * len(runs))
        if most is not None and points.all():
            spare = self.dice.absorb(enemy.layers[runs, targets], punch, DEADLY * points)[1]
            at_best = np.maximum(1, copies * (dice + dice * explosive + sure))
            shooters = np.minimum(most, (DEADLY - spare // points - 1) // at_best + 1)
            copies = copies * shooters
            self.meter.spend(20, 0.05 * len(runs))
        hits = self.hits(arsenal.force, copies * dice, need, explosive) + copies * sure
        if self.arsenals[1 - side].guns and len(met := (hits * parryable).nonzero()[0]):
            hits[met] = self._defend(side, runs[met], units[met], targets[met], keys[met], hits[met], decoy[met])
        if len(struck := hits.nonzero()[0]):
            runs, targets, punch = runs[struck], targets[struck], punch[struck]
            spare = enemy.suffer(self.dice, runs, targets, punch, (hits * points)[struck])
            if arsenal.has_barrage:
                enemy.roll_on(self.dice, runs, targets, punch, spare * barrage[struck])
        return 1 if shooters is None else shooters

    def _defend(
        self, side: int, runs: Numbers, units: Numbers, targets: Numbers, keys: Numbers, hits: Numbers, decoy: Numbers
    ) -> Numbers:
        """The hits that get through. Copies of a gun roll together, as many as are sure to be needed."""
        spent, guard = self.arsenals[side].decoy_spent, self.arsenals[1 - side]
        covering = guard.force.alive.take(runs, axis=0).take(guard.owners, axis=1) & (guard.ready[runs] > 0)
        scores = covering.view(np.uint8) + (covering & (guard.owners == targets[:, None]))  # the target's own first
        self.meter.spend(30, 0.1 * len(runs) + 0.004 * scores.size)
        flying = np.arange(len(runs))
        while len(flying):
            guns, found = best(self.dice, scores[flying])
            if not len(found):
                break
            flying, guns = flying[found], guns[found]
            rows, left = runs[flying], hits[flying]
            dice, need, explosive, sure = self._parries(keys[flying] * BASE**2 + guns)
            ready = guard.ready[rows, guns]
            copies = np.minimum(ready, (left - 1) // np.maximum(1, dice + dice * explosive + sure) + 1)
            guard.ready[rows, guns] = ready - copies
            scores[flying, guns] *= ready > copies
            scored = self.hits(guard.force, copies * dice, need, explosive) + copies * sure
            if np.count_nonzero(decoy):
                fooled = (scored * decoy[flying] > 0) & ~spent[rows, units[flying]]
                spent[rows, units[flying]] |= fooled
                scored -= fooled
            hits[flying] = left = np.maximum(0, left - scored)
            self.meter.spend(55, 0.15 * len(flying))
            flying = flying[left > 0]
        return hits

    def _shot_of(self, key: int) -> Shot | None:
        (arm, target), arsenal = divmod(key // 2, BASE), self.arsenals[key % 2]
        return self.aim(*arsenal.arms[arm], arsenal.enemy.units[target])

    def _shot_figures(self, key: int) -> list[int]:
        self.meter.spend(25)
        if not (shot := self._shot(key)):
            return [0, 6, 0, 0, 0, 0, 0, 0, 0]
        traits = shot.parryable, has_decoy(shot), shot.shooter.has("rolling-barrage")
        return [*_roll_figures(shot), self.dice.punch(shot), len(shot.profile.damage), *traits]

    def _parry_figures(self, key: int) -> list[int]:
        self.meter.spend(15)
        key, gun = divmod(key, BASE**2)
        guard = self.arsenals[1 - key % 2]
        place, weapon = guard.guns[gun]
        shot = parry(self.battle, guard.force.units[place], weapon, self._shot(key))
        assert shot is not None
        return _roll_figures(shot)


def _roll_figures(shot: Shot) -> list[int]:
    return [shot.dice, shot.need, "he" in shot.weapon.keywords, shot.sure]


class _Queue:
    """In each run, a side's units that are alive as their initiative comes. `runs` are those with any left to fire."""

    def __init__(self, force: Force, places: Numbers, lasts: Numbers) -> None:
        alive = force.alive[:, places]
        self.places, self.lasts, self.has_rows = places, lasts, bool((lasts != np.arange(len(lasts))).any())
        self.order, self.counts = np.argsort(~alive, axis=1, kind="stable"), alive.cumsum(axis=1)
        self.taken, self.runs = np.zeros(len(alive), np.int64), self.counts[:, -1].nonzero()[0]

    def next(self) -> tuple[Numbers, Numbers | None]:
        """The unit on turn in each of the runs, and how many like it wait in a row, if any do."""
        taken = self.taken[self.runs]
        index = self.order[self.runs, taken]
        alike = self.counts[self.runs, self.lasts[index]] - taken if self.has_rows else None
        return self.places[index], alike if alike is not None and alike.max() > 1 else None

    def advance(self, fired: Numbers) -> None:
        self.taken[self.runs] += fired
        self.runs = self.runs[self.taken[self.runs] < self.counts[self.runs, -1]]


class Duel(Turns):
    """One ship's given shots at another."""

    def __init__(self, battle: Battle, shots: list[Shot], dice: Dice) -> None:
        self._given = {shot.weapon: shot for shot in shots}
        super().__init__(battle, dice)

    def may_aim(self, shooter: Combatant, weapon: Weapon, target: Combatant) -> bool:
        return weapon in self._given

    def aim(self, shooter: Combatant, weapon: Weapon, target: Combatant) -> Shot:
        shot = self._given[weapon]
        return replace(shot, copies=1, sure=shot.sure // shot.copies)

    def layers_left(self, runs: int) -> Numbers:
        self.line_up(runs)
        self.reload()
        self.turn(0, np.arange(runs), np.zeros(runs, np.int64))
        return self.blue.layers[:, 0]
