"""A seat's summary."""

import shutil

import pytest

from referee import Table
from support import ROOT, accepted, started

SENATE = ("link Sol Vega 2", "Bob: home Nova Vega desert f=2 w=2 p=1")
HOME = "Ann: home Terra Sol ocean f=2 w=1 s=1 p=2"


def values(figures):
    return {it.label: it.value for it in figures}


def test_the_turns_figures_are_those_of_whoever_has_it():
    table = started("star-realms", "play 2 scout")
    ann, bob = (table.sit(name).summary() for name in table.players)
    assert values(ann.figures) == {"Authority": 50, "Trade": 2, "Combat": 0, "Hand": 1}
    assert values(bob.figures) == {"Authority": 50, "Hand": 5}
    assert (ann.waits_for_me, bob.waits_for_me, bob.turn, bob.waiting_for) == (True, False, "Ann", ["Ann"])


def test_only_the_author_of_the_last_line_may_undo_it():
    table = started("star-realms", "play scout", "play viper")
    assert [table.sit(name).summary().undo for name in table.players] == [2, None]
    assert [(it.number, it.text) for it in table.host.summary().log][-1] == (2, "round 1, Ann: play viper")


def test_the_table_waits_for_all_who_have_not_sealed():
    table = started("senate", *SENATE, HOME, "end", "seal chits")
    assert table.host.summary().waiting_for == ["Ann", "Bob"]
    accepted(table.sit("Bob"), "choose research, production, wild")
    assert (table.host.summary().waiting_for, table.sit("Bob").summary().asks_me) == (["Ann"], False)
    assert table.sit("Ann").taps().secret


def test_nobody_is_awaited_once_the_game_is_won():
    summary = started("star-realms", "set bob.authority 1", "play viper; attack").host.summary()
    assert (summary.winners, summary.waiting_for, summary.turn) == (["Ann"], [], None)


def test_a_counter_is_counted_by_its_lines():
    seat = Table.new("galaxies", ["Ann", "Bob"], options={"track": "score"}).sit("Bob")
    energy = next(it for it in seat.summary().figures if it.label == "Energy")
    accepted(seat, energy.more, energy.more, energy.less)
    assert values(seat.summary().figures)["Energy"] == energy.value + 1


@pytest.mark.parametrize("save", sorted((ROOT / "saves").glob("*.toml")), ids=lambda path: path.stem)
def test_every_figure_has_a_working_and_every_quick_line_stands(save, tmp_path):
    table = Table.open(shutil.copy(save, tmp_path))
    for seat in map(table.sit, table.players):
        summary = seat.summary()
        assert summary.figures or summary.phase == "battle"
        accepted(seat, "log", *(f"why {it.path}" for it in (*summary.figures, *summary.secrets)))
        accepted(seat, "log", *(f"check {it.text}" for it in seat.taps().quick))


def test_a_senate_map_has_each_players_supply_within_their_range():
    table = started("senate", *SENATE, "link Vega Rigel 1", HOME)
    [board] = table.host.summary().maps
    supplies = {it.name: {each.owner: each.has for each in it.supplies} for it in board.systems}
    assert {name: list(it) for name, it in supplies.items()} == {
        "Sol": ["Ann", "Bob"],
        "Vega": ["Ann", "Bob"],
        "Rigel": ["Bob"],
    }
    assert supplies["Rigel"]["Bob"] == table.send("get bob.supply.rigel").value
