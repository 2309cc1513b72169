"""What a line costs at the prompt, save included, as a six-player game grows long.

usage: python tests/benchmarks/line_cost.py
"""

import os
import resource
import statistics
import tempfile
import time
from itertools import cycle

from referee import Table
from referee.common.completion import complete
from referee.common.preview import preview

PLAYERS = ["Ann", "Bob", "Cy", "Dee", "Eve", "Fay"]
LINES = cycle([*(f"{name}: gain 1 food" for name in PLAYERS), "end"])


def milliseconds(action, runs):
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        action()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def main():
    table = Table.new("sternenkinder", PLAYERS, save="game.toml", seed=1, options={"crisis": "off"})

    def play():
        reply = table.send(next(LINES))
        assert reply.accepted, reply.text

    costs = {}
    for length in (500, 5000):
        milliseconds(play, length - 100 - len(table.log))
        costs[length] = milliseconds(play, 100)
        print(f"at {length:4} lines: {costs[length]:.1f} ms a line, {os.path.getsize('game.toml') // 1000} kB")
    print(f"5000 against 500: {costs[5000] / costs[500]:.2f}x")
    table.send("set phase economy")
    for typed in ("b", "buy c", "buy 2 corvette"):
        check = milliseconds(lambda typed=typed: preview(table.draft(), typed), 9)
        tab = milliseconds(lambda typed=typed: complete(table.draft().fork(previewing=True), typed), 9)
        print(f"{typed!r:18}check while typing {check:.1f} ms, Tab {tab:.1f} ms")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["REFEREE_HOME"] = folder
        main()
