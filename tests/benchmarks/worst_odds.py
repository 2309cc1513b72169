"""Searches for the `odds` that keeps the table waiting longest, and for the one that takes most memory.

usage: python tests/benchmarks/worst_odds.py [TRIES] [SEED]

Each question is a whole process, whose CPU time is divided by that of an empty Typer program, run before and after it.
The known hard ones come first. Then TRIES seeded ones follow: half are random, and half are changes to the worst so
far. The exit status is 1 if one takes over 20 times the empty program or 200 MB, or if a known one gets no odds.
"""

import json
import os
import subprocess
import sys
from random import Random

from referee.games.star_realms.cards import CARDS
from referee.games.star_realms.sets import every_card
from referee.games.sternenkinder.battles.blueprints import suits
from referee.games.sternenkinder.data.units import units

MOST_TIMES, MOST_MEGABYTES = 20, 200
EMPTY = "import typer\napp = typer.Typer()\n@app.command()\ndef hello() -> None:\n    print('{}')\napp()"
COMMAND = "from referee_cli.main import main; main()"
ARENAS = {"easy": "easy", "ground": "ground", "fast": "space", "shot": "space", "bombard": "space"}
UNIT_WORDS = ["decoy", "cq", "small", "swarm", "rolling-barrage", "rear", "frontline", "reach", "evasion 2"]
GUN_WORDS = ["", "", "he", "pd", "cq missile", "hull-x2", "shield-x3", "pd auto-hit 1"]


def both(mode, side, *keys):
    return ["stern", mode, side, side, *keys]


def pile(names, copies=1):
    return "cards=" + ", ".join(f"{copies} {name}" for name in names)


def in_hand(box):
    return [name for name in box if box[name].is_held_in_hand and name != "Stealth Needle"]


HEAVY = "6 artillery, antiorb, 6 tank, 6 air"
GUNS = " and ".join(f"gun 1 1d6 {2 + n % 5}+ {1 + n // 15}{'peh'[n % 3]} large" for n in range(100))


def unlike(name, guns):
    """100 units, no two of which share a gun."""
    arms = (" and ".join(f"gun {1 + n} 1d6 4+ {1 + kind}p he" for n in range(guns)) for kind in range(100))
    return ", ".join(f"{name} with {it}" for it in arms)


KNOWN = [
    both("ground", HEAVY),
    both("ground", HEAVY, "rounds=3"),
    both("ground", "100 tank"),
    both("ground", "100 tank", "rounds=1000"),
    both("ground", "20 artillery, 30 tank"),
    both("ground", "30 artillery, 5 antiorb, 20 tank, 20 air, 24 war drones, fortress"),
    both("ground", "100 tank with hull 100"),
    both("easy", "100 fleet with projectile 4 and protection 9"),
    both("easy", "50 fleet with rockets 1 and protection 99, 50 fleet with projectile 98"),
    both("easy", "100 fleet with protection 99", "assign=focus"),
    both("fast", "3 k1, 2 siegard, aegis"),
    both("fast", "cruiser with gun 1 100d6 4+ 1p and hull 100 and armor 100 and shield 100"),
    both("fast", "100 k1"),
    both("fast", "40 shatterstorm, 30 aegis, 30 buryja"),
    both("fast", "100 invictus"),
    both("fast", "100 cruiser with 20 torpedo"),
    both("shot", "cruiser with 30 swarm missiles and hull 100"),
    both("shot", f"cruiser with {GUNS} and hull 100 and armor 100 and shield 100"),
    ["stern", "bombard", "100 cruiser with 20 torpedo", "100 tank", "buildings=100", "colony=20", "bombard=all"],
    ["stern", "bombard", f"10 cruiser with {GUNS}", "100 tank with hull 100 and armor 100"],
    ["star-realms", "hand", pile(in_hand(CARDS), 3) + ", stealth needle", "draw=10"],
    ["star-realms", "hand", pile(in_hand(every_card())[-22:]), "draw=5"],
    ["star-realms", "hand", pile(in_hand(every_card())), "draw=10"],
    ["tiny-epic-galaxies", "roll", "want=m,m,en,cu,d,ec,co", "have=m,en,en,cu,d,ec,co", "energy=7"],
    ["galactic-senate", "attack", "acc=99", "die=100"],
]
BEYOND = [  # these may be refused, but as quickly
    both("fast", unlike("k1", 40)),
    both("easy", unlike("fleet", 40)),
    both("ground", unlike("tank", 40)),
    both("fast", f"100 cruiser with {GUNS} and hull 100"),
    both("fast", f"100 cruiser with {GUNS.replace('large', 'pd cq')} and hull 100"),
    both("easy", f"100 fleet with {GUNS} and hull 100"),
    both("ground", f"100 artillery with {GUNS} and hull 100"),
    ["stern", "bombard", f"100 cruiser with {GUNS}", "100 tank with hull 100 and armor 100"],
    ["star-realms", "hand", pile(in_hand(CARDS), 20), "sure=999 blob fighter", "bases=999 blob wheel", "draw=10"],
    ["star-realms", "hand", pile(in_hand(every_card())), "sure=999 merc cruiser", "draw=10"],
]


