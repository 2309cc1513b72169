"""Easy combat and bombardments in bulk: everything is rolled, and then the hits land one by one."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby

import numpy as np

from referee.games.sternenkinder.battles.bombardment import Planet, falls_outright
from referee.games.sternenkinder.battles.easy import easy_shots
from referee.games.sternenkinder.battles.odds.bulk.dice import BASE, Dice, Numbers, packed
from referee.games.sternenkinder.battles.odds.bulk.forces import Fight, Force
from referee.games.sternenkinder.battles.odds.outcomes import punch_of
from referee.games.sternenkinder.battles.shots import Shot
from referee.games.sternenkinder.battles.state import Battle

MOST_LOSS = 3  # that one point takes from a layer


class Salvo:
    """Shots in a row whose hits do the same. `pools` has each shooter's dice, by the roll needed and by `he`."""

    def __init__(self, shots: list[tuple[int, Shot]], dice: Dice) -> None:
        first = shots[0][1]
        self.punch, self.damage = dice.punch(first), first.profile.damage
        self.barrage, self.sure = first.shooter.has("rolling-barrage"), sum(shot.sure for _, shot in shots)
        self.shooters = slice(shots[0][0], shots[-1][0] + 1)
        self.pools: dict[tuple[int, bool], Numbers] = defaultdict(
            lambda: np.zeros(self.shooters.stop - self.shooters.start, np.int64)
        )
        for place, shot in shots:
            self.pools[shot.need, "he" in shot.weapon.keywords][place - self.shooters.start] += shot.dice
        dice.meter.spend(8 + 8 * len(shots))


def salvos(shots: Iterable[tuple[int, Shot]], dice: Dice) -> list[Salvo]:
    """Each shot comes with its shooter's place."""
    rows = groupby(shots, lambda it: (punch_of(it[1]), it[1].shooter.has("rolling-barrage")))
    return [Salvo(list(row), dice) for _, row in rows]


class Easy(Fight):
    def __init__(self, battle: Battle, dice: Dice) -> None:
        super().__init__(battle, dice)
        self._sides = [(self.red, self.blue, self._salvos(self.red)), (self.blue, self.red, self._salvos(self.blue))]

    def _salvos(self, force: Force) -> list[Salvo]:
        shots = ((place, shot) for place, fleet in enumerate(force.units) for shot in easy_shots(fleet))
        return salvos((it for it in shots if it[1].profile.damage), self.dice)

    def play_round(self) -> None:
        firing = [force.alive.copy() for force, _, _ in self._sides]
        for (force, enemy, fired), alive in zip(self._sides, firing, strict=True):
            for salvo in fired:
                shooters = alive[:, salvo.shooters]
                self.meter.spend(10 * len(salvo.pools), 0.003 * shooters.size * len(salvo.pools))
                pools = (self.hits(force, shooters @ dice, *roll) for roll, dice in salvo.pools.items())
                self._land(enemy, salvo, sum(pools, np.zeros(len(alive), np.int64)))

    def _land(self, force: Force, salvo: Salvo, hits: Numbers) -> None:
        runs = np.arange(len(hits))
        while len(going := (hits * force.alive[runs].any(axis=1)).nonzero()[0]):
            runs, hits = runs[going], hits[going]
            self.meter.spend(20, len(runs) * (0.1 + 0.001 * force.size))
            if salvo.barrage:
                hits = hits - self._barrage(force, salvo, runs)
            elif self.battle.rules.assign == "focus":
                targets, points = force.alive[runs].argmax(axis=1), len(salvo.damage)
                hits = force.suffer(self.dice, runs, targets, salvo.punch, hits * points) // points
            else:
                hits = hits - self._spread(force, salvo, runs, hits)

    def _barrage(self, force: Force, salvo: Salvo, runs: Numbers) -> int:
        """Lands one hit."""
        claims = force.alive[runs] if self.battle.rules.assign == "focus" else force.layers[runs] % BASE
        targets, punch = claims.argmax(axis=1), np.full(len(runs), salvo.punch)
        self.meter.spend(15, 0.008 * claims.size)
        spare = force.suffer(self.dice, runs, targets, punch, np.full(len(runs), len(salvo.damage)))
        force.roll_on(self.dice, runs, targets, punch, spare)
        return 1

    def _spread(self, force: Force, salvo: Salvo, runs: Numbers, hits: Numbers) -> Numbers:
        """Lands a hit on each fleet with most hull, up to one with shield or armor, which may stay the first in line.
        That one takes all the hits that can't reach its hull. Returns how many have landed."""
        layers = force.layers[runs]
        hulls = layers % BASE
        takers = hulls == hulls.max(axis=1)[:, None]
        covered = takers & (layers >= BASE)
        shares = takers.astype(np.int64)
        self.meter.spend(45, 0.3 * len(runs) + 0.032 * layers.size)
        if covered.any():
            if "h" not in salvo.damage:
                shares *= np.maximum(1, (layers // BASE**2 + layers // BASE % BASE) // (MOST_LOSS * len(salvo.damage)))
            shares *= covered.cumsum(axis=1) == covered
            self.meter.spend(25, 0.025 * layers.size)
        shares = np.clip(hits[:, None] - shares.cumsum(axis=1) + shares, 0, shares)
        rows, fleets = shares.nonzero()
        force.suffer(self.dice, runs[rows], fleets, salvo.punch, shares[rows, fleets] * len(salvo.damage))
        return np.asarray(shares.sum(axis=1))


class Bombardment:
    def __init__(self, shots: list[Shot], planet: Planet, dice: Dice) -> None:
        self.dice, self.salvos = dice, salvos(((0, shot) for shot in shots), dice)
        line = [(design, it) for design, it in zip(planet.defenders, planet.layers, strict=True) if any(it)]
        self.whole = np.array([*(1 if falls_outright(design) else packed(it) for design, it in line), 0])
        bare, self.ruinous = Planet.of([], planet.buildings, planet.colony, planet.eyes), 0
        while bare.colony:
            bare, self.ruinous = bare.struck(shots[0]), self.ruinous + 1

    def results(self, runs: int) -> list[tuple[int, bool, bool]]:
        """For each run: the hits, whether a defender stands, and whether the colony does."""
        total, beyond, fallen = np.zeros((3, runs), np.int64)
        layers = np.full(runs, self.whole[0])
        for salvo in self.salvos:
            hits = np.full(runs, salvo.sure)
            for roll, dice in salvo.pools.items():
                hits += self.dice.hits(np.full(runs, dice[0]), *roll)
            total += hits
            while len(struck := (hits * layers).nonzero()[0]):
                left, spare = self.dice.absorb(layers[struck], salvo.punch, hits[struck] * len(salvo.damage))
                fallen[struck] += left == 0
                layers[struck] = np.where(left, left, self.whole[fallen[struck]])
                hits[struck] = spare // len(salvo.damage)
                self.dice.meter.spend(18, 0.05 * runs)
            beyond += hits
            self.dice.meter.spend(10, 0.01 * runs)
        return list(zip(total.tolist(), (layers > 0).tolist(), (beyond < self.ruinous).tolist(), strict=True))
