"""What `seat.next` and Tab offer."""

import pytest

from referee import Table
from support import accepted, started
from support.steps import labels


@pytest.fixture
def table():
    table = Table.new("galactic-senate", ["Ann", "Bob", "Cy"], seed=1)
    accepted(
        table,
        "link Sol Vega 1, Vega Mira 1, Sol Lyra 5",
        "home Terra Sol ocean f=2 w=1 p=1; add 2 scout, cruiser, troop at Terra; gain 30 cr; gain 3 intel",
        "Bob: home Nova Vega ice f=1 p=1; Bob: add destroyer, transport at Nova",
        "Cy: home Pax Mira ice f=1 p=1",
    )
    return table


def test_a_fleet_is_offered_the_systems_in_range_that_it_can_reach(table):
    accepted(table, "define scout mp=3; define cruiser mp=9; set phase movement; flip")
    ann = table.sit("Ann")
    assert labels(ann, "move scout1 to") == ["Vega"]
    assert labels(ann, "move cruiser1 to") == ["Vega", "Lyra"]
    assert labels(ann, "move scout1,") == ["scout", "scout2", "cruiser1"]


def test_a_line_goes_on_after_a_name_that_is_no_option(table):
    accepted(table, "define cruiser mp=9; set phase movement; flip")
    assert "Terra" not in labels(table.sit("Ann"), "move from")
    assert labels(table.sit("Ann"), "move cruiser1 from Terra to") == ["Vega", "Lyra"]


def test_each_key_is_offered_once_however_it_was_typed(table):
    assert labels(table.sit("Ann"), "colonize Eden Sol gaia f=1 potential=2") == ["workers=", "scientists="]


def test_a_new_name_is_typed_and_known_ones_are_offered(table):
    accepted(table, "define Zed hire=3 upkeep=1; define tundra upkeep=2")
    ann = table.sit("Ann")
    assert labels(ann, "hire")[0] == "Zed"
    assert ann.next("hire").typed.what == "the name of a new leader"
    assert labels(ann, "colonize Eden Sol") == ["gaia", "fertile", "ocean", "ice", "tundra"]


def test_the_missing_figure_is_offered_first(table):
    accepted(table, "set phase movement; flip; move cruiser1 to Vega")
    ann = table.sit("Ann")
    assert labels(ann, "define")[0] == "cruiser"
    assert labels(ann, "define cruiser")[0] == "mp="


def test_a_tech_is_offered_only_at_the_seat_of_its_researcher(table):
    accepted(table, "set phase research; flip; gain 5 rp; research cloak 2")
    assert labels(table.sit("Ann"), "define")[0] == "cloak"
    assert "cloak" not in labels(table.sit("Bob"), "define") + labels(table.host, "define")
    accepted(table, "define cloak rp=9")
    assert labels(table.sit("Ann"), "research") == ["cloak"]
    assert "cloak" not in labels(table.sit("Bob"), "define") + labels(table.host, "research")


def test_a_third_project_is_offered_only_at_its_whole_cost(table):
    accepted(table, "define warp rp=25; set ann.project.laser 1; set ann.project.farms 1")
    accepted(table, "set phase research; flip; gain 40 rp")
    assert labels(table.sit("Ann"), "research warp") == ["25"]


def test_sabotage_names_one_unit_or_one_for_each_point(table):
    accepted(table, "set phase diplomacy; flip")
    ann = table.sit("Ann")
    assert labels(ann, "spy sabotage") == ["1", "3"]
    assert labels(ann, "spy sabotage 1 destroyer1") == []
    two = ann.next("spy sabotage 3 destroyer1, destroyer1")
    assert (two.complete, [option.label for option in two.options]) == (False, ["destroyer1", "transport1"])


def test_the_starving_are_named_from_the_people_who_are_left(table):
    accepted(table, "set Terra.farmers 0; set Terra.scientists 2; set ann.cr 1; set phase provisions; end")
    ann = table.sit("Ann")
    assert labels(ann, "choose Terra") == ["worker", "scientist"]
    assert labels(ann, "choose Terra worker, Terra") == ["scientist"]
    assert labels(ann, "choose Terra worker, Terra scientist") == []
    assert labels(table.host, "choose") == []


def test_three_different_chits_are_sealed(table):
    accepted(table, "set phase events; seal chits")
    bob = table.sit("Bob")
    assert labels(bob, "choose wild research") == ["production", "diplomacy", "movement", "empire"]
    assert labels(bob, "choose wild research empire") == []


def test_a_sealed_bid_runs_up_to_ones_credits(table):
    accepted(table, "set phase senate; vote for Ann; seal bids")
    step = table.sit("Ann").next("choose")
    assert (step.options[0].label, step.typed.least, step.typed.most) == ("none", 0, 30)


def test_a_die_with_many_sides_is_typed(table):
    accepted(
        table, "define scout mp=3 acc=50; define destroyer def=0; define combat die=100; define transport supply=1"
    )
    accepted(table, "set scout1.at Vega; set phase movement; flip; fight Bob Vega; choose Ann")
    accepted(table, "attack scout1 at destroyer1")
    typed = table.sit("Ann").next("dice").typed
    assert (typed.least, typed.most) == (1, 100)


def test_a_card_vote_is_not_offered_for_the_sake_of_an_election():
    table = started("galactic-senate", "set round 3; set phase senate", "vote for Ann")
    assert [option.label for option in table.host.next("seal").options if "vote" in option.label] == ["vote for"]
