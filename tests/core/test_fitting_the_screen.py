"""Replies that must stay short, and point the right way."""

from referee.engine.chapters import Chapters
from referee.language.names import abbreviated
from referee.rules.questions import look_up
from support import accepted, started, turned_down


def test_the_status_line_holds_six_players():
    status = started("stern", players=["Annabel", "Bobby", "Cyrus", "Deedee", "Eleanor", "Frederick"]).status(78)
    assert status.startswith("Annabel | r1 economy | Ann 0, Bob 0")
    assert len(status) < 80


def test_abbreviations_stay_apart():
    assert abbreviated("Dan 1, Daniel 2, Danny 3", ["Dan", "Daniel", "Danny"]) == "Dan 1, Dani 2, Dann 3"


def test_help_explains_the_main_verbs_in_their_order(monkeypatch):
    table = started("realms")
    monkeypatch.setattr(table.position.game, "main_verbs", lambda state: ["buy", "dance", "play"])
    rows = [row.split()[0] for row in accepted(table, "help").text.splitlines()[1:] if row.strip()]
    assert rows[:3] == ["buy", "play", "others"]


def test_long_contents_keep_the_larger_chapters():
    short, long = look_up("star-realms", ""), look_up("sternenkinder", "")
    assert short.text.count(" · ") + 1 == len(short.value)
    assert 10 < long.text.count(" · ") < len(long.value) / 2


def test_moves_says_what_is_next_where_it_can_list_nothing(monkeypatch):
    table = started("realms")
    monkeypatch.setattr(table.position.game, "verbs_by_chapter", Chapters())
    assert "No move is legal now.\nAnn to play" in accepted(table, "moves").text


def test_undo_says_how_many_lines_there_are():
    assert "There are only 2 lines" in turned_down(started("realms", "note a", "note b"), "undo 3", "refused").text


def test_help_explains_the_form_of_a_verb_that_has_moves_now():
    assert "buy UNITS" in accepted(started("stern"), "help").text
