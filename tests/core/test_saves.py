import itertools
import os
import random
import signal
import subprocess
import sys
import time
import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee import BadFile, Table
from referee.storage import locking, save
from referee.storage.files import LARGEST_FILE
from referee.storage.patches import difference, patched
from support import accepted, started, turned_down, value

FILE = Path("game.toml")
ASKING = ("set ann.unseen trade bot, 8 scout", "play trade bot, 2 scout")


def saved(*lines, **settings):
    return started("star-realms", *lines, save=FILE, **settings)


def edit(old, new):
    text = FILE.read_text("utf-8")
    assert old in text
    FILE.write_text(text.replace(old, new, 1), "utf-8")


def test_a_line_is_on_disk_and_undoes_after_a_restart():
    saved("play 2 scout", "buy explorer")
    assert tomllib.loads(FILE.read_text("utf-8"))["state"]["players"][0]["discard"] == ["Explorer"]
    assert "remove Explorer" in accepted(Table.open(FILE), "undo").text
    assert value(Table.open(FILE), "trade") == 2
    accepted(Table.open(FILE), "redo")
    assert value(Table.open(FILE), "ann.discard") == ["Explorer"]


def test_looks_and_refusals_leave_the_file_alone():
    table = saved("play scout")
    before = FILE.read_bytes()
    for line in ("show", "moves", "check play scout", "why trade", "buy flagship", "dance", "play scout; buy ram"):
        table.send(line)
    assert FILE.read_bytes() == before


def test_an_open_question_and_its_asides_survive_a_restart():
    saved(*ASKING, "set bob.authority 7", "row ram")
    assert accepted(Table.open(FILE), "no").status == "ok"
    table = Table.open(FILE)
    assert (value(table, "trade"), value(table, "bob.authority"), value(table, "row")) == (3, 7, ["Ram"])
    assert accepted(table, "undo").status == "asks"


def test_a_line_that_no_longer_leads_to_the_state_is_dropped_and_the_state_kept():
    saved(*ASKING)
    edit("\ntrade = 1", "\ntrade = 9")
    table = Table.open(FILE)
    assert "dropped" in accepted(table, "show").text
    assert value(table, "trade") == 9
    assert turned_down(table, "no", "refused").rule == "no-question"
    accepted(table, "play scout")


def test_history_is_not_judged_again():
    saved("play scout")
    edit("play scout", "play a card that no rule allows")
    table = Table.open(FILE)
    accepted(table, "undo", "redo")
    assert value(table, "trade") == 1


def test_an_edited_state_is_the_truth_even_for_a_running_program():
    table = saved("play scout")
    edit("authority = 50", "authority = 12")
    edit('"Viper"', '"blob-WHEEL"')
    assert "changed elsewhere" in accepted(table, "play scout").text
    assert value(Table.open(FILE), "ann.authority") == 12
    assert "Blob Wheel" in value(table, "ann.unseen")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format = 2", "format = 99", "later referee"),
        ("format = 2", "", "not a saved game"),
        ('"star-realms"', '"chess"', "chess"),
        ("authority = 50", 'authority = "many"', r"players\[0\].authority"),
        ("authority = 50", "autority = 50", "autority"),
        ('"Viper"', '"Vipr"', r"players\[0\].shuffled.*Did you mean Viper"),
        ("drawn = 2", "drawn = 40", "drawn"),
        ('player = "Ann"', 'player = "Zed"', "turn.player"),
        ('name = "Bob"', 'name = "ANN"', "players"),
        ('name = "Bob"', 'name = ""', "players"),
        ("[undo]", "[undo]\n7 = 'x'", "line 7"),
        ("[log]", "[log]\n7 = 'x'", "log"),
        ('["play scout"]', "[]", "log.*commands"),
        ("\n[state]", "\n[state", "not TOML"),
    ],
)
def test_a_damaged_save_names_the_file_the_cause_and_the_good_copy(old, new, cause):
    table = saved("play scout")
    edit(old, new)
    damaged = FILE.read_bytes()
    with pytest.raises(BadFile, match=rf"game\.toml.*{cause}.*game\.toml\.bak"):
        Table.open(FILE)
    turned_down(table, "play scout", "invalid")
    assert FILE.read_bytes() == damaged
    assert Table.open("game.toml.bak").log == []


