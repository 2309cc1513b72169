"""The package and the interface of docs/adding-a-game.md."""

import re
import shlex
import tomllib
from importlib import import_module
from pathlib import Path

import pytest

from support import ROOT, accepted, command, started, turned_down, value
from support.random_play import RandomPlay

PAGE = (ROOT / "docs" / "adding-a-game.md").read_text("utf-8")
FILES = dict(re.findall(r"^`([\w/.]+)`:\n\n```\w+\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL))
INTERFACE = re.findall(r"^\| `(referee\.[\w.]+)` \| (.*) \|$", PAGE, re.MULTILINE)


@pytest.fixture
def nim(install, tmp_path):
    """The files that the wheel would hold, with the entry points of the page's pyproject.toml."""
    project = tomllib.loads(FILES["pyproject.toml"])
    for name, text in FILES.items():
        if Path(name).parts[0] in project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]:
            file = tmp_path / "site" / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text, "utf-8")
    install(*(f"{name} = {place}" for name, place in project["project"]["entry-points"]["referee.games"].items()))


def test_the_pages_commands_run(nim):
    (block,) = re.findall(r"^```sh\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)
    answers = [command(*shlex.split(line)[1:]) for line in block.splitlines()]
    assert [status for status, _ in answers] == [0] * 5, answers
    assert "Bob takes 1 from the middle heap" in answers[1][1]
    assert re.search(r"6 += stones", answers[2][1])
    assert "Taking stones" in answers[3][1]


def test_its_verb_and_paths_work_as_the_page_says(nim):
    table = started("nim")
    turned_down(table, "take 4 from right", "refused")
    turned_down(table, "force take 4 from left", "refused")
    turned_down(table, "take 1 from nowhere", "invalid")
    accepted(table, "force take 5 from right", "take 3 from left")
    assert [value(table, path) for path in ("stones", "middle.size", "ann.taken")] == [4, 4, 5]
    assert "Bob wins" in accepted(table, "take 3 from middle; take from middle").text


def test_it_joins_random_play(nim):
    class Nim(RandomPlay):
        game = "nim"

        def assert_conserved(self):
            assert self.get("stones") + sum(player.taken for player in self.table.position.state.players) == 12

    assert value(Nim(1).play(), "stones") == 0


@pytest.mark.parametrize(("module", "names"), INTERFACE, ids=[module for module, _ in INTERFACE])
def test_the_plug_in_interface_has_every_name_listed(module, names):
    found = import_module(module)
    assert [name for name in re.findall(r"`(\w+)`", names) if not hasattr(found, name)] == []
