"""Odds by fighting many battles with the very procedure that the table uses."""

from collections.abc import Callable
from math import sqrt
from random import Random
from typing import TypeVar

from referee.chance.progress import progress
from referee.games.sternenkinder.battles.shots import Shot
from referee.games.sternenkinder.battles.umpire import Umpire

T = TypeVar("T")
USUAL_RUNS = 10_000
USUAL_WORK = 120_000  # rolls and hits, a few seconds' worth
Z_95 = 1.96


class Roller(Umpire):
    def __init__(self, seed: int) -> None:
        self.random, self.work = Random(seed).random, 0

    def dice(self, shot: Shot) -> list[int]:
        self.work += 1 + shot.dice // 8
        return [int(6 * self.random()) + 1 for _ in range(shot.dice)]


def simulate(once: Callable[[Umpire], T], seed: int, runs: int | None) -> list[T]:
    """Without `runs`, long battles get fewer. That is decided by counting, so a seed always gives the same answer."""
    roller, results = Roller(seed), []
    done = 0.0
    with progress() as report:
        while done < 1:
            report(done)
            results.append(once(roller))
            done = len(results) / runs if runs else max(len(results) / USUAL_RUNS, roller.work / USUAL_WORK)
    return results


def margin(chances: list[float], runs: int) -> float:
    """How far the least certain of these shares may be off, 19 times in 20: the far end of its Wilson interval."""
    pull = Z_95**2 / runs
    return max(
        (pull * abs(0.5 - share) + sqrt(pull * (share * (1 - share) + pull / 4))) / (1 + pull) for share in chances
    )
