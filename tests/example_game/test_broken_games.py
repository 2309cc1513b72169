"""A broken package gets one line, and the other games are served as usual."""

import os
import sys
from types import SimpleNamespace

import pytest

from referee.rules import rulebooks
from support import command, command_json
from support.terminal import Terminal

VARIANT = "from pig_game import *\nclass Variant(Pig):\n    id = 'broken'\n    {}\nGAME = Variant()"
BROKEN = {
    "import error": ("import no_such_module", "No module named 'no_such_module'"),
    "syntax error": ("def (", "SyntaxError"),
    "exit": ("raise SystemExit(3)", "SystemExit: 3"),
    "long error": ("raise ValueError('one\\ntwo')", "ValueError: one two"),
    "no GAME": ("", "has no attribute 'GAME'"),
    "not a Game": ("GAME = 7", "is not an instance of Game"),
    "a class": ("from pig_game import Pig as GAME", "is not an instance of Game"),
    "no title": (VARIANT.format("title = property()"), "lacks title"),
    "no seats": (VARIANT.format("seats = range(0)"), "`seats`"),
    "no options": (VARIANT.format("options = None"), "`options`"),
    "bare options": (VARIANT.format("class options(Record): goal: int = 1"), "`options`"),
}


@pytest.fixture
def installed(install, tmp_path):
    def with_source(source):
        (tmp_path / "site" / "broken_game.py").write_text(source)
        sys.modules.pop("broken_game", None)
        install("broken = broken_game:GAME", "pig = pig_game:GAME")

    return with_source


@pytest.mark.parametrize(("source", "cause"), BROKEN.values(), ids=BROKEN)
def test_the_list_of_games_names_the_cause_and_has_the_rest(installed, source, cause):
    installed(source)
    reply = command_json("games")
    listed = [game["id"] for game in reply["value"]]
    assert (reply["status"], len(listed), listed[-1]) == ("ok", 6, "pig")
    (line,) = [line for line in reply["text"].splitlines() if '"broken"' in line]
    assert cause in line
    refusal = command_json("new", "broken", "Ann", "Bob")
    assert (refusal["status"], cause in refusal["text"]) == ("invalid", True)


@pytest.mark.parametrize(
    ("source", "cause"),
    [BROKEN["exit"], BROKEN["no options"], (VARIANT.format("def restore(self, state): 1 / 0"), "ZeroDivisionError")],
    ids=["exit", "no options", "failing restore"],
)
def test_its_saves_are_not_called_damaged_and_the_others_are_listed(installed, source, cause):
    installed(VARIANT.format("pass"))
    assert [command("new", game, "Ann", "Bob")[0] for game in ("pig", "broken")] == [0, 0]
    installed(source)
    reply = command_json("saves")
    assert sorted(save.get("game", "") for save in reply["value"]) == ["", "pig"]
    assert cause in reply["text"] and "damaged" not in reply["text"]


def test_the_guided_set_up_goes_on_even_if_it_was_the_last_game(installed, tmp_path, monkeypatch):
    installed(VARIANT.format("pass"))
    assert command("new", "broken", "Ann", "Bob")[0] == 0
    installed("raise SystemExit(3)")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(sys.path))
    terminal = Terminal()
    terminal.sees('The game "broken" is installed')
    terminal.types("pig\r", at="A number or a name")
    terminal.types("\r", at="Enter for 1")
    terminal.types("Ann Bob\r", at="Players")
    terminal.types("\r", at="Enter to start")
    terminal.leaves()
    assert command_json("do", "get pot")["value"] == 0


@pytest.mark.parametrize(
    ("source", "cause"),
    [BROKEN["exit"], (VARIANT.format("def entries(self): 1 / 0"), "ZeroDivisionError")],
    ids=["exit", "failing entries"],
)
def test_the_model_reads_the_other_games(installed, monkeypatch, capsys, source, cause):
    """The model itself is left out."""
    learnt = []

    def meanings(folder, game_id, entries):
        return SimpleNamespace(learn=lambda: learnt.append(game_id))

    installed(source)
    monkeypatch.setattr(rulebooks, "EXTRA", ())
    monkeypatch.setattr(rulebooks, "game_ids", lambda: ["broken", "pig"])
    monkeypatch.setattr("referee.lookup.meaning.download", lambda folder: None)
    monkeypatch.setattr("referee.lookup.meaning.Meanings", meanings)
    assert (command("model")[0], learnt) == (0, ["pig"])
    (line,) = [line for line in capsys.readouterr().err.splitlines() if '"broken"' in line]
    assert cause in line
