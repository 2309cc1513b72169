import pytest

from referee.games.tiny_epic_galaxies.components import FACES, retail_planets
from support.listed_play import RandomPlay

WEIGHTS = {"diplomacy": 60, "economy": 60, "colony": 12, "upgrade": 20, "orbit": 3, "land": 2, "choose": 20}
WEIGHTS |= {"home": 0.2, "end": 0.3, "reroll": 0.3, "convert": 0.5, "no": 0.3}


def verb_of(line):
    return line.rpartition(": follow ")[2].split()[0]


class Galaxies(RandomPlay):
    game = "tiny-epic-galaxies"
    points = None

    def pick(self, moves):
        """Leans to the tracks, so that games end. A ship seldom leaves one."""
        state = self.table.position.state
        if not state.started:
            return f"choose {', '.join(self.random.sample(state.deck, state.row_size))}"
        if "roll" in moves and self.random.random() < 0.3:
            return self.random.choice(["roll", f"dice {self.random.choice(FACES)}"])
        verbs = sorted(set(map(verb_of, moves)))
        (verb,) = self.random.choices(verbs, [WEIGHTS.get(verb, 2) for verb in verbs])
        return self.random.choice([line for line in moves if verb_of(line) == verb])

    def assert_conserved(self):
        state = self.table.position.state
        cards = state.row + state.colonized
        assert len(cards) == len(set(cards))
        assert len(state.row) <= len(state.players) + 2
        assert len(state.turn.pool) + len(state.turn.activated) + 2 * state.turn.converted <= state.roller.chart.dice
        for player in state.players:
            assert 0 <= player.energy <= 7 and 0 <= player.culture <= 7
            assert player.home >= 0 and len(set(player.away)) == len(player.away)
            assert {ship.planet for ship in player.away} <= set(state.row)
            assert all(0 <= space < retail_planets()[name].length for name, space in player.orbits.items())
        points = [self.get(f"{name}.vp") for name in state.names]
        assert all(now >= before for now, before in zip(points, self.points or points, strict=True))
        self.points = points


@pytest.mark.parametrize(
    ("seed", "players", "options"), [(1, 2, {}), (2, 3, {"home-energy": True}), (3, 4, {"mared-ties": True})]
)
def test_random_play(seed, players, options):
    game = Galaxies(seed, players, **options)
    table = game.play()
    assert max(game.points) >= 21
    assert game.get("turn") == table.players[-1]
    assert {game.get(f"{name}.vp") for name in game.get("winners")} == {max(game.points)}
