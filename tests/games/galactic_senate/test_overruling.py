"""Any line may be forced and any value set, at any moment. The game must cope, and its save must load."""

import random

import pytest

from referee.engine.position import Position
from referee.games.galactic_senate.model.state import PHASES
from support import ROOT, started

START = (
    "link Sol Vega 1, Vega Rigel 1, Rigel Mira 2",
    "home Terra Sol ocean f=1 w=3 s=2 p=2; colonize Eden Vega gaia f=1; outpost Watch Rigel; hire Zed; gain 9 intel",
    "add 2 scout, cruiser, transport, troop, station at Eden; gain 9 cr",
    "Bob: home Nova Rigel desert f=1 w=1 p=1; Bob: colonize Dune Vega desert f=1 w=1 p=1; Bob: hire Quill",
    "Bob: add destroyer, scout, 2 troop, station at Dune",
)
TEXT = "\n".join(path.read_text("utf-8") for path in sorted((ROOT / "tests/scenarios/galactic-senate").iterdir()))
LINES = [line.removeprefix("! ") for line in TEXT.splitlines() if line[:1].isalpha() or line.startswith("! ")]
LINES = [line for line in LINES if not line.startswith(("game", "keep", "undo"))] + [f"set phase {it}" for it in PHASES]
LINES += ["set Dune.station 0", "set Dune.owner Ann", "set Dune.troops 0", "set scout1.owner Bob", "set Nova.farmers 0"]


@pytest.mark.parametrize("seed", range(3))
def test_forced_lines_leave_a_game_that_loads(seed):
    table, chance = started("galactic-senate", *START, players=("Ann", "Bob", "Cy")), random.Random(seed)
    accepted = 0
    for _ in range(300):
        answers = list(table.position.answers())
        line = chance.choice(answers if answers and chance.random() < 0.5 else LINES)
        accepted += table.send(chance.choice(["", "force ", "force "]) + line).accepted
        saved = table.position.saved()
        assert Position.load(table.position.game, 1, saved).saved() == saved, table.log[-3:]
    assert accepted > 100
