"""Far more random games, odd lines and mangled saves than the tests have time for. Prints each fault with its seed.

usage: python tests/benchmarks/long_play.py games|sets|wars|battles|lines|rosters|saves [FIRST-]LAST [GAME...]

Each seed from FIRST (or 1) to LAST is one trial for each game. `sets` are games of Star Realms with expansions,
and `wars` Sternenkinder's late games.
"""

import os
import random
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from referee.games import find_game, game_ids

TESTS = Path(__file__).parents[1]
sys.path.insert(0, str(TESTS))
from support.mangling import try_a_mangled_save  # noqa: E402
from support.odd_lines import try_odd_lines  # noqa: E402
from support.odd_rosters import try_an_odd_roster  # noqa: E402
from support.random_play import players_in  # noqa: E402

SCRUTINY = 0.02
ODD_LINES = 100
FILES = {"games": "test_random*.py", "sets": "test_sets.py", "wars": "test_random_wars.py"}
FILES |= {"battles": "test_skirmish.py", "lines": "test_*.py"}


def trial_of(kind, game):
    """A function that takes a seed, raises a fault, and returns a count. None if the game has no such trial."""
    if kind == "saves":
        examples = sorted((TESTS.parent / "saves").glob(f"{game.id}*.toml"))
        return lambda seed: try_a_mangled_save(examples[seed % len(examples)], random.Random(seed))
    if kind == "rosters":
        return (lambda seed: try_an_odd_roster(random.Random(seed))) if game.id == "sternenkinder" else None
    players = players_in(game, FILES[kind])
    if kind == "wars":
        players = [it for it in players if it.__name__ == "LongWar"]
    if not players:
        return None
    if kind == "lines":
        return lambda seed: len(try_odd_lines(players[seed % len(players)].at_random(seed), ODD_LINES))
    return lambda seed: len(players[seed % len(players)].at_random(seed).play(SCRUTINY).log)


def main(kind, seeds, *games):
    first, _, last = seeds.rpartition("-")
    trials = {game.id: trial for game in map(find_game, games or game_ids()) if (trial := trial_of(kind, game))}
    faults, counts = Counter(), Counter()
    for seed in range(int(first or 1), int(last) + 1):
        for name, trial in trials.items():
            try:
                counts[name] += trial(seed)
            except Exception:
                faults[name] += 1
                print(f"{name}, seed {seed}:", traceback.format_exc(limit=-3), flush=True)
        if seed % 20 == 0 or seed == int(last):
            unit = "read" if kind in ("saves", "rosters") else "lines"
            print(f"to seed {seed}; {unit}: {dict(counts)}; faults: {dict(faults) or 'none'}", flush=True)
    return bool(faults)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["REFEREE_HOME"] = folder
        sys.exit(main(*sys.argv[1:]))
