"""What the phones offer and announce in the card games."""

import pytest

from referee_phones.keypads import lay_out
from referee_phones.news import heading
from referee_phones.pages import keypad
from support import accepted, started


def everyday_verbs(table):
    pad = table.sit("Ann").taps()
    return [it.verb for it in (*pad.quick, *pad.buttons)]


def test_attack_is_offered_only_with_combat_and_then_before_the_purchases():
    table = started("star-realms", "play 2 scout")
    assert "attack" not in everyday_verbs(table)
    accepted(table, "play viper")
    assert everyday_verbs(table)[:2] == ["attack", "buy"]


def test_attack_is_not_offered_against_an_outpost_that_is_too_strong():
    table = started("star-realms", "set bob.bases Battle Station", "play 2 scout, viper")
    assert "attack" not in everyday_verbs(table)
    accepted(table, "set combat 5")
    assert "attack" in everyday_verbs(table)


def test_hold_is_listed_only_with_secret_cards():
    assert "hold" not in accepted(started("star-realms"), "moves").text
    assert "hold" in accepted(started("star-realms", options=["sets=base,united"]), "moves").text


def test_a_long_list_of_cards_is_alphabetical():
    [group] = lay_out(started("galactic-tableau").sit("Ann").taps("build"), is_asked=False).groups
    assert group.is_an_index
    assert [it.label for it in group.in_order[:3]] == ["The Ark", "Black Market", "Bubble Economy"]


@pytest.mark.parametrize(
    ("line", "notice"),
    [
        ("amend 1 play viper", 'Ann changed line 1 from "play scout" to "play viper"'),
        ("insert 1 play viper", 'Ann put in a forgotten line 1: "play viper"'),
        ("strike 1", 'Ann struck out line 1: "play scout"'),
    ],
)
def test_a_mending_is_announced_in_plain_words(line, notice):
    table = started("star-realms")
    ann = table.sit("Ann")
    for it in ("play scout", "play 1 scout", line):
        accepted(ann, it)
    assert heading(table.changes()[-1]) == notice


def galaxies(*lines):
    return started("tiny-epic-galaxies", "choose Maia, Jakks, Gort, Helios", "dice move move diplomacy colony", *lines)


def card_on(table, player, line):
    return next(it.card for it in table.sit(player).taps().quick if it.text == line)


@pytest.mark.parametrize(("player", "lead"), [("Ann", ""), ("Bob", "follow ")])
def test_an_orbit_shows_the_track_and_a_landing_the_action(player, lead):
    table = galaxies("orbit maia")
    orbit, landing = (card_on(table, player, f"{lead}{verb} Jakks") for verb in ("orbit", "land"))
    assert (orbit.figures, orbit.effect) == ({"diplomacy": 2, "VP": 1}, "culture planet")
    assert (landing.figures, landing.effect) == ({}, "gain 1 culture")


def test_a_button_is_drawn_with_the_figures_and_the_ships_of_its_card():
    html = keypad(galaxies("orbit maia"), "Ann", "")["html"]
    assert "<span>diplomacy <b>5</b></span> <span>VP <b>5</b></span> <span>Ann at 0</span>" in html


def test_a_verb_whose_lines_all_have_buttons_is_folded_away():
    pad = galaxies("orbit maia").sit("Ann").taps()
    assert "diplomacy Maia" in [it.text for it in pad.quick]
    assert [any(it.text == "diplomacy" for it in part) for part in (pad.buttons, pad.more)] == [False, True]


def test_a_base_to_attack_shows_its_defense_and_not_its_cost():
    table = started("star-realms", "set bob.bases Battle Station", "set combat 5")
    card = card_on(table, "Ann", "attack Battle Station")
    assert (card.cost, card.figures) == (None, {"Defense": 5})


def test_a_turn_that_begins_with_a_discard_says_so():
    table = started("star-realms", "set bob.owes 1", "play 3 scout", "end")
    assert table.sit("Bob").summary().guide == "Bob must first discard 1 card."
    accepted(table, "discard scout")
    assert table.sit("Bob").summary().guide == ""
