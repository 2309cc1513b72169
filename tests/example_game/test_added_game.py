"""A game from another package gets every command without touching a core file."""

from pathlib import Path

import pytest

from support import command, command_json
from support.random_play import RandomPlay


@pytest.fixture
def install(tmp_path, monkeypatch):
    def register(entry_point):
        metadata = tmp_path / "site" / "pig_game-1.dist-info"
        metadata.mkdir(parents=True)
        (metadata / "METADATA").write_text("Name: pig-game\nVersion: 1\n")
        (metadata / "entry_points.txt").write_text(f"[referee.games]\n{entry_point}\n")
        monkeypatch.syspath_prepend(metadata.parent)
        monkeypatch.syspath_prepend(Path(__file__).parent)

    return register


def test_an_added_game_is_listed_played_saved_looked_up_and_reported(install):
    install("pig = pig_game:GAME")
    assert "pig" in [game["id"] for game in command_json("games")["value"]]
    command("new", "pig", "Ann", "Bob", "-o", "goal=5")
    assert command_json("do", "end")["rule"] == "banking"
    assert command_json("do", "throw")["status"] == "asks"
    assert "Ann wins" in command("do", "6; end")[1]
    assert command_json("rule", "pig", "i rolled a one")["hits"][0]["id"] == "throwing"
    assert command("report", "--output", "pig.html")[0] == 0


def test_an_added_game_joins_random_play(install):
    class Pig(RandomPlay):
        game = "pig"

        def assert_conserved(self):
            assert self.get("pot") != 1

    install("pig = pig_game:GAME")
    assert max(player.score for player in Pig(1, goal=30).play().position.state.players) >= 30


def test_a_broken_package_is_named(install):
    install("broken = no_such_module:GAME")
    assert "no_such_module" in command_json("new", "broken", "Ann", "Bob")["text"]
