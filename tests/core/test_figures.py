from types import SimpleNamespace

from referee.engine.figures import Concealed, differences

GAME = SimpleNamespace(figures=dict)


def test_a_concealed_figure_gives_its_change_and_not_its_value():
    before = {"Pile": Concealed(7), "Purse": Concealed(3), "Hand": 5}
    after = {"Pile": Concealed(9), "Purse": Concealed(3), "Hand": 4}
    assert differences(GAME, before, after) == ["Pile +2", "Hand 5 → 4"]


def test_a_figure_that_is_concealed_on_one_side_stays_so():
    assert differences(GAME, {"Pile": 7}, {"Pile": Concealed(6)}) == ["Pile -1"]
