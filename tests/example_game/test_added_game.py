"""A game from another package gets every command without touching a core file."""

import re
from pathlib import Path

from support import command, command_json
from support.random_play import RandomPlay


def test_an_added_game_is_listed_played_saved_looked_up_and_reported(install):
    install("pig = pig_game:GAME")
    assert "pig" in [game["id"] for game in command_json("games")["value"]]
    command("new", "pig", "Ann", "Bob", "-o", "goal=5")
    assert command_json("do", "end")["rule"] == "banking"
    assert command_json("do", "throw")["status"] == "asks"
    assert "Ann wins" in command("do", "6; end")[1]
    assert command_json("rule", "pig", "i rolled a one")["hits"][0]["id"] == "throwing"
    assert command("report", "--output", "pig.html")[0] == 0
    story = Path("pig.html").read_text("utf-8").partition("<main>")[2].partition("<h2>Log")[0]
    assert re.search(r"winner.*>6 <small>.*round 1: Ann.*What happened.*Ann", story, re.DOTALL)


def test_an_added_game_joins_random_play(install):
    class Pig(RandomPlay):
        game = "pig"

        def assert_conserved(self):
            assert self.get("pot") != 1

    install("pig = pig_game:GAME")
    assert max(player.score for player in Pig(1, goal=30).play().position.state.players) >= 30
