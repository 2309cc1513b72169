import pytest

from referee.games.tiny_epic_galaxies import GAME
from referee.games.tiny_epic_galaxies.components import retail_planets
from support import accepted
from support.random_play import RandomPlay


class Galaxies(RandomPlay):
    game = "tiny-epic-galaxies"
    points = None
    usual_weight = 2
    # They lean to the tracks, so that games end. A ship seldom leaves one.
    weights = {"diplomacy": 60, "economy": 60, "colony": 12, "upgrade": 20, "orbit": 3, "choose": 20, "follow": 4}
    weights |= {"home": 0.2, "end": 0.3, "reroll": 0.3, "convert": 0.5, "no": 0.3, "define": 0}

    @classmethod
    def prepared(cls, seed, players, options):
        if players in (1, 5):
            options |= {"edition": "retail", "rogue-dice": "3 4 4 5 5", "rogue-vp": "0 1 2 4 6"}  # a mat of our own
        return cls(seed, players, **options)

    def weight(self, player, verb):
        """Loose dice are no part of the game, and Ann keeps the mission that a test gives her."""
        is_loose = verb == "roll" and "roll" not in self.table.position.answers(player)
        if verb == "mission" and verb in self.reached:  # it can be named again and again
            return 0.01
        return 0 if is_loose or (player, verb) == ("Ann", "mission") else super().weight(player, verb)

    def assert_conserved(self):
        state = self.table.position.state
        cards = state.row + state.colonized
        assert len(cards) == len(set(cards))
        assert len(state.row) <= min(len(state.players) + 2, 6)
        turn = state.turn
        spent = 0 if turn.late or turn.extra else len(turn.activated) + 2 * turn.converted
        assert len(turn.pool) + spent <= (3 if turn.extra else state.chart(state.roller).dice)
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
        accepted(game.table, *(f"set {name}.level 5" for name in game.table.players))  # for a shorter game
        table = game.play(scrutiny=0.06)
        assert max(game.points) >= 21
        assert game.get("turn") == table.players[-1]
        assert {game.get(f"{name}.vp") for name in game.get("winners")} == {max(game.points)}
        reached |= game.reached
    assert reached == {verb.word for verb in GAME.verbs} - {"define", "mission"} | {"choose", "no", "dice", "roll"}


def test_a_retail_game_for_five_ends_with_its_missions_scored():
    game = Galaxies.prepared(4, 5, {})
    for name, colonies in zip(game.table.players, ("Gort, Helios, Zalax", "Jakks, Maia, Mared"), strict=False):
        accepted(game.table, f"set {name}.level 6; set {name}.colonies {colonies}")
    accepted(game.table, "set ann.mission industrialist")
    game.play(scrutiny=0.05)
    assert "mission" in game.reached
    assert any(term.label == "mission Industrialist" for term in accepted(game.table, "why ann.vp").working)
    assert {game.get(f"{name}.vp") for name in game.get("winners")} == {max(game.points)}


@pytest.mark.parametrize(("seed", "harder"), [(1, False), (2, True)])
def test_a_solo_game_ends_at_21_or_the_skull(seed, harder):
    game = Galaxies.prepared(seed, 1, {"rogue-rerolls": harder})
    accepted(game.table, "set rogue.level 3; set rogue.colonies gort, helios")
    game.weights = game.weights | {"end": 3, "dice": 10}
    state = game.play(scrutiny=0.2).position.state
    (winner,) = game.get("winners")
    assert game.get(f"{winner}.vp") >= 21 or (state.skull and winner == "Rogue")
    assert not state.rogue.landed