def size(random, most):
    """From 1 up, as likely to be below 10 as above, if `most` is 100."""
    return round(most ** random.random())


def unit(random, arena):
    name = random.choice([key for key, it in units().items() if suits(it, arena) and key != "planetary-shield"])
    items = [f"{layer} {size(random, 100)}" for layer in ("hull", "armor", "shield") if random.random() < 0.25]
    items += [word for word in UNIT_WORDS if random.random() < 0.04]
    items += [f"initiative {size(random, 100)}"] if random.random() < 0.2 else []
    guns = size(random, 30) if random.random() < 0.3 else 0
    for _ in range(guns):
        damage = "+".join(f"{size(random, 8)}{random.choice('ppeeh')}" for _ in range(size(random, 2)))
        roll = f"{size(random, 100 // guns)}d6 {random.randint(2, 6)}+"
        items.append(f"gun 1 {roll} {damage} large {random.choice(GUN_WORDS)}".strip())
    return f"{name} with {' and '.join(items)}" if items else name


def side(random, arena):
    kinds = size(random, 12)
    return ", ".join(f"{size(random, 100 // kinds)} {unit(random, arena)}" for _ in range(kinds))


def battle(random, mode):
    if mode == "shot":
        return ["stern", mode, unit(random, "space"), unit(random, "space")]
    sides = side(random, ARENAS[mode]), side(random, "ground" if mode == "bombard" else ARENAS[mode])
    keys = [f"assign={random.choice(['spread', 'focus'])}", f"pd_reuse={random.choice(['yes', 'no'])}", "bombard=all"]
    return ["stern", mode, *sides, *keys, *([f"rounds={size(random, 1000)}"] if random.random() < 0.3 else [])]


def hand(random):
    names = in_hand(random.choice([CARDS, every_card()]))
    cards = pile(random.sample(names, max(5, size(random, len(names)))), random.randint(2, 4))
    sure = ", ".join(random.choices(names, k=size(random, 30) - 1)) or "none"
    return ["star-realms", "hand", cards, f"sure={sure}", f"draw={random.randint(3, 10)}"]


def question(random):
    mode = random.choice([*ARENAS, "ground", "fast", "easy", "hand"])
    return hand(random) if mode == "hand" else battle(random, mode)


def changed(random, words):
    """With one side drawn afresh, or with the same on both sides, since even battles last longest."""
    fresh, place = hand(random) if words[1] == "hand" else battle(random, words[1]), random.choice([2, 3])
    mirrors = words[1] not in ("hand", "bombard") and words[2] != words[3] and random.random() < 0.5
    return [*words[:place], words[5 - place] if mirrors else fresh[place], *words[place + 1 :]]


def cost(*arguments):
    """What the process printed, its CPU seconds and its peak megabytes."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    with subprocess.Popen([sys.executable, "-c", *arguments], stdout=subprocess.PIPE, env=environment) as child:
        printed = json.loads(child.stdout.read())
        usage = os.wait4(child.pid, 0)[2]
    return printed, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


class Search:
    def __init__(self):
        self.found, self.empty = [], cost(EMPTY)[1]

    def ask(self, words):
        reply, seconds, megabytes = cost(COMMAND, "odds", *words, "--json")
        before, self.empty = self.empty, cost(EMPTY)[1]
        times, value = 2 * seconds / (before + self.empty), reply.get("value") or {}
        how = f"{value['runs']} runs" if "runs" in value else "exact" if value else reply["status"]
        how += f", {value['stopped']} rounds" if "stopped" in value else ""
        self.found.append((times, megabytes, words))
        print(f"{times:5.1f}x {megabytes:4.0f} MB  {how:22}{' | '.join(words[1:])[:75]}", flush=True)
        return bool(value)


def main(tries=100, seed=1):
    cost(COMMAND, "odds", *KNOWN[0], "--json")  # compiles the modules
    search, random = Search(), Random(seed)
    answered = [search.ask(words) for words in KNOWN]
    for words in BEYOND:
        search.ask(words)
    for number in range(tries):
        searched = search.found[len(KNOWN) + len(BEYOND) :]
        worst = sorted(searched, key=lambda it: max(it[0] / MOST_TIMES, it[1] / MOST_MEGABYTES))[-5:]
        search.ask(question(random) if number <= tries / 2 else changed(random, random.choice(worst)[2]))
    slowest, largest = max(search.found), max(search.found, key=lambda it: it[1])
    print(f"Slowest, {slowest[0]:.1f} times: {slowest[2]}\nLargest, {largest[1]:.0f} MB: {largest[2]}")
    return 0 if all(answered) and slowest[0] <= MOST_TIMES and largest[1] <= MOST_MEGABYTES else 1


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
