from referee.games.galactic_tableau import GAME
from referee.games.galactic_tableau.cards import CARDS, too_many
from referee.games.galactic_tableau.effects import COSTS, STEPS
from referee.games.galactic_tableau.triggers import WHEN
from support.random_play import RandomPlay


class GalacticTableau(RandomPlay):
    game = "galactic-tableau"
    box_size = 80
    weights = {"use": 6, "yes": 12, "research": 2, "end": 2, "no": 1, "build": 6, "define": 0}

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.deck = self.get("deck")

    def assert_conserved(self):
        position, names = self.table.position, self.table.players
        counts = [self.get(f"{name}.{pile}") for name in names for pile in ("hand", "vp", "ark")]
        built = [card for name in names for card in self.get(f"{name}.tableau")]
        deck, discard = self.get("deck"), self.get("discard")
        assert min(deck, discard, *counts) >= 0
        assert deck + discard + sum(counts) + len(built) == self.box_size
        assert not too_many(position.state.box, built)
        # The deck is what the rest leaves, so a card that was dropped would turn up in it.
        told = " ".join(block.text for block in position.run.told).lower()
        assert deck <= self.deck or "shuffle the" in told
        assert deck >= self.deck or any(word in told for word in ("draws", "reveals", "from the deck"))
        self.deck = deck
        assert self.get("exhausted") or not any(self.get(f"{name}.tally") for name in names)
        assert position.question or self.get("phase") in ("main", "over")


def test_random_games_end_and_reach_every_verb():
    reached, swapped = set(), {"prices": "swapped", "vp": "open"}
    for seed, players, options in [(1, 2, {}), (2, 2, swapped), (4, 4, {})]:
        game = GalacticTableau(seed, players, **options)
        names = game.play(scrutiny=0.08).players
        scores = {name: game.get(f"{name}.score") for name in names}
        assert game.get("winners") == [name for name in names if scores[name] == max(scores.values())]
        assert game.get("exhausted") or sum(game.get(f"{name}.complete") for name in names) == 1
        reached |= game.reached
    never_legal = {"sell"}
    assert reached == {verb.word for verb in GAME.verbs} - never_legal - {"define"} | {"choose", "yes", "no"}


def _function(dice):
    def some(words, least):
        return ", ".join(
            STEPS[word].usage.replace("N", "2") for word in dice.sample(sorted(words), dice.randint(least, 2))
        )

    when = dice.choice(["", f"when {dice.choice(sorted(WHEN))}, {dice.choice(['', 'if named, ', 'must, '])}"])
    return when + " to ".join(filter(None, [some([word.name for word in COSTS], 0), some(STEPS, 1)]))


def test_any_accepted_definition_can_be_played():
    game = GalacticTableau(2, 3)
    for name in list(CARDS)[::3]:
        lines = (f"define {name} function={_function(game.random)}" for _ in range(200))
        assert any(game.table.send(line).status == "ok" for line in lines)
    game.deck = game.get("deck")
    assert game.play(scrutiny=0.08).position.state.over
