"""Exact battle odds beside icepool, as ratios in one run, and the cost of large battles that must stay exact.

usage: python tests/benchmarks/battle_odds.py [RUNS]

The comparison takes the median CPU time of RUNS fresh processes each, interleaved, so no cache is warm. The first time
leaves out start-up and imports. The exit status is 1 if the two disagree, or a bar is missed.
"""

import json
import os
import statistics
import subprocess
import sys

FLEETS = "9 fleet with projectile 4 and energy 1 and protection 4"
ARMY = "4 infantry, 3 heavy infantry, 3 tank, 2 artillery, 2 air force, 2 war drones"
GARRISON = "3 tank, 3 heavy infantry, 4 infantry, 2 artillery, 2 air force, antiorbital gun, fortress"
PRIORITIES = ["attacker_targets=artillery,antiorbital gun", "defender_targets=artillery,air force"]
SCATTERED = "2 artillery, antiorbital gun, 2 tank, air force, 3 infantry, war drones, 2 heavy infantry, air force, "
SCATTERED += "tank, 2 infantry"
LARGE = {
    "ground, 16 a side": ["ground", ARMY, ARMY],
    "ground, 16 a side, artillery shot first": ["ground", ARMY, GARRISON, *PRIORITIES],
    "ground, 16 a side, rear units first": ["ground", SCATTERED, SCATTERED],
    "easy, 10 against 12, mixed damage": [
        "easy",
        "9 fleet with projectile 2 and protection 4, mercenary",
        "9 fleet with energy 2 and protection 3 and rockets 1, 3 defense with protection 3",
    ],
    "fast, the two largest ships a side": ["fast", "invictus, kosme battleship", "invictus, nexus"],
}

# Both peers are a memoised recursion over the two sides' hull, with cached dice and floats. In the first, icepool plays
# each round. (Letting it also mix the rounds' results, in whole numbers, takes eight times as long.) The second takes
# only the number of hits from icepool, and shows what a plain Python loop costs.
PEER = """
import json, time
from functools import cache
from icepool import Die, Reroll, map

start = time.process_time()
HULL, DICE, FLEETS = 5, 5, 9

@cache
def hits(shooters):
    return (DICE * shooters) @ Die([0, 1])

@cache
def left(hull, enemy_fleets):
    return (hull - hits(enemy_fleets)).clip(min_outcome=0)

@cache
def chances(hull, enemy_fleets):
    die = left(hull, enemy_fleets)
    return [(outcome, quantity / die.denominator()) for outcome, quantity in die.items()]

@cache
def wins(red, blue):
    if not red or not blue:
        return float(red > 0)
    reds, blues = -(-red // HULL), -(-blue // HULL)
ROUND
print(json.dumps({"attacker": wins(FLEETS * HULL, FLEETS * HULL), "seconds": time.process_time() - start}))
"""
ICEPOOL_ROUND = """
    after = map(lambda r, b: Reroll if (r, b) == (red, blue) else (r, b), left(red, blues), left(blue, reds))
    return sum(quantity * wins(*state) for state, quantity in after.items()) / after.denominator()
"""
PLAIN_ROUND = """
    total = stay = 0.0
    for r, p in chances(red, blues):
        for b, q in chances(blue, reds):
            if r == red and b == blue:
                stay = p * q
            else:
                total += p * q * wins(r, b)
    return total / (1 - stay)
"""
COMPUTATION = """
import json, sys, time
from referee.calculating import calculate
from referee.games import find_game

game = find_game("sternenkinder")
calculate(game, "odds", ["easy", "fleet", "fleet"])  # imports the modules and reads the data
start = time.process_time()
value = calculate(game, "odds", sys.argv[1:]).value
print(json.dumps(value | {"seconds": time.process_time() - start}))
"""
COMMAND = "from referee_cli.main import main; main()"


def measured(*arguments):
    """What the process printed, with its CPU seconds as `process` and its peak memory as `megabytes`."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    with subprocess.Popen([sys.executable, "-c", *arguments], stdout=subprocess.PIPE, env=environment) as child:
        printed = json.loads(child.stdout.read())
        usage = os.wait4(child.pid, 0)[2]
    cost = {"process": usage.ru_utime + usage.ru_stime, "megabytes": usage.ru_maxrss / 1024}
    return printed.get("value", printed) | cost


def median(results, key):
    return statistics.median(result[key] for result in results)


def main(runs):
    words = ["easy", FLEETS, FLEETS, "assign=focus"]
    peers = {"icepool": ICEPOOL_ROUND, "a plain Python loop": PLAIN_ROUND}
    programs = {name: [PEER.replace("ROUND", program)] for name, program in peers.items()}
    programs |= {"computed": [COMPUTATION, *words], "whole": [COMMAND, "odds", "sternenkinder", *words, "--json"]}
    found = {name: [] for name in programs}
    for _ in range(runs):
        for name, arguments in programs.items():
            found[name].append(measured(*arguments))
    chance = found["whole"][0]["attacker"]
    ours = median(found["computed"], "seconds"), median(found["whole"], "process")
    print(f"{FLEETS}, a side, assign=focus")
    print(f"  {'referee':22}{chance:.12f}  {ours[0]:7.3f} s{ours[1]:15.3f} s whole")
    passed = True
    for name in peers:
        theirs, seconds, process = (
            found[name][0]["attacker"],
            *(median(found[name], it) for it in ("seconds", "process")),
        )
        ratios = seconds / ours[0], process / ours[1]
        print(f"  {name:22}{theirs:.12f}  {seconds:7.3f} s {ratios[0]:4.0f}x {process:8.3f} s whole {ratios[1]:4.1f}x")
        passed &= abs(theirs - chance) < 1e-12 and (name != "icepool" or (ratios[0] >= 100 and ratios[1] >= 10))
    for name, words in LARGE.items():
        result = measured(COMMAND, "odds", "sternenkinder", *words, "--json")
        print(f"{name:46}{result['method']:10}{result['process']:6.2f} s whole{result['megabytes']:5.0f} MB")
        passed &= result["method"] == "exact"
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 7))
