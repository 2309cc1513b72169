import pytest

from support import accepted, started, turned_down, value


@pytest.mark.parametrize(("later", "against"), [(1, ["Bob"]), (2, ["Bob"]), (3, [])])
def test_a_casus_belli_lasts_its_own_round_and_the_next(later, against):
    table = started("sternenkinder", "set ann.casus bob", f"set round {later}")
    assert value(table, "ann.casus") == against


def test_war_is_free_only_while_the_casus_belli_lasts():
    table = started("sternenkinder", "set ann.casus bob; set ann.discovered bob; set phase politics; set round 3")
    assert turned_down(table, "war bob", "refused").rule == "war-bid"
    accepted(table, "set round 2; war bob")
    assert value(table, "ann.enemies") == ["Bob"]
