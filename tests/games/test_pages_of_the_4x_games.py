"""What a phone and the table's screen are given in the two 4X games."""

import re

from referee.blocks import HexMap
from referee.render.html import html
from support import accepted, started

SENATE = "galactic-senate"
HOMES = "link Sol Vega 1; ann: home Terra Sol gaia f=4 w=4 p=1; bob: home Nova Vega ice f=3 w=2 p=1"
# Bob moves in on Ann, who is the first player.
MEETING = (
    "set ann.units 2 corvette; set bob.units 2 corvette; ann: fleet f1 4.1; bob: fleet f1 4.10",
    "set 1.1.kind center; set ann.f1.at 1.1; set bob.f1.at 2.4; set 2.4.kind nebula; set bob.culture 9",
    "set phase politics; force bob: war ann bid 9",
    "set phase movement; force bob: move f1 1.1; end",
)
DEPLOYED = ("bob: engage ann 1.1", "bob: place corvette at d2", "ann: place corvette at d6", "end")


def stern(*lines):
    return started("sternenkinder", *lines, options=["map=short"])


def test_the_senates_set_up_is_explained_until_it_ends():
    table = started(SENATE)
    assert table.sit("Bob").summary().guide.startswith("Ann and Bob: enter a homeworld")
    accepted(table, HOMES)
    assert "Then `end`" in table.sit("Bob").summary().guide
    accepted(table, "end")
    assert table.sit("Bob").summary().guide == ""


def test_a_battle_that_must_be_fought_waits_for_its_attacker_and_is_offered_to_nobody_else():
    table = stern(*MEETING)
    offered = {name: [it.text for it in table.sit(name).taps().quick if it.verb == "engage"] for name in ("Ann", "Bob")}
    assert offered == {"Ann": [], "Bob": ["engage Ann 1.1", "engage Ann fast 1.1"]}
    assert table.position.awaited == ["Bob"]
    assert table.sit("Ann").summary().guide.startswith("Bob attacks Ann in 1.1")


def test_the_battle_map_keeps_the_seats_colours_and_rings_the_ship_on_turn():
    summary = stern(*MEETING, *DEPLOYED).sit("Ann").summary()
    (board,) = (it for it in summary.maps if isinstance(it, HexMap))
    assert [(it.name, it.colour) for it in board.owners] == [(it.name, it.colour) for it in summary.standings]
    assert [piece.name for it in board.hexes for piece in it.pieces if piece.on_turn] == ["red1"]
    assert html([board]).count('class="on-turn"') == 1
    assert "Bob's red1 (corvette) at d2" in summary.guide


def test_a_verbs_button_explains_its_everyday_form():
    def meaning(table, verb):
        return next(it.meaning for it in table.sit("Ann").taps().buttons if it.label == verb)

    assert meaning(stern("gain 9 food"), "trade").startswith("trades at your government's ratio")
    politics = stern("gain 9 culture; set phase politics")
    assert meaning(politics, "act").startswith("spends an action")
    assert meaning(politics, "cabinet").startswith("aid, ")


def test_research_takes_all_that_it_can_unless_told_otherwise():
    table = started(SENATE, HOMES, "define Laser rp=3; define Ion rp=9; gain 5 rp; set phase research; flip")
    accepted(table, "research Laser")
    assert accepted(table, "get ann.rp").value == 2
    assert "stands at 2 of 9" in accepted(table, "research Ion").text


def test_a_colony_whose_system_is_named_is_not_asked_for_it():
    table = started(SENATE, HOMES, "link Sol Mira 1; define colony cost=0; add scout at Mira; set phase movement; flip")
    assert not table.send("colonize in Vega").accepted
    accepted(table, "I colonize Mira")
    assert "terrain" in accepted(table, "Eden").text


def test_the_hint_for_deploying_names_units_that_the_players_own():
    table = stern(*MEETING, "set ann.units destroyer")
    hint = accepted(table, "bob: engage ann 1.1").text
    lines = re.findall(r"`(\w+: place [^`]+)`", hint)
    assert [line.split()[:3] for line in lines] == [["Bob:", "place", "corvette"], ["Ann:", "place", "destroyer"]]
    for line in lines:
        assert "k1" not in accepted(table, line).text
