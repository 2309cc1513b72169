from support import accepted, started, turned_down, value


def test_a_coming_debt_is_told_once_and_bankruptcy_apart():
    table = started("sternenkinder", "card siege")
    assert "leaves a debt in food" in accepted(table, "define siege = upkeep 7 food").text
    assert "next income" not in accepted(table, "pay 1 food").text
    assert "means bankruptcy" in accepted(table, "define siege = upkeep 20 food").text
    accepted(table, "end to economy")
    assert table.position.state.players[0].insolvent


def test_a_small_battle_opens_with_its_exact_odds():
    table = started("sternenkinder", "place 2 fleet", "bob: place fleet", options={"skirmish": "easy"})
    told = accepted(table, "end").text
    assert f"Ann wins {accepted(table, 'odds easy').value['attacker']:.0%}" in told


def test_a_large_one_points_to_odds():
    table = started("sternenkinder", "place 6 cruiser", "bob: place 6 cruiser", options={"skirmish": "fast"})
    assert "`odds fast` gives" in accepted(table, "end").text


def test_unused_political_actions_are_pointed_out():
    table = started("sternenkinder", "set phase politics", "cabinet bureaucracy")
    told = accepted(table, "pass").text
    assert "Bob's unused political actions" in told and "Ann's unused" not in told


def test_so_is_an_unused_exchange():
    table = started("sternenkinder")
    assert accepted(table, "set ann.contracts.bob trade").text.count("trade treaty lapses") == 1
    accepted(table, "trade 1 food to 1 awe with bob")
    assert "lapses" not in accepted(table, "pass").text


def test_a_card_is_asked_for_field_by_field():
    table = started("sternenkinder", "define rich vein", "1", "2", "awe", "discount")
    turned_down(table, "choose unicorn", "invalid")
    accepted(table, "cruiser", "1", "2", "upkeep 1 food", "nothing more")
    expected = ["income 2 awe", "discount cruiser 1 awe", "upkeep 1 food"]
    assert table.position.state.definitions["rich vein"] == expected


def test_so_is_a_technology():
    table = started("sternenkinder", "tech", "lasers", "2")
    assert (value(table, "ann.techs"), value(table, "ann.research")) == (["lasers"], 1)


def test_so_is_where_a_piece_goes():
    table = started("sternenkinder", "end")
    assert "1) 4.1" in accepted(table, "move r1").text
    accepted(table, "1", "nebula")
    assert value(table, "ann.r1.at") == "4.1"


def test_the_forecast_counts_connected_colonies():
    table = started("sternenkinder", "set 3.1.owner ann; set 4.1.route yes", "card siege")
    assert "next income" not in accepted(table, "define siege = upkeep 7 awe").text
    assert "leaves a debt in AWE" in accepted(table, "set 4.1.route no").text


def test_so_is_a_planet():
    table = started("sternenkinder", "end", "move r1 4.1", "nebula", "end to movement", "ann: force move r1 3.1")
    accepted(table, "1", "2 food, awe")
    assert value(table, "3.1.yield") == ["food", "food", "awe"]
