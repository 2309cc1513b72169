from collections import Counter

import pytest

from referee.games.star_realms.cards import CARDS
from referee.games.star_realms.effects import EFFECTS
from support.listed_play import RandomPlay

WEIGHTS = {"play": 40, "use": 10, "attack": 6, "buy": 6, "scrap": 1, "end": 0.3}


class StarRealms(RandomPlay):
    game = "star-realms"

    def pick(self, moves):
        """A verb, then one of its lines, leaning to the dear cards so that all of them come into play."""
        verbs = sorted({line.split()[0] for line in moves})
        (verb,) = self.random.choices(verbs, [WEIGHTS.get(verb, 5) for verb in verbs])
        lines = [line for line in moves if line.split()[0] == verb]
        costs = [CARDS[line[4:].removesuffix(" on top")].cost ** 3 if verb == "buy" else 1 for line in lines]
        return self.random.choices(lines, costs)[0]

    def assert_conserved(self):
        state = self.table.position.state
        seen = Counter(self.get("ann.cards") + self.get("bob.cards") + self.get("row") + self.get("scrapheap"))
        assert (seen["Scout"], seen["Viper"], seen["Explorer"] + self.get("explorers")) == (16, 4, 10)
        assert all(seen[name] <= copies for name, copies in state.trade_cards.items())
        taken = sum(seen[name] for name in state.trade_cards)
        assert taken + self.get("tradedeck") + state.blank_slots == 80
        assert self.owned <= seen - Counter(Explorer=10), "a card has vanished"
        self.owned = seen - Counter(Explorer=10)
        for player in state.players:
            assert 0 <= player.owes <= player.hand
            assert player.deck >= 0
            assert player.hand + player.deck == len(player.unseen)
        assert not state.ships(state.opponent)

    owned = Counter()


@pytest.mark.parametrize(("seed", "options"), [(1, {}), (2, {"draws": "manual"}), (3, {"needle": "played"})])
def test_random_play(seed, options):
    table = StarRealms(seed, **options).play()
    assert min(player.authority for player in table.position.state.players) <= 0


def _ability(dice):
    words = dice.sample(sorted(EFFECTS), dice.randint(1, 2))
    return dice.choice([", ", " or "]).join(EFFECTS[word].usage.replace("N", str(dice.randint(1, 3))) for word in words)


def test_any_accepted_definition_can_be_played():
    game = StarRealms(4)
    dice, table = game.random, game.table
    for name in CARDS:
        for key in ("primary", "ally", "scrap") * 2 if name not in ("Scout", "Viper") else ():
            table.send(f"define {name} {key}={_ability(dice)}")
    assert len(table.position.state.defined) > 40
    assert table.send("set ann.authority 9; set bob.authority 9").accepted
    assert game.play().position.state.winners
