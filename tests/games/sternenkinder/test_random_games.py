import pytest

from support.whole_game import WholeGame


@pytest.mark.parametrize(
    ("seed", "players", "options"),
    [(1, 3, {"map": "short", "combat": "easy"}), (2, 2, {"turns": "free"}), (3, 4, {"teams": True, "mode": "war"})],
)
def test_random_play(seed, players, options):
    game = WholeGame(seed, players, **options).arm()
    game.play(scrutiny=0.1)
    assert len(game.reached) > 10
