"""A long log is read from a cache, which never outranks the save."""

import shutil

import pytest

from referee import BadFile, Table
from referee.storage import log_cache
from support import accepted, started

LINES = 420


@pytest.fixture
def save(tmp_path):
    """Opened once, so that it is cached."""
    path = tmp_path / "long.toml"
    started("star-realms", save=path)
    table = Table.open(path)
    record = table.host._record
    file, record.file = record.file, None
    accepted(table, *(f"note line {number} {'.' * 60}" for number in range(LINES - 1)))
    record.file = file
    accepted(table, "play scout")
    Table.open(path)
    return path


def test_a_cached_log_is_the_same_log(save, home):
    data = save.read_bytes()
    cached, rest = log_cache.split_off(data)
    assert len(cached) == 400 and len(rest) < len(data) / 4
    quick = Table.open(save)
    accepted(quick, "play viper", "undo 2")
    (cache,) = (home / "cache").glob("*.log")
    cache.write_bytes(b"damaged")
    assert Table.open(save).entries == quick.entries
    assert len(quick.entries) == LINES - 1


def test_an_early_copy_of_a_game_leaves_its_cache_alone(save, tmp_path):
    copy = Table.open(shutil.copy(save, tmp_path / "copy.toml"))
    accepted(copy, "undo 390", *(f"note another {number}" for number in range(30)))
    Table.open(copy.path)
    assert [len(log_cache.split_off(it.read_bytes())[0]) for it in (save, copy.path)] == [400, 50]


def test_an_edit_of_a_cached_line_counts(save):
    save.write_bytes(save.read_bytes().replace(b"line 120 ", b"edit 120 "))
    log = Table.open(save).log
    assert "edit 120" in log[120] and len(log) == LINES


@pytest.mark.parametrize(
    ("old", "new"), [(b"\n7 = {", b"\n7 = {{"), (b"\n410 = {", b"\n410 = {{"), (b"\n410 =", b"\n7 =")]
)
def test_damage_is_reported_with_its_own_line(save, old, new):
    data = save.read_bytes()
    line = data[: data.index(old)].count(b"\n") + 2
    save.write_bytes(data.replace(old, new))
    with pytest.raises(BadFile, match=rf"line {line}\b"):
        Table.open(save)


def test_an_edit_of_a_cached_patch_counts(save):
    before, heading, patches = save.read_text().partition("\n[undo]\n")
    save.write_text(before + heading + patches.replace("[]", "{}", 1))  # of the same length
    assert Table.open(save).entries[0].patch == "{}"
