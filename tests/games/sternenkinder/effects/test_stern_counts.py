from referee.games.sternenkinder.bookkeeping.counts import ALL_COUNTS
from referee.games.sternenkinder.effects.counts import COUNTS, SUMS
from referee.games.sternenkinder.effects.standing import STANDING_COUNTS


def test_every_count_that_an_effect_may_name_can_be_worked_out():
    assert ALL_COUNTS.keys() == {*COUNTS}
    assert STANDING_COUNTS.keys() == {*COUNTS} - {*SUMS}
