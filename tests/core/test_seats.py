"""What a player's seat may do, and what all seats share."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from referee import Invalid, Table
from support import ROOT, accepted, started, value


@pytest.mark.parametrize(
    "line",
    [
        *("undo", "ann: end", "force ann: end", "force end", "set ann.cr 0", "peek ann", "get ann.techs"),
        *("recount ann", "gain 1 cr; set ann.cr 0", "gain 1 cr; ann: gain 1 cr", "check ann: gain 1 cr"),
    ],
)
def test_a_seat_does_nothing_for_another_player(line):
    table = started("senate", "home Terra Sol gaia f=1 p=1; gain 5 cr")
    before = table.position.saved(), table.log
    assert table.sit("Bob").send(line).status == "refused"
    assert (table.position.saved(), table.log) == before


@pytest.mark.parametrize("line", ["bob: undo", "bob: set ann.cr 0", "bob: peek ann"])
def test_the_host_may(line):
    accepted(started("senate", "home Terra Sol gaia f=1 p=1; gain 5 cr"), line)


def test_a_seat_is_found_by_name_and_undoes_its_own_line():
    table = started("star-realms")
    assert table.sit("ann") is table.sit("Ann")
    with pytest.raises(Invalid):
        table.sit("Zed")
    accepted(table.sit("Ann"), "play scout")
    assert (table.entries[-1].seat, table.entries[-1].commands[0].text) == ("Ann", "play scout")
    accepted(table.sit("Ann"), "undo")
    assert table.log == []


def test_each_seat_has_its_own_last_refusal():
    table = started("star-realms", "row cutter, ram, corvette, flagship, freighter")
    assert table.sit("Ann").send("buy flagship").status == "refused"
    assert [seat.send("force").rule for seat in (table.sit("Bob"), table.host)] == ["force", "force"]
    accepted(table.sit("Ann"), "force")
    assert "Flagship" in value(table, "ann.cards")


def test_the_last_refusal_does_not_outlive_a_write_from_outside():
    table = started("star-realms", "row cutter, ram, corvette, flagship, freighter", save="game.toml")
    assert table.send("buy flagship").status == "refused"
    accepted(Table.open("game.toml"), "play 2 scout")
    assert table.send("force").rule == "force"
    assert "Flagship" in value(table, "row")


def test_each_seat_is_told_once_of_a_write_from_outside():
    table = started("star-realms", save="game.toml")
    accepted(Table.open("game.toml"), "play scout")
    for seat in (table.sit("Ann"), table.sit("Bob"), table.host):
        assert ["changed elsewhere" in seat.send("show").text for _ in range(2)] == [True, False]


def test_subscribers_hear_of_each_change_and_of_nothing_else():
    table, heard = started("star-realms"), []
    unsubscribe = table.subscribe(lambda version: heard.append((version, len(table.log))))
    for line in ("play scout", "show", "buy flagship", "check end", "undo"):
        table.send(line)
    unsubscribe()
    accepted(table, "redo")
    assert (heard, table.version) == ([(1, 1), (2, 0)], 3)


def test_a_failing_subscriber_loses_no_line():
    table = started("star-realms")
    table.subscribe(lambda version: 1 / 0)
    accepted(table, "play scout")


def test_threads_lose_no_line():
    table = started("senate", "home Terra Sol gaia f=1 p=1; bob: home Nova Vega ice f=1 p=1", save="game.toml")
    before = value(table, "ann.cr"), value(table, "bob.cr")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda name: accepted(table.sit(name), "gain 1 cr"), ["Ann", "Bob"] * 15))
    saved = Table.open("game.toml")
    assert (value(saved, "ann.cr") - before[0], value(saved, "bob.cr") - before[1], saved.version) == (15, 15, 31)


@pytest.mark.parametrize("order", [("Cy", "Ann", "Bob"), ("Bob", "Cy", "Ann")])
def test_sealed_entries_come_from_the_seats_in_any_order(order):
    bids, lines = {"Ann": "1", "Bob": "none", "Cy": "2"}, ("set phase politics", "seal bids for odd relic in awe")
    at_one_keyboard = started("sternenkinder", *lines, *bids.values(), players=list(bids))
    table = started("sternenkinder", *lines, players=list(bids), save="game.toml")
    for name in order:
        assert table.sit(name).is_asked_a_secret
        accepted(table.sit(name), bids[name])
        table = Table.open("game.toml")
    assert table.position.state == at_one_keyboard.position.state
    assert value(table, "cy.cards") == ["odd relic"]


@pytest.mark.parametrize(("phase", "offers_any"), [("politics", False), ("economy", True)])
def test_tab_offers_only_what_is_legal(phase, offers_any):
    table = Table.open(shutil.copy(ROOT / "saves" / "sternenkinder.toml", "game.toml"))
    accepted(table, f"set phase {phase}")
    offered = table.host.completions("buy ").words
    assert bool(offered) == offers_any
    assert [word for word in offered if not table.send(f"check buy {word}").accepted] == []
