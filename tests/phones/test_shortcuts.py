"""The brisk pace is offered when the phones start, and never set unasked."""

import re

import pytest

from referee import Table
from referee_cli.invitation import invitation


def offered(server):
    """The text beside the code is wrapped, so its words may lie on two rows."""
    return "setpacebrisk" in re.sub("[^a-z]", "", invitation(server).text)


@pytest.mark.parametrize("game", ["galactic-senate", "sternenkinder"])
def test_one_line_turns_it_on(serve, game, tmp_path):
    save = tmp_path / "game.toml"
    served = serve(game, save=save)
    before = save.read_bytes()
    assert offered(served.server)
    assert save.read_bytes() == before and served.table.send("get pace").value == "plain"
    assert served.table.send("set pace brisk").accepted
    assert not offered(served.server) and Table.open(save).send("get pace").value == "brisk"
    served.table.send("undo")
    assert offered(served.server)


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("star-realms", {}),
        ("sternenkinder", {"pace": "brisk"}),
        ("sternenkinder", {"track": "score"}),
        ("sternenkinder", {"track": "ledger"}),
        ("galactic-senate", {"track": "ledger"}),
    ],
)
def test_it_is_not_offered_where_it_would_change_nothing(serve, game, options):
    assert not offered(serve(game, **options).server)
