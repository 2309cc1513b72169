"""Sentences and questions from the two 4X games' tables."""

import pytest

from support import accepted, started, value

BOARD = (
    "link Sol Vega 1, Vega Mira 1; ann: home Terra Sol ocean f=3 w=2 s=1 p=3; bob: home Nova Mira ice f=3 w=3 p=3",
    "ann: add 3 scout, destroyer at Sol; define scout upkeep=0 mp=2 cost=2; define destroyer upkeep=1 mp=2 cost=3",
)
PRODUCING = "set phase production; flip"
FACING = "bob: add destroyer at Sol; set phase movement; flip"
FIGURES = "define destroyer acc=6 def=1"


def senate(*lines):
    return started("galactic-senate", *BOARD, *lines)


def stern(*lines):
    return started("sternenkinder", *lines, options=["map=short"])


def reading(table, said):
    return accepted(table, said).text.splitlines()[0]


@pytest.mark.parametrize(
    ("said", "cost"),
    [("it costs 4", 4), ("4 LP", 4), ("four", 4), ("a cruiser costs 4 LP", 4), ("cruisers are free", 0)],
)
def test_a_figure_that_is_asked_for_may_be_given_in_a_sentence(said, cost):
    assert f"The LP to build a cruiser: {cost}." in accepted(senate(PRODUCING, "build cruiser at Terra"), said).text


@pytest.mark.parametrize(
    "said", ["I build 2 cruisers", "2 cruisers", "the scout costs 4", "I rolled a 3", "it isn't 4", "3 or 4", "a d4"]
)
def test_any_other_number_is_not_taken_for_that_figure(said):
    table = senate(PRODUCING, "build cruiser at Terra")
    table.send(said)
    assert value(table, "question") == "define"


def test_a_die_is_named_as_players_name_it():
    table = senate(FACING, FIGURES, "fight Bob Sol; choose Ann; attack destroyer1 at destroyer2")
    assert "Roll a d10" in accepted(table, "it's a d10").text


def test_a_kind_of_unit_is_one_meaning_however_many_there_are():
    table = senate("set phase movement; flip")
    assert reading(table, "I move two scouts to Vega") == "move 2 scout to Vega"


def test_an_article_before_a_secret_is_one_meaning():
    table = senate("set phase civilian")
    accepted(table, "Bob turns a worker into a farmer")
    assert value(table.sit("Bob"), "nova.farmers") == 4


@pytest.mark.parametrize(
    ("said", "food"), [("the event gives everyone 2 food", [5, 5]), ("the event costs everyone else 1 food", [3, 2])]
)
def test_everyone_may_be_named_after_the_verb(said, food):
    table = stern()
    accepted(table, said)
    assert [value(table, f"{name}.food") for name in ("ann", "bob")] == food


def test_a_gift_to_everyone_is_no_gain_from_the_bank():
    assert not stern().send("Bob gives everyone 2 food").accepted


@pytest.mark.parametrize("said", ["I form a fleet", "I form a fleet at my homeworld"])
def test_the_first_fleet_needs_no_name(said):
    assert reading(stern("buy corvette"), said) == "fleet f1 4.1"


def test_the_last_line_is_mended_by_naming_only_the_right_thing():
    assert reading(stern("build 4.1 food"), "oops, that should have been a research building") == (
        "amend 1 build 4.1 research"
    )
    table = senate(PRODUCING, "build scout at Terra")
    assert not table.send("sorry, I meant a banana").accepted
    assert reading(table, "sorry, I meant a destroyer") == "amend 4 build destroyer at Terra"


def test_a_move_that_was_not_meant_is_struck_out():
    assert reading(stern("pass"), "Ann didn't mean to pass") == "strike 1"


def test_the_odds_of_named_units_are_those_of_the_strict_line():
    table = stern()
    chance = accepted(table, 'odds fast "2 corvette" "pirate fighter"').value["attacker"]
    answer = accepted(table, "what are the odds of two corvettes against a pirate fighter?").text
    assert f"the attacker wins {chance:.0%}" in answer


