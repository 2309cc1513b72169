"""How often a look-up finds the right entry.

usage: python tests/benchmarks/look_up.py held-out|tuning|rounds [GAME...]

The held-out part prints no misses: it must play no part in writing entries.
"""

import sys
from pathlib import Path

from referee.games import find_game, game_ids
from referee.rules.rulebooks import open_rulebook

sys.path.insert(0, str(Path(__file__).parents[1]))
from support.questions import score


def main(part, *games):
    for game in map(find_game, games or game_ids()):
        found = score(open_rulebook(game.id), game.id, part)
        for miss in found.misses if part != "held-out" and games else ():
            print(miss)
        print(
            f"{game.id:20}{found.asked:4} questions: first {found.first:.0%}, among three {found.among_three:.0%}, "
            f"answerable {found.answerable:.0%}; off topic and unanswered {found.unanswered} of {found.off_topic}"
        )


if __name__ == "__main__":
    main(*sys.argv[1:] or ["held-out"])
