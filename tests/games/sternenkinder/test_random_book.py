"""Random play reaches the verbs of the tree, the shipyard, the cards and the variants, at the brisk pace."""

import pytest

from referee.engine.questions import ANSWERS
from support import accepted
from support.whole_game import WholeGame

BOOK = (
    "define optics = area military, price 1, bonus 2 awe, unlocks laser gun",
    "define laser gun = size small, price 1 awe",
    "define corvette = slots 2 small weapon",
)


class Readers(WholeGame):
    """Plays only the `wanted` verbs, each once, and answers what they ask."""

    wanted = frozenset()
    plays_to_the_end = False

    def weight(self, player, verb):
        return 1 if verb in {*ANSWERS, *self.wanted} - (self.reached & self.wanted) - {"no"} else 0


@pytest.mark.parametrize(
    ("scene", "wanted"),
    [
        ("set ann.techs advanced construction, optics; set ann.awe 30", {"refit", "upgrade", "ethnicity", "take"}),
        ("set phase movement; set ann.r1.at 4.1; move r1 3.1; choose nebula", {"swap"}),
        ("set 3.1.owner ann; set 3.1.events deep mines", {"claim", "card", "mission"}),
        ("set phase politics; set ann.actions.free 3; set cards.failed tariffs", {"market", "counselor", "act"}),
    ],
)
def test_random_play_reaches(scene, wanted):
    game = Readers(1, turns="free", pace="brisk", **{"quick-start": True})
    game.wanted = wanted
    accepted(game.table, *BOOK, scene)
    for _ in range(20):
        if not wanted <= game.reached:
            game.play_a_line(scrutiny=0.2)
    assert wanted <= game.reached
