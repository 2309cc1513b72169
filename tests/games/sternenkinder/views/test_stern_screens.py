import pytest

from referee.games.sternenkinder.model.state import PHASES
from referee.render.text import layout
from support import accepted, started

SIX = ("Annabel", "Bobby", "Cyrus", "Deedee", "Evelyn", "Fayette")


@pytest.mark.parametrize("phase", PHASES)
def test_help_and_the_status_bar_fit_the_screen(phase):
    table = started("sternenkinder", f"set phase {phase}", "set ann.vp 10", players=SIX)
    assert len(list(layout(accepted(table, "help").blocks, 80))) <= 24
    assert len(table.status(80)) < 80 and "Fay 0" in table.status(80)
