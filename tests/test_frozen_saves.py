"""Saves as released versions wrote them. Never change one to make this pass: migrate it."""

import json
import shutil
import tomllib

import pytest

from referee import Table
from referee.games import game_ids
from referee.storage.save import FORMAT
from support import ROOT, accepted, value

FROZEN = sorted((ROOT / "saves").glob("format-*/*.toml"))
FORMAT_1 = [path for path in FROZEN if path.parent.name == "format-1"]
INTERRUPTED = ROOT / "saves" / "format-1" / "interrupted"


def test_every_game_has_one_in_the_current_format():
    assert set(game_ids()) <= {path.stem for path in FROZEN if path.parent.name == f"format-{FORMAT}"}


@pytest.mark.parametrize("frozen", FROZEN, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_it_opens_with_its_question_undoes_redoes_and_plays_on(frozen, tmp_path):
    table = Table.open(shutil.copy(frozen, tmp_path))
    lines, opened = len(table.log), table.position.saved()
    assert table.position.interruption
    assert any("overruled" in line for line in table.log)
    accepted(table, f"undo {lines}")
    assert value(table, "round") == 1
    accepted(table, f"redo {lines}")
    assert table.position.saved() == opened
    for _ in range(3):
        listed = accepted(table, "moves").value
        accepted(table, listed[0] if listed else "1")  # no line is listed for a figure that the sheet lacks
    assert len(Table.open(table.path).log) == lines + 3


@pytest.mark.parametrize("frozen", FORMAT_1, ids=lambda path: path.stem)
def test_format_1_keeps_its_log_its_question_and_every_undo_when_written_anew(frozen, tmp_path):
    old, path = tomllib.loads(frozen.read_text(encoding="utf-8")), shutil.copy(frozen, tmp_path)
    accepted(Table.open(path), "undo", "redo")
    table = Table.open(path)
    assert tomllib.loads(table.path.read_text(encoding="utf-8"))["format"] == FORMAT
    assert table.log == list(old["log"].values())
    assert [entry.patch for entry in table.entries[:-1]] == list(old["undo"].values())[:-1]
    question = table.position.question
    assert f"{question.who}: {question.text}" == old["question"]["text"]


def test_format_1_keeps_the_lines_that_were_taken_back(tmp_path):
    table = Table.open(shutil.copy(ROOT / "saves" / "format-1" / "star-realms-undone.toml", tmp_path))
    assert table.active == "Bob"
    accepted(table, "redo 2")
    assert (table.active, value(table, "round")) == ("Ann", 4)
    assert table.log[-1].endswith("note Bob counts his deck")


@pytest.mark.parametrize("frozen", sorted((ROOT / "saves" / "format-2").glob("*.toml")), ids=lambda path: path.stem)
def test_format_2_keeps_who_sent_a_line_and_the_line_that_was_taken_back(frozen, tmp_path):
    table = Table.open(shutil.copy(frozen, tmp_path))
    lines = len(table.log)
    assert any(entry.seat in table.players and entry.time for entry in table.entries)
    accepted(table, "redo")
    assert len(table.log) == lines + 1


@pytest.mark.parametrize("frozen", sorted(INTERRUPTED.glob("*.toml")), ids=lambda path: path.stem)
def test_a_question_stays_open_though_its_line_sets_a_field_that_the_save_lacks(frozen, tmp_path):
    old, table = tomllib.loads(frozen.read_text(encoding="utf-8")), Table.open(shutil.copy(frozen, tmp_path))
    assert table.position.interruption.text == old["question"]["text"]
    accepted(table, "note read anew", "undo 2")
    state = json.dumps(table.position.saved()["state"])
    assert not [trace for trace in ('"retreated"', '"Zed"', '"kosme"', "tree: lasers") if trace in state]
    accepted(table, "redo")
    assert Table.open(table.path).position.interruption.text == old["question"]["text"]
