"""A game written against the first plug-in interface keeps loading and playing."""

from pathlib import Path

import pytest

from referee import Invalid, Table
from support import accepted, command, started, turned_down, value


@pytest.fixture
def table(install):
    install("vault = vault_game:GAME")
    return started("vault", "lock xyx", "bob: lock ZZY", save="vault.toml")


def test_its_own_slot_and_question_play_across_a_save(table):
    assert "three letters" in turned_down(table, "crack bob with abc", "invalid").text
    turned_down(table, "crack ann with xyx", "refused")
    assert accepted(table, "crack b with zzy twice").status == "asks"
    table = Table.open("vault.toml")
    turned_down(table, "choose 6", "refused")
    accepted(table, "2")
    assert (value(table, "ann.gold"), value(table, "bob.gold")) == (9, 1)
    assert "Ann wins!" in accepted(table, "crack ann with xxx; 1").text
    accepted(table, "undo")
    assert value(table, "winners") == []


def test_its_moves_and_help_follow_from_its_declarations(table):
    moves = accepted(table, "moves").text
    assert "Bob" in moves and "Ann" not in moves
    assert "crack VICTIM with CODE [twice]" in accepted(table, "help crack").text


def test_its_secrets_stay_out_of_the_log_and_the_report(table):
    told = accepted(table, "set bob.code yzz").text + accepted(table, "log").text
    assert command("report", "--save", "vault.toml", "--output", "vault.html")[0] == 0
    told += Path("vault.html").read_text("utf-8")
    assert [code for code in ("xyx", "zzy", "yzz") if code in told.lower()] == []
    assert value(table, "bob.code") == "yzz"


def test_its_form_defines_keeps_and_restores(table):
    accepted(table, "define drill effects=gain 3 gold, wait", "keep box")
    later = started("vault", "use drill", options={"defs": "box"})
    assert value(later, "ann.gold") == 8
    save = Path("vault.toml")
    save.write_text(save.read_text("utf-8").replace('"gain-gold 3, wait"', '"explode"', 1), "utf-8")
    with pytest.raises(Invalid, match=r"state.defined\[0\].effects"):
        Table.open(save)


def test_its_setter_refuses_the_impossible(table):
    assert turned_down(table, "set ann.gold -1", "refused").rule == "impossible-value"
