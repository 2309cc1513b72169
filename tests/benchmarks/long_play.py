"""Far more random games and mangled saves than the tests have time for. Prints each fault with its seed.

usage: python tests/benchmarks/long_play.py play|saves COUNT [GAME...]
"""

import os
import random
import runpy
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from referee.games import find_game, game_ids

TESTS = Path(__file__).parents[1]
sys.path.insert(0, str(TESTS))
from support.mangling import try_a_mangled_save  # noqa: E402
from support.random_play import NAMES, RandomPlay  # noqa: E402


def players_of(game):
    """The game's subclasses of RandomPlay, from its own tests."""
    files = (TESTS / "games" / game.id.replace("-", "_")).rglob("test_random*.py")
    found = (thing for file in sorted(files) for thing in runpy.run_path(str(file)).values())
    return [it for it in found if isinstance(it, type) and issubclass(it, RandomPlay) and it is not RandomPlay]


def trials(kind, game):
    if kind == "saves":
        examples = sorted((TESTS.parent / "saves").glob(f"{game.id}*.toml"))
        return lambda seed: try_a_mangled_save(examples[seed % len(examples)], random.Random(seed))
    players, seats = players_of(game), [count for count in game.seats if count <= len(NAMES)]
    return lambda seed: players[seed % len(players)](seed, seats[seed // len(players) % len(seats)]).play()


def main(kind, count, *games):
    cases = {game.id: trials(kind, game) for game in map(find_game, games or game_ids())}
    faults = Counter()
    for seed in range(1, int(count) + 1):
        for name, trial in cases.items():
            try:
                trial(seed)
            except Exception:
                faults[name] += 1
                print(f"{name}, seed {seed}:", traceback.format_exc(limit=-2), flush=True)
        if seed % 20 == 0 or seed == int(count):
            print(f"{seed} of each; faults: {dict(faults) or 'none'}", flush=True)
    return bool(faults)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["REFEREE_HOME"] = folder
        sys.exit(main(*sys.argv[1:]))
