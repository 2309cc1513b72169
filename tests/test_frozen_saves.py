"""Saves as released versions wrote them. Never change one to make this pass: migrate it."""

import shutil

import pytest

from referee import Table
from referee.games import game_ids
from referee.storage.save import FORMAT
from support import ROOT, accepted, value

FROZEN = sorted((ROOT / "saves").glob("format-*/*.toml"))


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
        accepted(table, accepted(table, "moves").value[0])
    assert len(Table.open(table.path).log) == lines + 3
