"""`moves`, Tab and a phone's next step, as multiples of a line at the prompt: python tests/benchmarks/steps.py

Each is timed in CPU time, straight after a line, so that nothing is remembered of the position.
"""

import gc
import os
import statistics
import tempfile
import time
from functools import partial

from late_games import large_senate, late_sternenkinder, send

from referee_cli.main import OBJECTS_PER_COLLECTION

gc.set_threshold(OBJECTS_PER_COLLECTION)  # as the command does

RUNS = 3


def milliseconds(action):
    start = time.process_time()
    action()
    return 1000 * (time.process_time() - start)


def measure(table, moment, account):
    """For the player on turn: the first step, and the next one after each verb on the keypad."""
    name = table.position.active
    seat, lines = table.sit(name), []

    def cost(action):
        times = []
        for _ in range(RUNS):
            lines.append(milliseconds(lambda: send(table, f"{name}: gain 1 {account}")))
            times.append(milliseconds(action))
        return statistics.median(times)

    table.send("moves")  # which loads the code
    verbs = [button.text for button in seat.taps().buttons]
    costs = {
        "moves": cost(lambda: table.send("moves")),
        "Tab": cost(lambda: table.host.completions("")),
        "keypad": cost(seat.taps),
    }
    tabs = {verb: cost(partial(table.host.completions, f"{verb} ")) for verb in verbs}
    taps = {verb: cost(partial(seat.taps, verb)) for verb in verbs}
    for kind, found in (("Tab", tabs), ("tap", taps)):
        costs |= {f"{kind} after `{verb}`": found[verb] for verb in sorted(found, key=found.get)[-1:]}
    line = statistics.median(lines)
    print(f"{moment}: a line {line:.1f} ms;", ", ".join(f"{what} {it / line:.1f}x" for what, it in costs.items()))


def sternenkinder():
    table = late_sternenkinder()
    for phase in ("politics", "economy", "movement"):
        send(table, f"set phase {phase}")
        measure(table, f"Sternenkinder, {phase}", "food")


def senate():
    table = large_senate()
    measure(table, "Senate, setup", "cr")
    for phase in ("production", "movement"):
        send(table, f"set phase {phase}", "Ann: flip")
        measure(table, f"Senate, {phase}", "cr")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["REFEREE_HOME"] = folder
        sternenkinder()
        senate()
