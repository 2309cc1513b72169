from referee.games.tiny_epic_galaxies import GAME
from referee.games.tiny_epic_galaxies.components import retail_planets
from support.random_play import RandomPlay


class Galaxies(RandomPlay):
    game = "tiny-epic-galaxies"
    points = None
    usual_weight = 2
    # They lean to the tracks, so that games end. A ship seldom leaves one.
    weights = {"diplomacy": 60, "economy": 60, "colony": 12, "upgrade": 20, "orbit": 3, "choose": 20, "follow": 4}
    weights |= {"home": 0.2, "end": 0.3, "reroll": 0.3, "convert": 0.5, "no": 0.3, "define": 0}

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


def test_random_games_end_and_reach_every_verb():
    reached = set()
    for seed, players, options in [(1, 2, {}), (2, 3, {"home-energy": True}), (3, 4, {"mared-ties": True})]:
        game = Galaxies(seed, players, **options)
        table = game.play(scrutiny=0.06)
        assert max(game.points) >= 21
        assert game.get("turn") == table.players[-1]
        assert {game.get(f"{name}.vp") for name in game.get("winners")} == {max(game.points)}
        reached |= game.reached
    assert reached == {verb.word for verb in GAME.verbs} - {"define"} | {"choose", "no", "dice", "roll"}
