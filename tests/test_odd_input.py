"""Seeded nonsense. tests/benchmarks/long_play.py tries far more of it."""

import random

import pytest

from referee.games import find_game, game_ids
from support.odd_lines import try_odd_lines
from support.odd_rosters import try_an_odd_roster
from support.random_play import players_in


def test_any_unit_list_is_read_or_turned_down():
    dice = random.Random(1)
    assert {try_an_odd_roster(dice) for _ in range(150)} == {True, False}


@pytest.mark.parametrize("game", game_ids())
def test_odd_lines_in_the_middle_of_a_game(game):
    player = players_in(find_game(game), "test_random*.py")[0].at_random(1)
    assert {"ok", "invalid"} <= set(try_odd_lines(player, 40))
