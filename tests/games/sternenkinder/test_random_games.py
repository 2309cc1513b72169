import pytest

from support.whole_game import Governed, WholeGame


@pytest.mark.parametrize(
    ("seed", "players", "options"),
    [(1, 3, {"map": "short", "combat": "easy"}), (2, 2, {"turns": "free"}), (3, 4, {"teams": True, "mode": "war"})],
)
def test_random_play(seed, players, options):
    game = WholeGame(seed, players, **options).arm()
    game.play(scrutiny=0.1)
    assert len(game.reached) > 10


@pytest.mark.parametrize(
    ("seed", "crisis", "names"),
    [
        (1, "cult", ("autocracy", "lobbyocracy")),
        (2, "kraken", ("kleptocracy", "utopia")),
    ],
)
def test_random_play_with_governments(seed, crisis, names):
    game = Governed(seed, len(names), rounds=2, vp=15).arm().govern(crisis, *names)
    game.play(scrutiny=0.1)
    assert game.reached & {"use", "goal", "rival", "hire", "take"}
