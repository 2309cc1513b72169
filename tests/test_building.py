import pytest

from support import ROOT
from support.building import Building

FOLDERS = sorted((ROOT / "tests" / "scenarios").iterdir())


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_every_accepted_move_can_be_built_by_steps(folder, without_advice):
    building = Building()
    for path in sorted(folder.glob("*.txt")):
        building.play(path)
    assert building.built
    assert not building.unbuilt, "\n".join(building.unbuilt)
