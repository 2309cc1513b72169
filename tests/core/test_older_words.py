"""Abbreviations and players' names keep their meaning when a game gains a verb, a path or a key."""

import pytest

from referee.engine.paths import find
from referee.games import find_game
from referee.interpreter.vocabulary import cut
from referee.language.keys import read_keys
from support import started, value


@pytest.mark.parametrize(
    ("game", "line", "typed", "pattern"),
    [
        ("tiny-epic-galaxies", "show", "e", "ending"),
        ("sternenkinder", "show", "ann.e", "PLAYER.enemies"),
        ("sternenkinder", "show", "ann.r1.a", "PLAYER.PIECE.at"),
        ("galactic-senate", "home Terra Sol gaia f=1 p=1", "terra.t", "PLANET.troops"),
    ],
)
def test_a_path_keeps_its_prefix(game, line, typed, pattern):
    position = started(game, line).position
    assert find(position.game.paths, typed, position.state).path.pattern == pattern


@pytest.mark.parametrize(
    ("game", "pair", "attribute"),
    [
        ("tiny-epic-galaxies", "e=yes", "home_energy"),
        ("tiny-epic-galaxies", "ed=retail", "edition"),
        ("sternenkinder", "p=yes", "pd_reuse"),
        ("sternenkinder", "pa=brisk", "pace"),
    ],
)
def test_a_rare_key_has_only_the_prefixes_that_are_left(game, pair, attribute):
    assert list(read_keys(find_game(game).options, [pair])) == [attribute]


def test_a_ledger_keeps_the_prefixes_of_moves_and_redo():
    position = started("sternenkinder", options={"track": "ledger"}).position
    assert [cut(position, it)[0].verb for it in ("m", "re", "refit")] == ["moves", "redo", "refit"]


@pytest.mark.parametrize(
    ("game", "names", "figure"),
    [("sternenkinder", ("Land", "Loot"), "vp"), ("tiny-epic-galaxies", ("Edition", "Rogue-Mat"), "vp")],
)
def test_a_later_word_locks_out_no_player(game, names, figure):
    table = started(game, players=names)
    assert [value(table, f"{name}.{figure}") for name in names] == [0, 0]
