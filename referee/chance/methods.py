"""Exact odds where they are quick, and otherwise a simulation with its margin."""

from collections.abc import Callable
from math import inf, sqrt
from typing import Any, Literal, TypeVar

from msgspec import Struct

from referee.chance.effort import ALL_WORK, EXACT_WORK, LEAST_WORK, USUAL_MEMORY, Budget, TooLarge, budgeted
from referee.english import plural
from referee.errors import Invalid

T = TypeVar("T")
Method = Literal["best", "exact", "simulated"]
METHODS = "best is exact where that is quick; exact insists"
USUAL_RUNS, MOST_RUNS, USUAL_SEED = 10_000, 1_000_000, 1
Z_95 = 1.96


def work_out(
    method: Method, runs: int | None, exactly: Callable[[Budget], T], simulate: Callable[[Budget], T], spent: float = 0
) -> T:
    """Only `method=exact` and a number of `runs` may keep the table waiting. `spent` went on reading the question."""
    if method != "simulated":
        with budgeted() if method == "exact" else budgeted(EXACT_WORK - spent, USUAL_MEMORY) as budget:
            try:
                return exactly(budget)
            except TooLarge:
                spent += budget.spent
    if method == "exact":
        raise Invalid("That is beyond exact odds, however long you wait. Leave out method=exact to simulate it.")
    with budgeted(inf if runs else max(LEAST_WORK, ALL_WORK - spent)) as budget:
        try:
            return simulate(budget)
        except TooLarge:
            raise Invalid("That is too large even to simulate quickly. Add runs=100 to wait for it.") from None


def margin(chances: list[float], runs: int) -> float:
    """How far the least certain of these shares may be off, 19 times in 20: the far end of its Wilson interval."""
    pull = Z_95**2 / runs
    return max(
        (pull * abs(0.5 - share) + sqrt(pull * (share * (1 - share) + pull / 4))) / (1 + pull) for share in chances
    )


def seed_or_usual(seed: int | None) -> int:
    return USUAL_SEED if seed is None else seed


class Sample(Struct, frozen=True):
    """How simulated odds came about. `noun` is what one run is."""

    noun: str
    method: Method
    runs: int
    seed: int
    margin: float

    @property
    def value(self) -> dict[str, Any]:
        return {"method": "simulated", "margin": self.margin, "runs": self.runs, "seed": self.seed}

    def __str__(self) -> str:
        why = "Too large to compute exactly at once, so simulated" if self.method == "best" else "Simulated"
        insist = ", and `method=exact` insists" if self.method == "best" else ""
        return (
            f"{why}: {plural(self.runs, self.noun)} with --seed {self.seed}. Each chance is within "
            f"{max(0.1, 100 * self.margin):.1f} points, 19 times in 20. `runs=N` simulates more{insist}."
        )


def unproven(chance: float) -> float:
    """For showing a simulated chance: a sample proves nothing certain."""
    return min(max(chance, 1e-9), 1 - 1e-9)
