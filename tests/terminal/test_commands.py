import io
import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from referee import __version__
from referee.blocks import Bars, Grid, Line
from referee.english import percent
from referee.render.text import layout
from support import command, command_json


def piped(text, *arguments, **environment):
    program = [sys.executable, "-m", "referee_cli", *arguments]
    return subprocess.run(program, input=text, capture_output=True, env=os.environ | environment, check=False)


def test_version():
    assert command("--version") == (0, f"referee {__version__}\n")


def test_exit_statuses():
    assert command("new", "realms", "Ann", "Bob")[0] == 0
    lines = ["play scout", "buy ram", "dance", "end"]
    assert [command("do", *line.split())[0] for line in lines] == [0, 1, 2, 0]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("new realms Ann", "takes 2 to 6 players, not 1"),
        ("new chess Ann Bob", 'no game "chess"'),
        ("new realms Ann Bob -o draw=never", "auto or manual"),
        ("new realms Ann Bob -o colour=red", 'no option "colour"'),
        ("new realms Ann Bob --seed x", "--seed"),
        ("new realms Ann Bob --save .", "already exists"),
        ("do show", "No game has been started"),
        ("do show --save missing.toml", "no such file"),
        ("play --save .", "not a file"),
        ("calc realms lethal authority=3", "combat="),
        ("dance", "No such command"),
    ],
)
def test_bad_input_gets_one_message_and_makes_no_file(arguments, cause, tmp_path):
    status, output = command(*arguments.split(), "--json")
    reply = json.loads(output)
    assert (status, reply["status"]) == (2, "invalid")
    assert cause in reply["text"]
    assert not list(tmp_path.iterdir())


def test_commands_take_the_game_last_started_or_played():
    command("new", "realms", "Ann", "Bob", "--save", "a folder/première.toml")
    command("new", "realms", "Cy", "Dee")
    command("new", "realms", "Cy", "Dee")
    assert command_json("do", "get", "active")["value"] == "Cy"
    command("do", "set", "bob.authority", "-4", "--save", "a folder/première.toml")
    assert command_json("do", "get winners")["value"] == ["Ann"]
    assert [save["players"] for save in command_json("saves")["value"]] == [["Ann", "Bob"], *[["Cy", "Dee"]] * 2]


def test_saves_lists_a_damaged_file_as_such():
    Path(command_json("new", "realms", "Ann", "Bob")["value"]["save"]).write_text("")
    assert "it is empty" in command("saves")[1]


def test_a_bare_force_follows_a_refusal_across_commands_but_not_across_games():
    command("new", "realms", "Ann", "Bob")
    command("do", "buy ram")
    assert "Buying cards" in command("do", "why")[1]
    assert command("do", "force")[0] == 0
    command("do", "buy ram")
    command("new", "realms", "Ann", "Bob")
    assert command("do", "force")[0] == 1


def test_a_data_folder_that_cannot_be_written_stops_no_game(home):
    home.write_text("a file, where the folder should be")
    assert command("new", "realms", "Ann", "Bob", "--save", "game.toml")[0] == 0
    assert command("do", "play scout", "--save", "game.toml")[0] == 0


def test_lists_and_look_ups_need_no_game():
    assert "draws=auto|manual" in command("games")[1]
    assert "lethal" in command_json("calc", "realms")["value"]
    hits = command_json("rule", "realms", "embasy", "yacht")["hits"]
    assert hits[0].keys() == {"id", "title", "text", "section"}
    assert "Embassy Yacht" in hits[0]["text"]
    assert command_json("rule", "realms", "pizza delivery")["hits"] == []


def test_a_pipe_gets_one_object_for_each_line_and_exits_0():
    command("new", "realms", "Ann", "Bob")
    done = piped(b"\xef\xbb\xbfplay scout\r\n\n# skipped\nbuy ram\n\xff\nget trade", "play", "--json")
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    assert [reply["status"] for reply in replies] == ["ok", "refused", "invalid", "ok"]
    assert (replies[1]["rule"], replies[3]["value"], done.returncode) == ("acquiring", 1, 0)


def test_a_terminal_without_unicode_still_reads_well():
    command("new", "realms", "Ann", "Zoë")
    assert b"Zo? 50 -> 49" in piped(b"play viper; attack", "play", PYTHONIOENCODING="ascii").stdout


def test_a_cold_line_imports_nothing_slow():
    command("new", "realms", "Ann", "Bob")
    imported = piped(b"", "do", "play scout", PYTHONPROFILEIMPORTTIME="1").stderr.decode()
    assert "referee.table" in imported
    assert [name for name in ("networkx", "prompt_toolkit", "rich", "rapidfuzz", "sqlite3") if name in imported] == []


