import pytest

from support import ROOT
from support.scenario import Scenario

SCENARIOS = sorted((ROOT / "tests" / "scenarios").glob("*/*.txt"))


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_scenario(path):
    Scenario(tries_suggestions=True).play(path)


@pytest.mark.parametrize(
    "wrong", ["= trade 1", "= ann.cards 8 scout", "! end 3 scout", "play cutter", "!! show", "= row ram"]
)
def test_a_wrong_expectation_fails(tmp_path, wrong):
    path = tmp_path / "wrong.txt"
    path.write_text(f"game star-realms Ann Bob\n{wrong}\n")
    with pytest.raises(AssertionError):
        Scenario().play(path)
