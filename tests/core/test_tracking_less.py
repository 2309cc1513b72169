import pytest

from referee import Invalid, Table
from referee.games import find_game, game_ids
from support import accepted, started, turned_down, value

SCORE = {"track": "score"}


def test_lenient_play_warns_and_applies():
    table = started("star-realms", options={"lenient": True})
    assert "Against the rules, but played" in accepted(table, "buy ram").text
    assert "overruled acquiring" in table.log[-1]
    assert "buy Ram" not in accepted(table, "moves").value
    turned_down(table, "attack junkyard", "refused")
    accepted(table, "set lenient no")
    turned_down(table, "buy ram", "refused")


def test_a_recount_corrects_until_the_next_move():
    table = started("star-realms", "recount bob", "8 scout, ram", "y", "war world", "y", "41", save="game.toml")
    table = Table.open("game.toml")
    accepted(table, "play scout")
    assert (value(table, "bob.authority"), value(table, "bob.bases")) == (41, ["War World"])
    assert (len(value(table, "bob.unseen")), table.position.question) == (9, None)


@pytest.mark.parametrize("game", game_ids())
def test_a_recount_that_keeps_everything_changes_nothing(game):
    table = started(game)
    before = table.position.saved()
    reply = accepted(table, "recount bob")
    while "recounted" not in reply.text:
        reply = accepted(table, "yes")
    assert table.position.saved() == before


@pytest.mark.parametrize("game", game_ids())
def test_every_game_can_be_played_by_score_alone(game):
    started(game, "bob +5; ann +1", "end", save="game.toml", options=SCORE)
    table = Table.open("game.toml")
    assert accepted(table, "rule setup").hits
    assert accepted(table, "calc").value.keys() == {
        it.name for it in find_game(game).calculators if it.family == "calc"
    }
    assert "Bob wins" in accepted(table, "finish").text
    turned_down(table, "ann +9", "refused")
    accepted(table, "undo 2")
    assert (value(table, "round"), value(table, "winners")) == (1, [])


def test_a_knockout_ends_the_game_at_once():
    table = started("star-realms", options=SCORE)
    assert "Bob 50 → 43" in accepted(table, "bob -7").text
    assert accepted(table, "calc lethal authority=4 combat=4").value["lethal"]
    accepted(table, "b -43")
    assert value(table, "winners") == ["Ann"]


def test_a_goal_ends_the_game_with_the_round_and_ties_are_broken():
    table = started("tiny-epic-galaxies", "ann +21; bob +21; bob +9 energy", options=SCORE)
    assert (value(table, "winners"), value(table, "bob.energy")) == ([], 7)
    assert "has 1" in turned_down(table, "ann -2 culture", "refused").text
    assert accepted(table, "calc score level=2 planets=jakks").value["vp"] == 2
    accepted(table, "end")
    assert value(table, "winners") == ["Bob"]


def test_a_small_game_has_no_ledger():
    with pytest.raises(Invalid, match="track=score"):
        started("star-realms", options={"track": "ledger"})


@pytest.mark.parametrize("line", ["bob -7", "bob-7", "bob - 7", "bob: -7", "bob: score -7 auth", "B −7 authority"])
def test_a_score_is_read_however_it_is_spaced(line):
    assert value(started("realms", line, options={"track": "score"}), "bob.authority") == 43


@pytest.mark.parametrize(("line", "advice"), [("bob 7", "`bob +7` or `bob -7`"), ("score -7", "2) score Bob -7")])
def test_a_score_without_a_sign_or_a_name_is_not_guessed(line, advice):
    assert advice in turned_down(started("realms", options={"track": "score"}), line, "invalid").text


def test_check_gives_the_warning_that_a_lenient_game_would():
    assert "Against the rules" in accepted(started("realms", "set lenient yes"), "check buy ram").text


def test_a_switch_says_which_way_it_is_set():
    assert "lenient yes → no" in accepted(started("realms", "set lenient yes"), "set lenient no").text
