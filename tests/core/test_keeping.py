import pytest

from referee.errors import Invalid
from referee.games import find_game, game_ids
from support import accepted, started, turned_down, value

GAME = "star-realms"


@pytest.mark.parametrize("game", game_ids())
@pytest.mark.parametrize("track", ["full", "score"])
def test_every_game_keeps_its_house_rules(game, track):
    accepted(started(game, options={"track": track, "lenient": True}), "keep box")
    assert value(started(game, options={"defs": "box"}), "lenient") is True
    assert value(started(game, options={"defs": "box", "lenient": False}), "lenient") is False


def test_only_changed_options_are_kept_and_a_given_one_wins(home):
    started(GAME, "set draws manual", "keep box")
    assert (home / "kept" / GAME / "box.toml").read_text().endswith('[house-rules]\ndraws = "manual"\n')
    assert value(started(GAME, options={"defs": "box"}), "draws") == "manual"
    assert value(started(GAME, options={"defs": "box", "draws": "auto"}), "draws") == "auto"
    assert value(started(GAME, options={"defs": "box", "track": "score"}), "ann.authority") == 50


def test_a_file_can_be_passed_on(tmp_path, monkeypatch):
    (tmp_path / "from a friend.toml").write_text('["House Rules"]\nNeedle = "played"')
    monkeypatch.chdir(tmp_path)
    for name in (tmp_path / "from a friend.toml", "from a friend.toml"):
        table = started(GAME, options={"defs": name})
        assert "needle=played" in table.opening().text
    with pytest.raises(Invalid, match=r"no file .*lost.toml"):
        started(GAME, options={"defs": tmp_path / "lost.toml"})


@pytest.mark.parametrize(
    ("line", "complaint"),
    [("drawz = 1", "drawz: .*Did you mean draws"), ("draws = 3", "draws: .*auto"), ("lenient = 2", "lenient: ")],
)
def test_a_wrong_house_rule_names_the_file_and_the_key(tmp_path, line, complaint):
    (tmp_path / "box.toml").write_text(f"[house-rules]\n{line}")
    with pytest.raises(Invalid, match=f"box.toml: house-rules.{complaint}"):
        started(GAME, options={"defs": tmp_path / "box.toml"})


def test_nothing_is_written_by_a_line_that_falls(home):
    turned_down(started(GAME), "keep box; buy cutter", "refused")
    assert not (home / "kept").exists()


@pytest.mark.parametrize("game", game_ids())
def test_the_round_can_be_set_in_every_game(game):
    assert "round" in find_game(game).setters
    assert value(started(game, "set round 3"), "round") == 3
