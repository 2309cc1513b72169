"""The hardest Tiny Epic Galaxies odds, seven dice with seven paid rerolls, beside the easiest, as ratios in one run.

usage: python tests/benchmarks/roll_odds.py [RUNS]
"""

import statistics
import subprocess
import sys
import time

from referee.calculating import calculate
from referee.games import find_game

GAME = "tiny-epic-galaxies"
REFEREE = [sys.executable, "-c", "from referee_cli.main import main; main()", "odds", GAME, "roll"]
CASES = {
    "one die, no reroll": "want=m dice=1 free=no",
    "7 dice, 7 paid: 4 wanted": "want=d,d,d,m dice=7 energy=7",
    "7 dice, 7 paid: all six faces and a pair": "want=m,m,en,cu,d,ec,co dice=7 energy=7",
    "the same, with advice": "want=m,m,en,cu,d,ec,co have=m,en,en,cu,d,ec,co energy=7",
}


def timed(function, *arguments, **settings):
    start = time.perf_counter()
    function(*arguments, **settings)
    return time.perf_counter() - start


def main(runs):
    game = find_game(GAME)
    alone, cold = {name: [] for name in CASES}, {name: [] for name in CASES}
    for _ in range(runs + 1):
        for name, keys in CASES.items():
            alone[name].append(timed(calculate, game, "odds", ["roll", *keys.split()]))
            cold[name].append(timed(subprocess.run, [*REFEREE, *keys.split()], capture_output=True, check=True))
    base = statistics.median(next(iter(cold.values()))[1:])
    print(f"{'':42}{'the sum':>10}{'cold command':>16}")
    for name in CASES:
        sum_time, cold_time = statistics.median(alone[name][1:]), statistics.median(cold[name][1:])
        print(f"{name:42}{1000 * sum_time:7.1f} ms{1000 * cold_time:6.0f} ms  {cold_time / base:.2f}x")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 11)
