"""A seat's buttons, and the taps that whole games take."""

from statistics import median

import pytest

from support import accepted, started
from support.tapping import WHOLE_GAMES, tapped_turns

ROW = "choose Shouhua, Jakks, Gort, Maia"


def texts(buttons):
    return [it.text for it in buttons]


@pytest.mark.parametrize(("path", "most"), [*zip(WHOLE_GAMES, (12, 16), strict=True)], ids=["star-realms", "galaxies"])
def test_every_fourth_turn_of_a_whole_game_is_tapped_within_the_bar(path, most):
    _, turns = tapped_turns(path, every=4)
    assert median(map(len, turns)) <= most


def test_a_card_comes_with_its_cost_and_effect_and_is_bought_by_one_tap():
    seat = started("star-realms", "row cutter, flagship", "play 3 scout").sit("Ann")
    buys = {it.label: it for it in seat.taps().quick if it.verb == "buy"}
    assert list(buys) == ["Cutter", "Explorer"]
    cutter = buys["Cutter"]
    assert (cutter.kind, cutter.plays, cutter.card.cost, "4 Authority" in cutter.card.effect) == ("card", True, 2, True)


def test_one_purchase_is_ready_though_another_could_follow():
    seat = started("star-realms", "play 3 scout").sit("Ann")
    assert seat.next("buy Trade Bot").options
    assert seat.taps("buy Trade Bot").ready


def test_the_last_word_is_left_to_the_player_even_without_alternative():
    seat = started("star-realms", "row flagship, dreadnaught, mothership, blob world, brain world", "play 2 scout").sit(
        "Ann"
    )
    pad = seat.taps("buy")
    assert (pad.ready, [(it.text, it.plays) for it in pad.buttons]) == (False, [("buy Explorer", True)])


def test_dice_are_tapped_by_face_and_sent_with_the_last():
    seat = started("galaxies", ROW).sit("Ann")
    assert [it.label for it in seat.taps().buttons if it.kind == "die"][:2] == ["move", "energy"]
    assert [seat.taps("dice" + " move" * count).ready for count in (3, 4)] == [False, True]


def test_a_follow_is_offered_only_while_it_is_possible():
    table = started("galaxies", ROW, "dice culture move move move")
    assert table.sit("Bob").taps().quick == []
    accepted(table, "orbit maia")
    assert "follow land Gort" in texts(table.sit("Bob").taps().quick)
    accepted(table, "end", "roll")
    assert not [it for it in table.sit("Bob").taps().quick if it.verb == "follow"]


def test_a_discard_is_offered_out_of_turn():
    assert texts(started("star-realms", "set bob.owes 1").sit("Bob").taps().quick) == ["discard Scout", "discard Viper"]


def test_the_tables_verbs_are_kept_apart():
    pad = started("star-realms").sit("Ann").taps()
    assert ("define" in texts(pad.more), "define" in texts(pad.buttons)) == (True, False)


def test_a_missing_figure_is_given_by_one_tap():
    table = started("senate", "link Sol Vega 2", "home Terra Sol ocean f=2 w=1 s=1 p=2")
    accepted(table, "Bob: home Nova Vega desert f=2 w=2 p=1", "set phase production", "flip", "build scout at Terra")
    seat = table.sit("Ann")
    pad = seat.taps()
    one = next(it.text for it in pad.buttons if it.label == "1")
    assert (pad.typed.before, pad.typed.kind, seat.taps(one).ready) == ("define scout cost=", "number", True)
    accepted(seat, one)
    assert not seat.summary().asks_me


def test_places_and_pieces_go_by_their_names_on_the_map():
    seat = started("sternenkinder", "end to movement").sit("Ann")
    [board] = seat.summary().maps
    pad = seat.taps("move r1")
    places = {it.label for it in pad.buttons if it.kind == "place"}
    assert places
    assert places <= {it.name for it in board.hexes}


@pytest.mark.parametrize("text", ["dance", "zed:", "play nothing", "bob: play", ";", "show"])
def test_a_line_that_leads_nowhere_has_no_buttons(text):
    pad = started("star-realms").sit("Ann").taps(text)
    assert (pad.quick, pad.buttons, pad.more) == ([], [], [])


def test_a_verb_with_several_forms_is_explained_by_one_that_is_possible():
    seat = started("sternenkinder").sit("Ann")
    for options in (seat.taps().buttons, seat.next("").options):
        assert next(it.meaning for it in options if it.label == "buy").startswith("buys units")
