import gc
import os

import pytest
from hypothesis import settings

from referee import RefereeError
from referee.engine.run import Run
from referee_cli.main import OBJECTS_PER_COLLECTION

gc.set_threshold(OBJECTS_PER_COLLECTION)  # as the command does
pytest.register_assert_rewrite("support")
settings.register_profile("repeatable", derandomize=True, database=None, deadline=None)
settings.load_profile("repeatable")


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since the tests of pages and terminals spend most of their time waiting."""
    return (yield) + 1


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a data folder and a working folder of its own."""
    monkeypatch.setenv("REFEREE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("REFEREE_DEBUG", "1")
    monkeypatch.delenv("COLUMNS", raising=False)  # piped text would be wrapped
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # each started program would compile everything anew
    monkeypatch.setattr("referee.talk.patience.SECONDS_WHILE_TYPING", 600)  # no test depends on the clock
    monkeypatch.setattr(os, "fsync", lambda _: None)  # no test outlasts a power cut, so none waits for the disk
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def what_is_let_stand_stands(monkeypatch):
    """A trial stops at `let_stand`, so in no test may a rule turn a command down after it."""
    let_stand, perform_next = Run.let_stand, Run._perform_next

    def noting(run):
        run.has_stood = run._next == len(run._commands)
        let_stand(run)

    def checking(run):
        try:
            perform_next(run)
        except RefereeError as error:
            assert not getattr(run, "has_stood", False), f"turned down after it was let stand: {error}"
            raise

    monkeypatch.setattr(Run, "let_stand", noting)
    monkeypatch.setattr(Run, "_perform_next", checking)


@pytest.fixture
def without_advice(monkeypatch):
    """For a further replay of lines whose replies are checked elsewhere. The advice is the dearest part of a line."""
    monkeypatch.setattr("referee.engine.position.Position.advice_for", lambda *_: [])
