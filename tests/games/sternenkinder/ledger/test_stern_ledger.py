import random

import pytest

from referee import Table
from referee.games.sternenkinder.data.tables import RESOURCES
from referee.report.page import report
from support import accepted, started, turned_down, value

RICH = "gain 40 food, 40 awe, 40 research, 40 culture"


def ledger(*lines, players=("Ann",), **options):
    return started("sternenkinder", *lines, players=players, options={"track": "ledger"} | options)


def accounts(table, name="ann"):
    return [value(table, f"{name}.{it}") for it in (*RESOURCES, "ground", "space", "vp")]


def test_it_keeps_the_accounts_that_the_game_would():
    book = ledger(RICH, "buy corvette", "build food", "tech drills 4", "end", "cabinet aid", "end")
    game = started("sternenkinder", RICH, "buy corvette", "build 5.1 food", "tech drills 4", options={"turns": "free"})
    accepted(game, "end to politics", "ann: cabinet aid", "end")
    assert accounts(book) == accounts(game)
    assert value(book, "round") == 2


def test_a_colony_is_founded_after_the_next_income_and_a_route_connects_it():
    table = ledger(RICH)
    turned_down(table, "colonize 2 food", "refused")
    accepted(table, "add colony ship", "colonize 2 food, awe")
    assert value(table, "ann.planets") == ["3.1"]
    accepted(table, "end to economy")
    assert (value(table, "ann.planets"), value(table, "ann.income.awe")) == (["3.1", "3.2"], 4)
    accepted(table, "set ann.space 9", "set ann.ground 9", "build route", "build route")
    assert value(table, "ann.income.awe") == 4
    accepted(table, "build 3.2 route")
    assert value(table, "ann.income.awe") == 5
    accepted(table, "abandon 3.2")
    assert value(table, "ann.income.awe") == 3
    turned_down(table, "abandon 3.1", "refused")


def test_empires_spend_in_any_order_and_the_most_points_win():
    table = ledger("bob: build food", "ann: buy corvette", "bob: annex awe level 3", players=("Ann", "Bob"))
    assert (value(table, "4.1.buildings"), value(table, "ann.units")) == (["food 1"], ["corvette"])
    accepted(table, "finish")
    assert value(table, "winners") == ["Bob"]


def test_a_debt_must_be_settled():
    table = ledger("define siege = upkeep 7 food", "card siege", "end to economy")
    assert turned_down(table, "end", "refused").rule == "bankruptcy"
    accepted(table, "cover food with awe", "end")


@pytest.mark.parametrize("line", ["move r1 3.2", "engage bob", "pass", "get battle.round", "show map", "set phase end"])
def test_the_board_is_not_kept(line):
    turned_down(ledger(), line, "invalid")


@pytest.mark.parametrize(("players", "mode"), [(["Ann"], "normal"), (["Ann", "Bob", "Cy"], "normal"), (["Ann"], "war")])
def test_random_lines_leave_a_ledger_that_opens(players, mode, tmp_path):
    options, pick = {"track": "ledger", "mode": mode}, random.Random(1).choice
    table = Table.new("sternenkinder", players, save=tmp_path / "game.toml", options=options)
    accepted(table, RICH, "annex food, awe level 2", "set ann.techs political philosophy")
    for _ in range(12):
        accepted(table, pick([line for line in accepted(table, "moves").value if line != "finish"]))
        table.send(pick(["end", "add colony ship; colonize food", "show", "show ann", "show 3.1", "help"]))
    assert accepted(Table.open(table.path), "show ann").text == accepted(table, "show ann").text
    assert value(table, "round") > 1 and "Ann" in report(table.draft())
