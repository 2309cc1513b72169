import pytest

from support import ROOT
from support.building import Building

SCENARIOS = sorted((ROOT / "tests" / "scenarios").glob("*/*.txt"))


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_every_accepted_move_can_be_built_by_steps(path, without_advice):
    building = Building()
    building.play(path)
    assert not building.unbuilt, "\n".join(building.unbuilt)
