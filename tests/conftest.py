import gc

import pytest
from hypothesis import settings

from referee_cli.main import OBJECTS_PER_COLLECTION

gc.set_threshold(OBJECTS_PER_COLLECTION)  # as the command does
pytest.register_assert_rewrite("support")
settings.register_profile("repeatable", derandomize=True, database=None, deadline=None)
settings.load_profile("repeatable")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a data folder and a working folder of its own."""
    monkeypatch.setenv("REFEREE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("REFEREE_DEBUG", "1")
    monkeypatch.delenv("COLUMNS", raising=False)  # piped text would be wrapped
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # each started program would compile everything anew
    monkeypatch.setattr("referee.talk.patience.SECONDS_WHILE_TYPING", 600)  # no test depends on the clock
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture
def without_advice(monkeypatch):
    """For a further replay of lines whose replies are checked elsewhere. The advice is the dearest part of a line."""
    monkeypatch.setattr("referee.engine.position.Position.advice_for", lambda *_: [])
