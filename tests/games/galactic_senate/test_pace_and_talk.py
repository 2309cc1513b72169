"""The brisk pace from several seats, and the sentences and taps for growth, troops and scoring."""

import re

import pytest

from referee.games import find_game
from referee.setup.options import guided_options
from support import ROOT, accepted, started

GAME = "galactic-senate"
HOMES = (
    "link Sol Vega 1; ann: home Terra Sol gaia f=4 w=4 s=2 p=1; bob: home Nova Vega ice f=3 w=2 s=1 p=1;"
    "cy: home Pax Sol ice f=2 w=1 p=1; ann: gain 9 cr"
)
FLEET = "define transport mp=2 supply=2 troops=4; add transport, 2 troop at Terra; set phase movement; flip"
BATTLE = "add scout at Vega; bob: add scout at Vega; cy: add scout at Vega; set bob.level.cy 5; set phase movement"


def table_after(*lines, options=()):
    return started(GAME, HOMES, *lines, players=("Ann", "Bob", "Cy"), options=list(options))


def test_the_guided_set_up_proposes_the_brisk_pace():
    assert guided_options(find_game(GAME)) == {"pace": "brisk"}


def test_at_most_a_tenth_of_a_whole_game_is_bare_flips_and_ends():
    text = (ROOT / "tests/scenarios" / GAME / "40-eight-rounds.txt").read_text("utf-8")
    typed = [line for line in text.splitlines() if line[:1].isalnum()][1:]
    bare = [line for line in typed if re.search(r"(^|[:;] )(flip|end)\b", line)]
    assert 0 < len(bare) <= len(typed) / 10


def test_the_set_up_asks_only_for_what_no_move_has_given():
    table = started(
        GAME, "Ann's homeworld is Terra in Sol, fertile, 3 farmers 2 workers 1 scientist", options=["pace=brisk"]
    )
    asked = []
    for answer in ("Nova Vega ice", "1 1 1", "2", "3"):
        asked.append((table.active, accepted(table, "get question").value))
        accepted(table, answer)
    assert asked == [("Bob", "homeworld"), ("Bob", "people"), ("Ann", "potential"), ("Bob", "potential")]
    assert "1 1 1" not in accepted(table, "log").text


def test_seats_answer_the_set_up_in_any_order():
    table = started(GAME, options=["pace=brisk"])
    accepted(table.sit("Bob"), "Nova Vega ice")
    assert table.position.awaited == ["Ann"]


def test_seats_produce_at_once_and_none_ends_anothers_action():
    table = table_after("define scout cost=1 mp=1; end; seal chits; p d; p d; r; end; end", options=["pace=brisk"])
    ann, bob = table.sit("Ann"), table.sit("Bob")
    assert table.position.awaited == ["Ann", "Bob"]
    accepted(bob, "build scout at Nova")
    assert bob.send("treaty Ann").rule == bob.send("force end; end").rule == "pace"
    accepted(bob, "end")
    assert table.position.awaited == ["Ann"]
    accepted(ann, "end", "sell 1")
    assert bob.send("sell 1").rule == "pace"
    accepted(ann, "end")
    accepted(bob, "sell 1")


@pytest.mark.parametrize(
    ("before", "sentence", "line"),
    [
        ("", "Terra grows a worker", "set Terra.workers 5"),
        ("", "Nova grows two farmers", "grow Nova 2 farmer"),
        ("", "add a scientist to Terra", "grow Terra scientist"),
        ("", "move a farmer to worker on Terra", "reassign Terra farmer to worker"),
        ("", "turn two workers into scientists on Terra", "reassign Terra 2 worker to scientist"),
        (FLEET, "load both troops", "embark 2 troop"),
        (FLEET, "send the transport and two troops to Vega", "move transport, 2 troop to Vega"),
        (f"{FLEET}; embark troop", "unload on Terra", "land on Terra"),
        (f"{FLEET}; move transport, troop to Vega", "Ann storms Nova", "invade Nova"),
        (f"{BATTLE}; flip; fight Bob Vega; choose Ann", "Cy sides with Bob", "Cy: join Bob"),
        ("define rank 1=3 2=2 3=1; set phase achievements", "count the population", "score population"),
        ("set ann.techs Lasers; set phase diplomacy; flip", "give the tech Lasers to Bob", "give Lasers to Bob"),
        ("set ann.techs Lasers", "miniaturise Lasers", "miniaturize Lasers"),
    ],
)
def test_a_sentence_does_what_its_line_does(before, sentence, line):
    spoken, typed = (table_after(*filter(None, [before, it])) for it in (sentence, line))
    assert spoken.position.state == typed.position.state


@pytest.mark.parametrize(
    ("before", "begun", "label"),
    [
        ("gain 1 cr", "grow Terra", "worker"),
        (FLEET, "embark", "troop1"),
        (FLEET, "move transport1,", "troop1"),
        (f"{FLEET}; move transport, troop to Vega", "invade", "Nova"),
        ("set phase achievements", "score", "population"),
        ("set ann.techs Lasers; set phase diplomacy; flip", "give", "Lasers"),
    ],
)
def test_it_can_be_tapped(before, begun, label):
    seat = table_after(before).sit("Ann")
    assert label in repr(seat.taps(begun))


@pytest.mark.parametrize(
    ("typed", "is_secret"),
    [
        ("research l", True),
        ("gain 1 cr; bob: colonize Eden Sol gaia f=3", True),
        ("set terra.workers 4", True),
        ("define warp effect=range 1", True),
        ("grow Terra w", True),
        ("grow Terra", False),
        ("colonize Eden So", False),
        ("define scout cost=", False),
        ("give 3 c", False),
        ("note research is slow", False),
    ],
)
def test_a_secret_is_told_while_it_is_typed(typed, is_secret):
    assert table_after().host.holds_a_secret(typed) == is_secret


def test_a_traded_tech_is_not_named():
    table = table_after("set ann.techs Lasers; define Lasers effect=cr 1; set phase diplomacy; flip")
    said = accepted(table, "give Lasers to Bob").text
    assert "Lasers" not in said + "".join(accepted(table, it).text for it in ("log", "show defs", "why bob.revenue"))


def test_end_to_stops_once_its_phase_has_gone_by():
    table = table_after("end; seal chits; e; e; e; end to research", options=["pace=brisk"])
    assert (table.position.state.round, table.position.state.phase) == (1, "empire")


def test_the_report_tells_of_an_invasion():
    figures = "define combat die=6; define troop acc=4 def=1 armour=1 dmg=1; bob: add troop at Nova"
    table = table_after(figures, FLEET, "move transport, 2 troop to Vega", "invade Nova", "dice 1 6", "dice 6")
    assert "Ann captures it." in table.report()


@pytest.mark.parametrize("said", ["who goes first", "not sure yet", "wait one moment"])
def test_a_remark_of_three_words_names_no_homeworld(said):
    table = started(GAME, options=["pace=brisk"])
    table.send(said)
    assert not table.position.state.planets


def test_troops_whose_transport_can_go_nowhere_are_not_offered():
    seat = table_after(FLEET, "define transport mp=0; add scout at Sol").sit("Ann")
    labels = [option.label for option in seat.next("move").options]
    assert "scout1" in labels
    assert "troop" not in labels
