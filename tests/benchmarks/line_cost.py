"""The CPU time of a line at the prompt, save included, as a six-player game grows long.

usage: python tests/benchmarks/line_cost.py
"""

import gc
import os
import statistics
import tempfile
import time
from itertools import cycle
from pathlib import Path

from late_games import GOVERNMENTS, late_sternenkinder, send
from msgspec.structs import replace

from referee import Table
from referee.storage.save import decode, encode
from referee_cli.main import OBJECTS_PER_COLLECTION

LINES = cycle([f"{name}: {verb} 1 food" for verb in ("gain", "pay") for name in GOVERNMENTS])
LENGTHS = (500, 5000, 20_000)
RUNS = 36


def lengthened(table, length):
    """The same position, with its last line repeated in the log."""
    save, path = decode(Path(table.path).read_bytes()), Path(f"{length}.toml")
    path.write_bytes(encode(replace(save, log=save.log[-1:] * length)))
    return Table.open(path)


def main():
    game = late_sternenkinder()
    send(game, "Ann: gain 1 food")
    tables = {length: lengthened(game, length) for length in LENGTHS}
    times = {length: [] for length in LENGTHS}
    for _ in range(RUNS):
        line = next(LINES)
        for length, table in tables.items():
            start = time.process_time()
            send(table, line)
            times[length].append(1000 * (time.process_time() - start))
    costs = {length: statistics.median(found) for length, found in times.items()}
    for length, cost in costs.items():
        size = os.path.getsize(f"{length}.toml") // 1000
        print(f"at {length:5} entries: {cost:.1f} ms a line, {cost / costs[LENGTHS[0]]:.2f}x, {size} kB")


if __name__ == "__main__":
    gc.set_threshold(OBJECTS_PER_COLLECTION)  # as the command does
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["REFEREE_HOME"] = folder
        main()
