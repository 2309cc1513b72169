import subprocess
import sys

import pytest

from referee.games import find_game, game_ids
from referee.interpreter.vocabulary import words_of
from referee.setup.options import tracked
from referee.talk.search import Search
from referee.talk.sentence import Sentence
from referee.talk.wordings import wordings_of
from support import ROOT, accepted, started, turned_down, value
from support.talk_rows import judge, rows_of

ROW = "row cutter, ram, barter world, corvette, trade bot"


@pytest.mark.parametrize("game", game_ids()[:5])
def test_the_example_rows_are_understood_and_none_is_misplayed(game):
    rows = [row for row in rows_of(ROOT / "tests" / "talk" / "examples.tsv") if row[0].split()[1] == game]
    verdicts = {row[1]: judge(*row) for row in rows}
    assert not [said for said, verdict in verdicts.items() if verdict == "wrong"]
    assert len(missed := [said for said, verdict in verdicts.items() if verdict == "missed"]) <= 1, missed


def test_the_reply_begins_with_the_strict_line_which_is_logged():
    table = started("star-realms", ROW)
    reply = accepted(table, "I played two scouts and a viper, then grabbed a cutter")
    assert reply.text.splitlines()[0] == "play 2 Scout, Viper; buy Cutter"
    assert table.log[-1] == "round 1, Ann: play 2 Scout, Viper; buy Cutter"


def test_the_bar_gives_up_on_a_slow_sentence_which_is_still_played(monkeypatch):
    monkeypatch.setattr("referee.talk.patience.SECONDS_WHILE_TYPING", -1)
    table = started("star-realms")
    assert table.host.preview("played two scouts").text == "Enter reads this sentence."
    assert accepted(table, "played two scouts").text.startswith("play 2 Scout")


def test_the_bar_shows_the_reading_and_plays_nothing():
    table = started("star-realms")
    assert table.host.preview("played two scouts").text.startswith("play 2 Scout → Trade 0 → 2")
    assert not table.log


def test_two_meanings_are_listed_and_chosen_by_number():
    table = started("tiny-epic-galaxies", "maia, jakks, mared, gort", "dice 4 move")
    assert "1) land Jakks  2) orbit Jakks" in turned_down(table, "fly to jakks", "invalid").text
    accepted(table, "2")
    assert value(table, "ann.orbits") == ["Jakks at 0"]


def test_a_number_chooses_only_straight_after_the_list():
    table = started("tiny-epic-galaxies", "maia, jakks, mared, gort", "dice 4 move")
    table.send("fly to jakks")
    accepted(table, "show")
    turned_down(table, "2", "invalid")


def test_a_clear_but_illegal_move_is_refused_and_can_be_forced():
    table = started("star-realms", ROW)
    reply = turned_down(table, "I'll take the ram", "refused")
    assert (reply.rule, reply.text.splitlines()[0]) == ("acquiring", "buy Ram")
    accepted(table, "force")
    assert value(table, "ann.discard") == ["Ram"]


@pytest.mark.parametrize(
    "said",
    [
        "I won't buy the cutter",
        "next turn I'll buy the cutter",
        "if I buy the cutter I'm broke",
        "buy the cutter for 3",
        "grab a cutter and a whatnot",
        "grab a flibbertigibbet",
    ],
)
def test_what_is_no_clear_move_changes_nothing_and_defines_nothing(said):
    reply = turned_down(started("star-realms", ROW, "play 2 scout"), said, "invalid")
    assert "define" not in reply.text


def test_two_answers_where_one_is_wanted_are_not_read_as_an_answer_and_a_move():
    table = started("star-realms", "set ann.unseen patrol mech, 8 scout", "play patrol mech")
    assert not table.send("trade, combat").accepted


def test_the_refusal_is_that_of_the_move_that_was_meant():
    reply = turned_down(started("star-realms", "row flagship"), "three scouts, and I'll take the flagship", "refused")
    assert reply.rule == "acquiring"


def test_a_word_of_the_question_agrees_with_it():
    table = started("sternenkinder", "end", "move r1 4.1; choose nebula", options={"pace": "brisk"})
    assert "pass too" in accepted(table, "pass").text
    assert accepted(table, "Bob passes").text.startswith("Bob: yes")


def test_a_named_target_is_never_swapped_for_another():
    table = started("star-realms", "play viper", players=("Ann", "Bob", "Cy"), options={"format": "hunter"})
    assert not table.send("I hit Ann for 1 and pass").accepted


def at_the_council(*lines):
    return started("sternenkinder", "set phase politics; set ann.culture 20; set ann.techs expert council", *lines)


DRAWS = [
    "draws counselors, old friend goes to the display",
    "I draw two counselors and put old friend on the display",
    "draw counselors, old friend",
    "I draw the counselor Old Friend",
]


@pytest.mark.parametrize("said", DRAWS)
def test_a_form_of_a_verb_that_is_named_is_the_one_played(said):
    table = at_the_council()
    accepted(table, said)
    assert (value(table, "cards.counselors"), value(table, "ann.counselors")) == (["old friend"], [])


