"""How many runs a simulation gets. A small first batch shows what a run costs, and that sizes the rest."""

from collections import Counter
from collections.abc import Callable, Hashable
from typing import TypeVar

from referee.chance.effort import USUAL_WORK, Budget, TooLarge
from referee.chance.methods import USUAL_RUNS, seed_or_usual
from referee.games.sternenkinder.battles.bombardment import Planet
from referee.games.sternenkinder.battles.keys import Keys
from referee.games.sternenkinder.battles.odds.bulk.dice import Dice, Meter, unpacked
from referee.games.sternenkinder.battles.odds.bulk.forces import Survivors
from referee.games.sternenkinder.battles.odds.bulk.salvos import Bombardment, Easy
from referee.games.sternenkinder.battles.odds.bulk.turns import Duel, Turns
from referee.games.sternenkinder.battles.policy import MOST_ROUNDS
from referee.games.sternenkinder.battles.shots import Shot
from referee.games.sternenkinder.battles.state import Battle, Layers

T = TypeVar("T", bound=Hashable)
FIRST_RUNS = 200
MOST_CELLS = 1_000_000  # runs in a batch, times the columns of each
LONGER = 1.4  # how much longer a large batch lasts than the first, for its slowest run


class Simulation:
    def __init__(self, keys: Keys, budget: Budget) -> None:
        self.keys, self.budget, self.meter = keys, budget, Meter(budget)
        self.dice = Dice(seed_or_usual(keys.seed), self.meter)
        self.stopped = 0  # the round after which battles were left undecided, unless `rounds` asked for that
        self._span = 0.0, 1.0  # the shares of the whole at which this batch starts and ends

    def battles(self, battle: Battle) -> Counter[Survivors]:
        fight = (Easy if battle.mode == "easy" else Turns)(battle, self.dice)

        def batch(runs: int) -> Counter[Survivors]:
            ended, undecided, played = Counter[Survivors](), Counter[Survivors](), 0
            try:
                for played, (ended, undecided, share) in enumerate(fight.rounds(runs), 1):  # noqa: B007
                    self.budget.done = self._span[0] + share * (self._span[1] - self._span[0])
                    if played == (self.keys.rounds or MOST_ROUNDS):
                        break
            except TooLarge:
                if not played or self._span[0]:
                    raise
            if undecided and played != self.keys.rounds:
                self.stopped = played
            return ended + undecided

        return self._repeat(batch, sum(1 + len(unit.design.point_defense) for unit in battle.units))

    def shots(self, battle: Battle, shots: list[Shot]) -> Counter[Layers]:
        duel = Duel(battle, shots, self.dice)
        left = self._repeat(lambda runs: Counter(duel.layers_left(runs).tolist()))
        return Counter({unpacked(layers): count for layers, count in left.items()})

    def bombardments(self, shots: list[Shot], planet: Planet) -> Counter[tuple[int, bool, bool]]:
        bombardment = Bombardment(shots, planet, self.dice)
        return self._repeat(lambda runs: Counter(bombardment.results(runs)))

    def _repeat(self, batch: Callable[[int], Counter[T]], columns: int = 1) -> Counter[T]:
        largest, results = min(USUAL_RUNS, MOST_CELLS // columns), Counter[T]()
        wanted = self.keys.runs
        if not wanted:
            prepared, first = self.meter.fixed, min(FIRST_RUNS, largest)
            results = batch(first)
            fixed, each = LONGER * (self.meter.fixed - prepared), max(1, self.meter.growing) / first
            room = min(USUAL_WORK + fixed / 2, 0.8 * (self.budget.work - self.budget.spent))
            more = min(room / (each + fixed / largest), (room - fixed) / each)
            wanted = min(USUAL_RUNS, round(first + more) // 100 * 100)
        while (done := results.total()) < wanted:
            runs = min(largest, wanted - done)
            self._span = done / wanted, (done + runs) / wanted
            self.budget.done = self._span[0]
            try:
                results += batch(runs)
            except TooLarge:
                break
        return results
