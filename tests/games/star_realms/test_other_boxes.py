"""What players type at tables with more seats or more sets."""

import pytest

from referee import Invalid
from support import accepted, started, value

FOUR = ("Ann", "Bob", "Cy", "Dee")


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("hit Cy for 5 and Bob for 2", (48, 45)),
        ("hit Cy for 5 and Bob for the rest", (46, 45)),
        ("attack bob 1 and cy 3", (49, 47)),
        ("attack c 3", (50, 47)),
    ],
)
def test_combat_is_split_among_opponents(line, left):
    table = started("star-realms", "set combat 9", line, players=FOUR[:3])
    assert (value(table, "bob.authority"), value(table, "cy.authority")) == left


def test_a_hunter_who_aims_wrongly_is_told_the_rule():
    table = started("star-realms", "set combat 2", players=FOUR, options={"format": "hunter"})
    assert table.send("hit Cy for 2").rule == "hunter"
    assert "Cy" not in [option.label for option in table.sit("Ann").next("attack").options]


def test_a_team_that_is_ahead_leads():
    table = started("star-realms", "set combat 2; attack", players=FOUR, options={"format": "hydra"})
    assert "Ann and Bob share the lead" in accepted(table, "who's winning?").text


def test_using_a_hero_or_a_gambit_scraps_it():
    lines = "use political maneuver; buy ram pilot; use ram pilot"
    table = started("star-realms", lines, options={"sets": "base,gambit,crisis-heroes"})
    assert (value(table, "trade"), value(table, "combat")) == (1, 2)
    assert sorted(value(table, "scrapheap")) == ["Political Maneuver", "Ram Pilot"]


def test_the_odds_warn_of_more_copies_than_the_box_has():
    table = started("star-realms")
    assert "has 3 Cutter, not 4" in accepted(table, "odds hand cards=3 cutter, 4 scout sure=cutter").text
    assert "box has" not in accepted(table, "odds hand cards=3 cutter, 4 scout").text


@pytest.mark.parametrize(
    ("game", "key", "box"), [("star-realms", "sets", "frontiers"), ("galaxies", "edition", "retail")]
)
def test_a_score_pad_may_be_told_the_box(game, key, box):
    assert value(started(game, options={"track": "score", key: box}), "track") == "score"
    with pytest.raises(Invalid, match="zzz"):
        started(game, options={"track": "score", key: "zzz"})


@pytest.mark.parametrize(
    ("before", "line", "rule"),
    [
        ("set ann.bases war world, space station, blob wheel", "reveal rule, colonize", "missions"),
        ("set trade 6", "buy screecher, command ship", "acquiring"),
        (
            "set combat 5; set bob.bases trading post; set cy.bases trading post",
            "attack 2 trading post",
            "attacking-bases",
        ),
        ("play scout", "row comet, 2 brain world", "components"),
    ],
)
def test_a_line_that_no_answer_could_finish_is_refused_at_once(before, line, rule):
    table = started("star-realms", before, players=FOUR[:3], options={"sets": "base,united,crisis-events"})
    reply = table.send(line)
    assert (reply.status, reply.rule) == ("refused", rule)
