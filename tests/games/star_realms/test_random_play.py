from collections import Counter

from referee.games.star_realms import GAME
from referee.games.star_realms.cards import CARDS
from referee.games.star_realms.grammar import EFFECTS, declare_words
from support.random_play import RandomPlay


class StarRealms(RandomPlay):
    game = "star-realms"
    weights = {"play": 40, "use": 10, "attack": 6, "buy": 6, "scrap": 1, "row": 0.3, "end": 0.3, "define": 0}

    @classmethod
    def prepared(cls, seed, players, options):
        """Its counts are those of the base game for two."""
        return cls(seed, **{name: options[name] for name in options.keys() & {"draws", "needle"}})

    def weight(self, player, verb):
        """An attack without Combat is legal, and leads nowhere."""
        return 0 if verb == "attack" and not self.get("combat") else super().weight(player, verb)

    def pick(self, options):
        """Leans to the dear cards, so that all of them come into play."""
        costs = [CARDS[option.label].cost if option.label in CARDS else 0 for option in options]
        return self.random.choices(options, [1 + cost**3 for cost in costs])[0]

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


def test_random_games_end_and_reach_every_verb():
    reached = set()
    for seed, options in [(1, {}), (2, {"draws": "manual"}), (3, {"needle": "played"})]:
        game = StarRealms(seed, **options)
        assert game.table.send("set ann.authority 20; set bob.authority 20; set trade 20").accepted
        assert min(player.authority for player in game.play(scrutiny=0.06).position.state.players) <= 0
        reached |= game.reached
    assert reached == {verb.word for verb in GAME.verbs} - {"define", "hold", "reveal"} | {"choose", "no"}


def _ability(dice):
    declare_words()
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
    assert game.play(scrutiny=0.06).position.state.winners
