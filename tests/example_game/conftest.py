import sys
from pathlib import Path

import pytest


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Registers entry points as pip would. Their modules lie in this folder, or in `site` under the test's own."""
    site = tmp_path / "site"

    def register(*entry_points):
        metadata = site / "added_games-1.dist-info"
        metadata.mkdir(parents=True, exist_ok=True)
        (metadata / "METADATA").write_text("Name: added-games\nVersion: 1\n")
        (metadata / "entry_points.txt").write_text("\n".join(["[referee.games]", *entry_points, ""]))
        monkeypatch.syspath_prepend(site)
        monkeypatch.syspath_prepend(Path(__file__).parent)

    site.mkdir()
    yield register
    for module in site.iterdir():
        sys.modules.pop(module.stem, None)
