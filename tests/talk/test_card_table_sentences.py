"""Odds questions and short corrections from the tables of the three smaller games."""

from math import comb

import pytest

from support import accepted, started, value

ROW = "row Blob Fighter, Cutter, Battle Station, Trade Pod, Imperial Frigate"
FIRST_ROUND = ("play 2 scout, viper", "buy cutter", "end", "play 4 scout, viper")
PLANETS = "choose Maia, Jakks, Mared, Bisschop"


def realms(*lines):
    return started("star-realms", ROW, *FIRST_ROUND, *lines)


def galaxies(*lines, **settings):
    return started("tiny-epic-galaxies", PLANETS, *lines, **settings)


def reading(table, said):
    return table.send(said).text.splitlines()[0]


@pytest.mark.parametrize(
    "said", ["how likely is it that Ann has the cutter in her hand?", "odds of Ann drawing a cutter"]
)
def test_the_chance_of_a_card_is_worked_out(said):
    table = realms("end", "play 5 scout", "end")
    assert "Chance of Cutter in hand: 33.3%" in accepted(table, said).text  # 3 of the 9 cards that were shuffled


def test_a_question_about_odds_never_fills_the_row():
    table = realms()
    row = value(table, "row")
    assert "Chance of Cutter" in accepted(table, "odds of drawing cutter").text
    assert value(table, "row") == row


@pytest.mark.parametrize(
    ("said", "chance"),
    [
        ("what are the odds of getting a move if I reroll two dice?", "11/36"),
        ("what's the chance of rolling at least one colony with 3 dice", "91/216"),
        ("chance of two rockets with two dice", "1/36"),
    ],
)
def test_the_chance_of_faces_in_one_throw(said, chance):
    assert f"({chance})" in accepted(galaxies(), said).text


@pytest.mark.parametrize("hope", ["no move", "a move or an energy", "exactly one move"])
def test_other_conditions_get_no_figure_for_a_different_question(hope):
    assert "%" not in galaxies().send(f"what are the odds of {hope} with 2 dice?").text


def test_the_chance_of_a_research_leaves_out_what_is_built():
    table = started("galactic-tableau", "build The Ark sell Theocracy")
    assert f"{1 - comb(78, 4) / comb(79, 4):.1%}" in accepted(table, "what are the odds of drawing the ark?").text


@pytest.mark.parametrize(
    ("lines", "said", "discard"),
    [
        (["buy 2 Explorer"], "no wait, just one", "Explorer"),
        (["buy Trade Pod", "attack"], "oops, I meant blob fighter", "Blob Fighter"),
        (["buy Trade Pod"], "sorry, it was the blob fighter", "Blob Fighter"),
        (["buy Trade Pod", "attack"], "earlier Bob actually bought the frigate, not trade pod", "Imperial Frigate"),
    ],
)
def test_a_purchase_is_mended_in_few_words(lines, said, discard):
    table = realms(*lines)
    accepted(table, said)
    assert value(table, "bob.discard") == value(realms(f"buy {discard}"), "bob.discard")


def test_a_correction_may_say_which_part_of_the_line_it_is_about():
    table = started("galactic-tableau", "build Privateer Fleet sell Theocracy")
    assert reading(table, "oops I meant I sold the holy land") == "amend 1 build Privateer Fleet sell holy land"


def test_a_roll_is_restated_as_a_whole():
    table = galaxies("dice economy economy culture colony", "reroll economy economy", "dice move diplomacy")
    assert reading(table, "oops, it was a move and an energy") == "amend 4 dice move energy"


@pytest.mark.parametrize(("said", "line"), [("economy again", "economy"), ("roll the economy again", "reroll economy")])
def test_a_die_used_again_is_not_rerolled(said, line):
    assert reading(galaxies("dice economy move culture colony"), said) == line


def test_a_mission_is_told_in_a_sentence_and_stays_secret():
    table = galaxies(options=["edition=retail"])
    bob = table.sit("Bob")
    assert "mission" in [it.verb for it in bob.taps().buttons]
    accepted(bob, "my mission is the hoarder")
    assert value(bob, "bob.mission") == "Hoarder"
    assert "mission" not in [it.verb for it in bob.taps().buttons]
    assert "hoarder" not in accepted(table.sit("Ann"), "log").text.lower()
    assert not table.sit("Ann").send("Bob: mission elder").accepted


@pytest.mark.parametrize("said", ["I forgot, Ann should have 4 energy", "I should have four energy"])
def test_a_figure_is_put_right_in_a_sentence(said):
    table = galaxies()
    accepted(table, said)
    assert value(table, "ann.energy") == 4


@pytest.mark.parametrize("said", ["should I have 4 energy?", "Ann should have 4 energy next turn"])
def test_a_guess_at_a_figure_changes_nothing(said):
    table = galaxies()
    table.send(said)
    assert value(table, "ann.energy") == 2


def test_one_of_several_meanings_is_picked_by_its_word():
    table = galaxies("dice move move energy colony")
    assert not table.send("fly to bisschop").accepted
    assert reading(table, "orbit") == "orbit Bisschop"
    assert not table.send("land").accepted


@pytest.mark.parametrize("said", ["two diplomacy on maia", "I use 2 diplomacy dice on Maia"])
def test_a_count_of_dice_repeats_the_advance(said):
    table = galaxies("dice move diplomacy diplomacy energy", "orbit maia")
    assert reading(table, said) == "diplomacy Maia; diplomacy Maia"


def test_more_dice_than_there_are_advance_nothing():
    table = galaxies("dice move diplomacy diplomacy energy", "orbit maia")
    assert not table.send("three diplomacy on maia").accepted
    assert value(table, "pool").count("diplomacy") == 2


@pytest.mark.parametrize(
    ("said", "line"),
    [
        ("gain energy", "energy"),
        ("I collect culture", "culture"),
        ("I rolled an energy", "dice energy"),
        ("two diplomacy", "dice diplomacy diplomacy"),
    ],
)
def test_using_an_untold_die_is_not_telling_it(said, line):
    assert reading(galaxies(), said) == line


@pytest.mark.parametrize("said", ["can Bob follow if he has no culture?", "can Bob follow without culture?"])
def test_a_question_on_a_condition_gets_the_rule(said):
    assert reading(galaxies("orbit maia"), said) == "Following (following)"


@pytest.mark.parametrize("said", ["throw away Theocracy and the ark", "discard Theocracy, The Ark"])
def test_a_list_of_discards_builds_nothing(said):
    table = started("galactic-tableau")
    assert not table.send(said).accepted
    assert reading(table, "sell Theocracy for the ark") == "build The Ark sell Theocracy"


@pytest.mark.parametrize(
    ("said", "reply"),
    [("keep two, throw away Theocracy and The Ark", "needs no names"), ("untap the ark", "as a turn starts")],
)
def test_what_needs_no_telling_is_explained(said, reply):
    answer = started("galactic-tableau", "research").send(said)
    assert not answer.accepted and reply in answer.text


def test_untap_answers_the_question_of_recovery():
    cards = "The Ark, Holy Land, Theocracy, Black Market"
    table = started("galactic-tableau", f"set bob.tableau {cards}", f"set bob.slipped {cards}", "research", "end")
    assert reading(table, "untap the ark") == "choose The Ark"
