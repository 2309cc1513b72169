"""Files that are replaced, damaged or typed with slips."""

import fcntl
import hashlib
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from referee import BadFile, Invalid, Table, disk
from referee.lookup import meaning
from referee.rules import rulebooks
from support import accepted, command, command_json, started, turned_down, value

FILE, ASIDE = Path("game.toml"), Path("game.toml.aside-1")
OVERRIDE = "\u202e"


def saved(*lines, **settings):
    return started("star-realms", *lines, save=FILE, **settings)


def behind_an_older_copy():
    table = saved()
    older = FILE.read_bytes()
    accepted(table, "note one", "note two", "note three")
    FILE.write_bytes(older)
    return table


def test_lines_that_an_older_copy_lacks_are_set_aside_and_each_seat_is_told_once():
    table = behind_an_older_copy()
    table.refresh()
    accepted(Table.open(FILE), "note elsewhere")
    assert "lacks 3 lines" in accepted(table, "play scout").text
    assert ASIDE.name in accepted(table.sit("Bob"), "show").text
    assert "aside" not in accepted(table, "show").text
    assert len(Table.open(ASIDE).log) == 3


def test_an_older_copy_is_noticed_on_leaving():
    assert ASIDE.name in behind_an_older_copy().host.parting().text
    assert len(Table.open(ASIDE).log) == 3


def test_an_older_copy_that_arrives_between_commands_does_not_cost_the_backup():
    behind_an_older_copy()
    assert ASIDE.name in accepted(Table.open(FILE), "play scout").text
    assert len(Table.open(ASIDE).log) == 2


def test_lines_are_set_aside_over_no_earlier_copy():
    ASIDE.write_text("earlier")
    assert "game.toml.aside-2" in accepted(behind_an_older_copy(), "show").text
    assert (ASIDE.read_text(), len(Table.open("game.toml.aside-2").log)) == ("earlier", 3)


def test_the_backup_of_another_game_is_not_taken_for_lost_lines():
    saved("note one", "note two", "note three")
    FILE.write_bytes(started("star-realms", save="other.toml", seed=2).path.read_bytes())
    assert "aside" not in accepted(Table.open(FILE), "play scout").text


def test_an_older_copy_is_not_taken_in_until_the_lines_are_safe(monkeypatch):
    table = behind_an_older_copy()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", disk_full)
        assert "no space" in turned_down(table, "show", "invalid").text
    assert ASIDE.name in accepted(table, "show").text


def test_another_programs_lines_and_undos_set_nothing_aside():
    table = saved("play scout", "note one")
    accepted(Table.open(FILE), "note two", "undo 2")
    assert "aside" not in accepted(table, "play scout").text
    assert sorted(path.name for path in Path().glob("*game*")) == ["game.toml", "game.toml.bak"]


def test_a_save_that_vanishes_under_an_open_table_is_set_aside_once():
    table = saved("play scout")
    FILE.unlink()
    assert all(ASIDE.name in turned_down(table, "show", "invalid").text for _ in range(2))
    assert value(Table.open(ASIDE), "trade") == 1


def complaint():
    with pytest.raises(BadFile) as caught:
        Table.open(FILE)
    return str(caught.value)


def test_a_backup_is_one_line_earlier_only_if_the_files_show_it():
    saved("play scout", "note one")
    FILE.write_bytes(FILE.read_bytes()[:-20])
    assert "one line earlier" in complaint()
    FILE.write_text("")
    assert "star-realms with 1 line. If that is this game" in complaint()
    started("star-realms", save="other.toml", seed=2)
    FILE.write_bytes(Path("other.toml").read_bytes()[:-20])
    assert ".bak" not in complaint()


def test_a_new_game_sets_an_earlier_games_backup_aside():
    saved("play scout", "note one")
    FILE.unlink()
    saved()
    FILE.write_text("")
    assert ".bak" not in complaint()
    assert value(Table.open(ASIDE), "trade") == 1


def disk_full(*_):
    raise OSError(28, "No space left on device")


def test_a_report_that_cannot_be_written_leaves_the_old_one(monkeypatch):
    saved()
    Path("r.html").write_text("old")
    monkeypatch.setattr(os, "fsync", disk_full)
    assert command("report", "--save", FILE, "--output", "r.html")[0] == 2
    assert [path.read_text() for path in Path().glob("*r.html*")] == ["old"]


@pytest.mark.parametrize(
    ("platform", "denials", "text"), [("win32", 3, "new"), ("win32", 99, "old"), ("linux", 1, "old")]
)
def test_a_sharing_violation_on_windows_is_waited_out(monkeypatch, platform, denials, text):
    left, replace = [PermissionError(13, "Access is denied")] * denials, os.replace

    def shared(source, target):
        if left:
            raise left.pop()
        replace(source, target)

    FILE.write_text("old")
    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(disk, "SHARING_PAUSES", (0,) * 7)
    monkeypatch.setattr(os, "replace", shared)
    if text == "old":
        with pytest.raises(PermissionError):
            disk.write_whole(FILE, b"new")
    else:
        disk.write_whole(FILE, b"new")
    assert FILE.read_text() == text