@pytest.mark.parametrize("said", DRAWS)
def test_a_named_form_that_is_illegal_is_not_swapped_for_another_move(said):
    assert turned_down(at_the_council("set bob.counselors old friend"), said, "refused").rule == "counselor-draw"


def test_a_list_takes_no_new_name_from_the_words_after_it():
    table = at_the_council("set ann.actions.free 2", "counselor draw sage")
    assert turned_down(table, DRAWS[0], "refused").rule == "counselor-draw"
    accepted(table, "I draw counselors, old friend and poet go to the display")
    assert value(table, "cards.counselors") == ["sage", "old friend", "poet"]


def test_the_words_of_one_form_do_not_bear_out_another():
    assert not at_the_council().send("I recruit Old Friend, who goes to the display").accepted
    table = at_the_council()
    accepted(table, "I recruit Old Friend from the display for 4 culture")
    assert value(table, "ann.counselors") == ["old friend"]


def test_a_search_leaves_its_sentence_as_it_was():
    table = started("star-realms")
    sentence = Sentence("this is hopeless, I play a scout", wordings_of(table.position.game))
    light = set(sentence.light)
    search = Search(table.host.draft(), sentence)
    assert sentence.light == light < search.sentence.light


def test_a_reason_is_no_part_of_the_move():
    table = started("star-realms", ROW, "set trade 9")
    accepted(table, "buy a cutter because Bob has a ram")
    assert value(table, "ann.discard") == ["Cutter"]


def test_a_seat_cannot_speak_for_another_in_a_sentence():
    table = started("galactic-senate")
    assert not table.sit("Ann").send("Bob gets 10 credits").accepted
    assert value(table, "bob.cr") == 0


def test_a_secret_stays_out_of_the_reading():
    table = started(
        "galactic-senate", "home Terra Sol gaia f=1 s=3 p=1", "set phase research", "flip", "define Cloak rp=9"
    )
    reply = accepted(table, "put 2 RP into Cloak")
    assert reply.secret
    assert "Cloak" not in reply.text + table.log[-1]


@pytest.mark.parametrize("said", ["attack bob", "ann attacks bob", "ann invades bob"])
def test_an_untimely_move_against_a_player_is_refused_and_not_taken_for_a_question(said):
    assert turned_down(started("sternenkinder"), said, "refused").rule == "phases"


def test_a_players_figure_is_no_move_against_them():
    table = started("realms", "play viper")
    assert "Combat" in accepted(table, "bob's combat").text
    assert len(table.log) == 1


@pytest.mark.parametrize(
    ("before", "said", "meant"),
    [
        ([], "I'm done", "pass"),
        ([], "ann is finished", "Ann: pass"),
        ([], "end my turn", "pass"),
        (["buy infantry"], "end my turn", "done"),
        (["buy infantry"], "that's it", "done"),
        (["set phase politics"], "I'm done", "pass"),
        (["buy infantry"], "I buy an infantry and that's it", "buy infantry"),
        (["buy infantry"], "ann buys an infantry and is done", "Ann: buy infantry"),
        ([], "we're done", "end"),
        ([], "everyone is done", "end"),
        ([], "let's move on", "end"),
        ([], "I end the phase", "end"),
    ],
)
def test_one_player_stopping_does_not_close_the_phase_for_all(before, said, meant):
    table = started("sternenkinder", *before)
    assert accepted(table, said).text.splitlines()[0] == meant


def test_nothing_is_bought_unsaid_beside_another_verbs_word():
    table = started("sternenkinder")
    table.send("I put my corvette in a fleet")
    assert not any("buy" in line for line in table.log)


def test_check_hears_an_answer_as_the_line_itself_does():
    table = started("realms", "set ann.discard cutter", "force play trade bot")
    assert "Cutter" in accepted(table, "check scrap cutter").text
    assert value(table, "scrapheap") == []
    accepted(table, "scrap cutter")
    assert value(table, "scrapheap") == ["Cutter"]


def test_a_long_line_of_nonsense_is_not_searched(monkeypatch):
    monkeypatch.delattr("referee.talk.hearing.Search")
    turned_down(started("sternenkinder"), "buy blah " * 220, "invalid")


def test_a_strict_line_does_not_load_the_reader():
    script = (
        "import sys, referee; referee.Table.new('realms', ['A1', 'B1']).send('play scout'); print(sorted(sys.modules))"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "referee.attempt" in loaded
    assert "referee.talk" not in loaded


@pytest.mark.parametrize("game_id", game_ids()[:5])
def test_wordings_name_only_verbs_and_paths_that_the_game_has(game_id):
    game = find_game(game_id)
    forms = [it for it in (game, game.ledger(), tracked(game, "score")) if it]
    own = wordings_of(game).own
    assert set(own.verbs) <= {word for form in forms for word in words_of(form)}
    assert set(own.paths) <= {path.pattern for form in forms for path in form.paths}
