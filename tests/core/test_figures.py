from referee.engine.differences import unlike
from referee.engine.figures import Concealed
from support import accepted, started


def test_a_concealed_figure_gives_its_change_and_not_its_value():
    before = {"Pile": Concealed(7), "Purse": Concealed(3), "Hand": 5}
    after = {"Pile": Concealed(9), "Purse": Concealed(3), "Hand": 4}
    assert unlike(before, after) == ["Pile +2", "Hand 5 → 4"]


def test_a_figure_that_is_concealed_on_one_side_stays_so():
    assert unlike({"Pile": 7}, {"Pile": Concealed(6)}) == ["Pile -1"]


def test_a_changed_option_is_told_in_any_game():
    assert "Option lenient yes → no" in accepted(started("sternenkinder", "set lenient yes"), "undo").text
