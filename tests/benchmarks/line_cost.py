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
from referee.games.sternenkinder.data.tables import RESOURCES, policies
from referee.moves.completion import complete
from referee.preview import preview

GOVERNMENTS = {"Ann": "autocracy", "Bob": "democracy", "Cy": "plutocracy", "Dee": "sociocracy", "Eve": "technocracy"}
GOVERNMENTS |= {"Fay": "empire"}
LINES = cycle([f"{name}: {verb} 1 food" for verb in ("gain", "pay") for name in GOVERNMENTS])


def middle_game():
    """Each player has a government with three policies, two built-up colonies on trade routes, and forces."""
    table = Table.new("sternenkinder", list(GOVERNMENTS), save="game.toml", seed=1, options={"crisis": "off"})
    state = table.position.state
    lines = ["phase economy"]
    for player in state.players:
        government = GOVERNMENTS[player.name]
        own = [name for name, policy in policies().items() if policy.government == government][:3]
        lines += [f"{player.name}.government {government}", f"{player.name}.policies {', '.join(own) or 'none'}"]
        lines += [f"{player.name}.{account} 40" for account in RESOURCES]
        lines += [f"{player.name}.units 4 k1, 2 apex, 4 tank, 2 infantry"]
        route, *others = (label for label in state.neighbors(player.home) if label in state.tiles)
        lines += [f"{route}.route yes"]
        for label in others[:2]:
            lines += [f"{label}.owner {player.name}", f"{label}.level 3", f"{label}.buildings food 2, awe 2, culture 1"]
    for line in lines:
        send(table, f"set {line}")
    return table


def send(table, line):
    reply = table.send(line)
    assert reply.accepted, f"{line}: {reply.text}"
    table.status()


def milliseconds(action, runs):
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        action()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def main():
    table, costs = middle_game(), {}

    def play():
        send(table, next(LINES))

    for length in (500, 5000):
        milliseconds(play, length - 100 - len(table.log))
        costs[length] = milliseconds(play, 100)
        print(f"at {length:4} lines: {costs[length]:.1f} ms a line, {os.path.getsize('game.toml') // 1000} kB")
    print(f"5000 against 500: {costs[5000] / costs[500]:.2f}x")
    for typed in ("b", "buy c", "buy 2 tank", "gain 1 food"):
        check = milliseconds(lambda typed=typed: preview(table.draft(), typed), 9)
        tab = milliseconds(lambda typed=typed: complete(table.draft().fork(previewing=True), typed), 9)
        print(f"{typed!r:18}check while typing {check:.1f} ms, Tab {tab:.1f} ms")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["REFEREE_HOME"] = folder
        main()
