"""What the phones offer and announce in the card games."""

import pytest

from referee_phones.keypads import lay_out
from referee_phones.news import heading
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