def test_my_chances_are_those_of_the_battle_at_hand():
    lines = ("ann: place corvette", "bob: place 3 corvette")
    table = started("sternenkinder", *lines, options=["skirmish=fast"])
    chance = accepted(table, "odds fast").value["defender"]
    assert f"Bob {chance:.0%}" in accepted(table.sit("Bob"), "what are my chances?").text


def test_the_chances_of_an_attack_are_told_before_it_or_else_what_they_need():
    table = senate(FACING, FIGURES)
    assert "the number of sides of the combat die" in accepted(table, "what are my chances if I attack?").text
    accepted(table, "define combat die=10")
    assert "destroyer at destroyer 50.0%" in accepted(table, "what are my chances if I attack?").text
    assert "to hit" not in accepted(table, "what are the chances of a bribe against Bob?").text
    assert accepted(table, "what are the odds of a bribe?").text.startswith("Bribe a leader")


@pytest.mark.parametrize("said", ["I put my corvette in a fleet", "I form a fleet with my corvette"])
def test_a_players_own_ships_go_under_their_own_marker(said):
    assert reading(stern("set ann.units corvette"), said) == "fleet f1 4.1"


def test_a_ship_that_is_not_owned_is_neither_bought_nor_neutral():
    reply = stern("set ann.units corvette; set ann.awe 90").send("I put my cruiser in a fleet")
    assert not reply.accepted
    assert "`buy` them first" in reply.text


def test_a_neutral_fleet_is_meant_where_its_band_is_named():
    assert reading(stern(), "put a pirate corvette fleet at 1.1") == "fleet f1 1.1 with pirate-corvette"


@pytest.mark.parametrize(
    ("name", "is_warned_of"),
    [
        ("old friend goes to the display", True),
        ("my old friend", True),
        ("voice of the people", False),
        ("go-between", False),
    ],
)
def test_a_new_name_with_the_words_of_a_sentence_brings_a_warning(name, is_warned_of):
    table = stern("set ann.techs expert council; gain 20 culture; set phase politics")
    assert ("reads like a sentence" in accepted(table, f"counselor {name}").text) == is_warned_of


def test_chits_that_are_named_aloud_are_sealed_for_their_speaker_alone():
    table = senate("end")
    assert not table.send("Bob picks production, research and movement").accepted
    assert not table.send("I pick production").accepted
    assert "`seal chits`" in table.send("my chits are production, research and movement").text
    accepted(table, "I choose production, research and movement")
    accepted(table, "my chits are diplomacy, empire and wild")
    assert [it.laid for it in table.position.state.players] == [
        ["production", "research", "movement"],
        ["diplomacy", "empire", "wild"],
    ]


def test_a_treaty_goes_by_its_name_and_a_delegation_is_no_move():
    table = senate("link Sol Mira 1; set phase diplomacy; flip; treaty bob")
    assert "The sheet has no delegations" in table.send("send a delegation").text
    assert "level 1 → 2, trade" in accepted(table, "offer a trade route").text


def test_only_the_action_that_is_called_goes_by_because_nobody_picked_it():
    table = senate("set phase production")
    assert not table.send("nobody picked diplomacy").accepted
    assert reading(table, "nobody picked production") == "end"


@pytest.mark.parametrize("pace", ["plain", "brisk"])
@pytest.mark.parametrize("said", ["I'm done", "bob is done", "that's it for me"])
def test_one_player_who_is_done_closes_no_phase_for_the_others(pace, said):
    table = senate(f"set pace {pace}; set phase civilian")
    assert table.send(said).accepted == (pace == "brisk")
    assert value(table, "phase") == "civilian"
    accepted(table, "we are all done")
    assert value(table, "phase") == "production"


def test_only_its_own_player_is_done_with_an_open_action():
    table = senate(PRODUCING, "bob: flip")
    assert "Bob may still act" in table.send("Ann is done").text
    assert reading(table, "Bob is done") == "Bob: end"