def test_a_save_cut_anywhere_never_opens():
    saved(*ASKING, "note one", "undo")
    whole = FILE.read_bytes().rstrip()
    for length in range(len(whole)):
        with pytest.raises(ValueError, match=r"empty|cut short|not a saved game|end"):
            save.decode(whole[:length])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_as_windows_writes_it_opens(encoding):
    saved("play scout", players=["Zoë", "李"])
    FILE.write_text(FILE.read_text("utf-8"), encoding, newline="\r\n")
    assert Table.open(FILE).players == ["Zoë", "李"]


def test_new_never_overwrites():
    FILE.write_text("precious")
    with pytest.raises(BadFile, match="already exists"):
        saved()
    assert FILE.read_text() == "precious"


def test_a_failed_write_is_no_success(monkeypatch):
    table = saved()

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert "no space left" in turned_down(table, "play scout", "invalid").text
    assert Table.open(FILE).log == []
    assert [path.name for path in Path().glob("*game*")] == ["game.toml"]


def test_a_link_to_a_save_stays_a_link():
    saved()
    Path("link.toml").symlink_to(FILE)
    accepted(Table.open("link.toml"), "play scout")
    assert Path("link.toml").is_symlink()
    assert value(Table.open(FILE), "trade") == 1


def test_programs_on_one_save_keep_each_others_lines():
    saved()
    script = "import sys, referee\nt = referee.Table.open('game.toml')\nfor n in range(25):\n"
    script += "    assert t.send(f'note {sys.argv[1]}{n}').accepted"
    programs = [subprocess.Popen([sys.executable, "-c", script, name]) for name in "abc"]
    assert [program.wait() for program in programs] == [0, 0, 0]
    assert len(set(Table.open(FILE).log)) == 75


def test_a_held_lock_is_reported(monkeypatch):
    table = saved()
    monkeypatch.setattr(locking, "PATIENCE_SECONDS", 0.3)
    holder = "import pathlib, sys\nfrom referee.storage import locking\n"
    holder += "with locking.locked(pathlib.Path('game.toml')):\n    print(flush=True)\n    sys.stdin.read()"
    with subprocess.Popen([sys.executable, "-c", holder], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as program:
        program.stdout.readline()
        assert "another program" in turned_down(table, "play scout", "invalid").text
    accepted(table, "play scout")


DOCUMENTS = st.dictionaries(
    st.sampled_from("abc"),
    st.recursive(
        st.none() | st.integers(2, 4) | st.sampled_from("xy"),
        lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("abc"), inner),
        max_leaves=12,
    ),
)


@given(DOCUMENTS, DOCUMENTS)
def test_a_patch_turns_any_document_into_any_other(source, target):
    assert patched(source, difference(source, target)) == target


def test_every_answered_line_survives_being_killed():
    saved()
    moments = random.Random(1)
    answered = []
    for attempt in range(200):
        heard, told = os.pipe()
        if not (child := os.fork()):
            try:
                table = Table.open(FILE)
                for number in itertools.count():
                    if table.send(f"note {attempt}-{number}").accepted:
                        os.write(told, f"{attempt}-{number} ".encode())
            finally:
                os._exit(1)
        os.close(told)
        first = os.read(heard, 4096)
        time.sleep(moments.uniform(0, 0.004))
        os.kill(child, signal.SIGKILL)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
        with open(heard, "rb") as pipe:
            answered += (first + pipe.read()).decode().split()
    assert set(answered) <= {line.split()[-1] for line in Table.open(FILE).log}


def test_a_read_only_save_is_not_replaced(monkeypatch):
    table = saved()
    monkeypatch.setattr(os, "access", lambda *_: False)  # permissions mean nothing to the superuser
    assert "read-only" in turned_down(table, "play scout", "invalid").text
    assert Table.open(FILE).log == []


def test_a_file_beyond_the_limit_is_turned_down_unread():
    with FILE.open("wb") as file:
        file.truncate(LARGEST_FILE + 1)
    with pytest.raises(BadFile, match="at most 50 MB"):
        Table.open(FILE)