def test_views_fit_the_width_and_only_certainty_is_certain():
    blocks = [Line("word " * 40, "hands"), Grid([("name", 3, "word " * 40)]), Bars([("chance", 1.0)])]
    assert max(len(line.text) for line in layout(blocks, 80)) <= 80
    assert [percent(chance) for chance in (0, 1e-9, 0.5, 1 - 1e-9, 1)] == ["0%", "<0.1%", "50.0%", ">99.9%", "100%"]


def test_the_shell_can_complete_a_game():
    asked = {"_REFEREE_COMPLETE": "complete_bash", "COMP_WORDS": "referee rule sta", "COMP_CWORD": "2"}
    assert piped(b"", **asked).stdout.split() == [b"star-realms"]


@pytest.mark.parametrize(
    ("arguments", "unused"),
    [("rule realms outposts", ("referee.engine", "tomli_w")), ("calc realms", ("referee.table", "tomli_w", "sqlite3"))],
)
def test_a_command_without_a_save_leaves_the_table_unloaded(arguments, unused):
    piped(b"", *arguments.split())  # fills the cache
    imported = piped(b"", *arguments.split(), PYTHONPROFILEIMPORTTIME="1").stderr.decode()
    assert "referee.reply" in imported
    assert [name for name in unused if name in imported] == []


def in_a_shell(arguments):
    line = f"{shlex.quote(sys.executable)} -m referee_cli {arguments}"
    return subprocess.run(line, shell=True, capture_output=True, check=False)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
@pytest.mark.parametrize("arguments", ["do show >&-", "play <&-", "<&- >&- 2>&-"])
def test_a_closed_stream_is_an_empty_one(arguments):
    command("new", "realms", "Ann", "Bob")
    done = in_a_shell(arguments)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_reply_that_cannot_be_printed_gets_one_message():
    command("new", "realms", "Ann", "Bob")
    done = in_a_shell("do play scout >/dev/full")
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert command_json("do", "get trade")["value"] == 1


def test_the_home_of_an_unknown_user_is_an_ordinary_folder_name(monkeypatch):
    monkeypatch.setenv("REFEREE_HOME", "~nobody-here")
    assert command("new", "realms", "Ann", "Bob")[0] == 0
    assert "Can't write" in command("report", "--output", "~nor-here/game.html")[1]


def test_a_saves_track_may_be_in_any_letter_case():
    command("new", "realms", "Ann", "Bob", "--save", "game.toml", "-o", "track=score")
    Path("game.toml").write_text(Path("game.toml").read_text().replace('"score"', '"Score"'))
    assert command("do", "bob -7")[0] == 0


@pytest.mark.parametrize("look", [("report", "--output", "old.html"), ("do", "show"), ("do", "shw")])
def test_a_look_at_an_old_game_does_not_make_it_the_current_one(look):
    command("new", "realms", "Ann", "Bob", "--save", "old.toml")
    command("new", "realms", "Cy", "Dee")
    command(*look, "--save", "old.toml")
    assert command_json("do", "get active")["value"] == "Cy"


def test_without_the_list_of_recent_games_the_newest_save_is_taken_and_named(home, capsys):
    older = command_json("new", "realms", "Ann", "Bob")["value"]["save"]
    newer = command_json("new", "realms", "Cy", "Dee")["value"]["save"]
    os.utime(older, (1, 1))
    (home / "recent").unlink()
    assert command_json("do", "get active")["value"] == "Cy"
    assert newer in capsys.readouterr().err


@pytest.mark.parametrize(("arguments", "status"), [("do note hi", 0), ("do buy ram", 1), ("play", 0), ("--help", 0)])
def test_a_closed_pipe_changes_no_exit_status(arguments, status):
    command("new", "realms", "Ann", "Bob")
    reader, writer = os.pipe()
    os.close(reader)
    program = [sys.executable, "-m", "referee_cli", *arguments.split()]
    done = subprocess.run(program, input=b"show\n", stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (status, b"")


def through_a_pipe(monkeypatch, data):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    return command("play")


def test_a_pipe_exits_2_if_a_line_could_not_be_saved(monkeypatch):
    command("new", "realms", "Ann", "Bob")
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert through_a_pipe(monkeypatch, b"buy ram\n")[0] == 0
    assert through_a_pipe(monkeypatch, b"play scout\nshow\n")[0] == 2


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "cp1252"])
def test_piped_lines_that_are_not_utf_8_are_called_so(monkeypatch, encoding):
    command("new", "realms", "Ann", "Bob")
    replies = through_a_pipe(monkeypatch, "note café\r\nnote Zoë\r\n".encode(encoding))[1].splitlines()
    assert len(replies) >= 2
    assert all("not UTF-8" in reply for reply in replies)


def test_piped_text_fits_the_columns_asked_for(monkeypatch):
    command("new", "galaxies", "Ann", "Bob")
    monkeypatch.setenv("COLUMNS", "60")
    assert max(map(len, command("do", "show")[1].splitlines())) <= 60