@pytest.mark.parametrize("supported", [True, False])
def test_macos_syncs_through_the_drives_cache_where_it_can(monkeypatch, supported):
    calls = []
    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", (lambda _, how: calls.append(how)) if supported else disk_full)
    monkeypatch.setattr(os, "fsync", lambda _: calls.append("fsync"))
    disk.write_whole(FILE, b"new")
    assert calls == [51 if supported else "fsync"] * 2


@pytest.mark.parametrize(
    ("text", "encoding", "cause"),
    [
        ("draws = “manual”", "utf-8", "line 2. It has curly quotes"),
        ("draws = ‘manual’", "utf-8", "curly quotes"),
        ('draws\xa0= "manual"', "utf-8", "not an ordinary one"),
        ("draws = manual", "utf-8", "straight quotes around"),
        ("goal = \u22123", "utf-8", "minus sign"),
        ('draws = "C:\\Users"', "utf-8", "backslash"),
        ('draws = "é"', "cp1252", r"not UTF-8 text \(line 2\)"),
        ('draws = "manual"', "utf-16-le", "not UTF-8"),
    ],
)
def test_a_slip_in_toml_is_named(text, encoding, cause):
    Path("box.toml").write_text(f"[house-rules]\n{text}\n", encoding)
    with pytest.raises(BadFile, match=cause) as caught:
        started("star-realms", options={"defs": "box.toml"})
    assert "cut short" not in str(caught.value)


def test_curly_quotes_in_a_whole_save_are_not_called_a_cut():
    saved()
    FILE.write_text(FILE.read_text().replace('"Bob"', "“Bob”"), "utf-8")
    assert "curly quotes" in complaint()
    assert "cut short" not in complaint()


def test_a_new_player_may_not_steer_the_text():
    with pytest.raises(Invalid, match="direction"):
        saved(players=[f"A{OVERRIDE}nn", "Bob"])


@pytest.mark.parametrize("game", ["star-realms", "tiny-epic-galaxies", "galactic-tableau"])
def test_a_new_card_may_not_steer_the_text(game):
    assert "direction" in turned_down(started(game), f"define Ze{OVERRIDE}bra", "invalid").text


@pytest.mark.parametrize(("game", "values"), [("sternenkinder", "= income 2 awe"), ("galactic-senate", "cost=2")])
def test_nor_may_a_new_name_of_a_4x_game(game, values):
    turned_down(started(game), f"define Ze{OVERRIDE}bra {values}", "invalid")


def test_a_steering_name_in_an_old_save_is_isolated_and_can_be_typed():
    saved()
    FILE.write_text(FILE.read_text().replace('"Ann"', f'"A{OVERRIDE}nn"'), "utf-8")
    table, alone = Table.open(FILE), f"\u2068A{OVERRIDE}nn\u2069 50, Bob 50"
    assert alone in table.report()
    assert alone in table.opening().text
    assert OVERRIDE not in command("do", "show", "--save", FILE)[1]
    accepted(table, "ann: play scout")


@pytest.fixture
def hub(monkeypatch):
    """A model hub of two small files, whose cache starts damaged. Gives the revisions asked for."""
    asked = []

    def hf_hub_download(repository, name, revision, force_download):
        asked.append(revision)
        Path("fetched").write_text(name if force_download else "damaged")
        return "fetched"

    monkeypatch.setitem(sys.modules, "huggingface_hub", SimpleNamespace(hf_hub_download=hf_hub_download))
    monkeypatch.setattr(meaning, "DIGESTS", {it: hashlib.sha256(it.encode()).hexdigest() for it in meaning.DIGESTS})
    monkeypatch.setattr(meaning, "_vector", lambda folder, text: meaning.np.array([0.6, 0.8]))
    monkeypatch.setattr(rulebooks, "EXTRA", ())
    monkeypatch.setattr(rulebooks, "game_ids", lambda: ["star-realms"])
    yield asked
    rulebooks.open_rulebook.cache_clear()


@pytest.mark.parametrize("pattern", ["*.onnx", "*.json", "*.npy"])
def test_a_damaged_model_costs_no_look_up_and_is_fetched_again(hub, home, pattern):
    assert command("model")[0] == 0
    (file,) = (home / "model").glob(pattern)
    file.write_bytes(file.read_bytes()[:-3])
    reply = command_json("rule", "realms", "what do outposts do")
    assert reply["hits"][0]["id"] == "outposts"
    assert "`referee model` mends it" in reply["text"]
    assert command("model")[0] == 0
    assert "damaged" not in command_json("rule", "realms", "what do outposts do")["text"]
    assert set(hub) == {meaning.REVISION}
