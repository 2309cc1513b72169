"""Taps per turn in whole games: python tests/benchmarks/taps.py [FILE...] [-v]

Every move is made by the buttons of `seat.taps`, and must lead to the position that the scenario's line leads to.
A turn counts every tap at any seat: dice, answers, follows, naming the trade row, "more" and "send". -v lists them.
"""

import sys
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.tapping import WHOLE_GAMES, tapped_turns


def main(arguments):
    files = [Path(it) for it in arguments if it != "-v"] or WHOLE_GAMES
    print(f"{'game':22}{'turns':>6}{'median':>8}{'most':>6}")
    for path in files:
        game, turns = tapped_turns(path)
        for taps in turns if "-v" in arguments else ():
            print("   ", " | ".join(taps))
        print(f"{game:22}{len(turns):6}{median(map(len, turns)):8g}{max(map(len, turns)):6}")


if __name__ == "__main__":
    main(sys.argv[1:])
