import pytest

from referee.interpreter.vocabulary import TABLE_WORDS, words_of
from referee.verbs import TABLE_VERBS
from support import accepted, started, turned_down, value


@pytest.fixture
def table():
    return started("star-realms")


def test_check_answers_as_the_line_would(table):
    assert "Trade 0 → 2" in accepted(table, "check play 2 scout").text
    assert accepted(table, "check end").status == "asks"
    assert turned_down(table, "check play 2 scout; buy ram", "refused").rule == "acquiring"
    assert accepted(table, "check force buy ram").status == "ok"
    assert table.log == []


def test_a_look_in_a_line_sees_what_came_before_it_and_is_not_logged(table):
    assert accepted(table, "play scout; get trade; play scout").value == 1
    assert table.log == ["round 1, Ann: play scout; play scout"]


def test_a_look_is_ok_while_a_question_is_open_and_shows_it(table):
    accepted(table, "end")
    reply = accepted(table, "show")
    assert (reply.status, "choose" in reply.text) == ("ok", True)


def test_force_takes_the_last_refusal_once(table):
    turned_down(table, "force", "refused")
    turned_down(table, "buy ram", "refused")
    turned_down(table, "check buy flagship", "refused")
    accepted(table, "show", "why", "force")
    assert value(table, "ann.discard") == ["Ram"]
    assert table.log == ["round 1, Ann: force buy ram [overruled acquiring]"]
    turned_down(table, "force", "refused")


def test_force_does_not_waive_what_keeps_the_state_readable(table):
    assert "can't be overruled" in turned_down(table, "force attack junkyard", "refused").text
    turned_down(table, "force set ann.hand 11", "refused")
    turned_down(table, "force " * 300 + "end", "refused")


def test_undo_and_redo_count_and_a_new_line_ends_redo(table):
    accepted(table, "play scout", "play scout", "play viper")
    turned_down(table, "undo 4", "refused")
    accepted(table, "undo 3", "redo 2")
    assert (value(table, "trade"), value(table, "combat")) == (2, 0)
    turned_down(table, "undo; buy ram", "refused")
    accepted(table, "undo; play viper")
    assert (value(table, "trade"), value(table, "combat")) == (1, 1)
    turned_down(table, "redo", "refused")


def test_why_gives_working_that_adds_up(table):
    accepted(table, "play 2 scout, viper; attack", "set trade 5", "buy ram", "set bob.authority 40")
    for path, amounts in [("trade", [1, 1, -3, 3]), ("bob.authority", [50, -1, -9])]:
        assert [term.amount for term in accepted(table, f"why {path}").working] == amounts


def test_a_bare_why_explains_the_last_answer(table):
    assert [term.label for term in accepted(table, "play viper", "why").working] == ["Combat: Viper"]
    assert [term.amount for term in accepted(table, "calc lethal", "why", "why").working] == [50]
    turned_down(table, "buy ram", "refused")
    assert "Buying cards" in accepted(table, "why").text


def test_an_impossible_or_derived_value_is_refused(table):
    for line in ("set trade -1", "set tradedeck 3", "set winners ann", "set ann.bases scout"):
        assert turned_down(table, line, "refused").rule == "impossible-value"


def test_a_correction_says_what_followed_and_is_marked(table):
    assert "Bob 50 → 43" in accepted(table, "set bob.auth = 43").text
    assert "correction" in accepted(table, "log 1").text


def test_comments_and_empty_lines_do_nothing(table):
    accepted(table, "", "  # play scout", ";")
    assert table.log == []


def test_help_knows_every_verb(table):
    for verb in words_of(table.position.game):
        assert verb in accepted(table, f"help {verb}").text
    assert "PLAYER.authority*" in accepted(table, "help paths").text


def test_the_vocabulary_has_the_word_of_every_common_verb():
    assert sorted(TABLE_WORDS) == sorted({verb.word for verb in TABLE_VERBS if not verb.claims})
