import pytest

from referee import Table
from support import accepted, value


@pytest.mark.parametrize(
    ("game", "option", "default", "typed", "changed"),
    [("star-realms", "needle", "in-play", "played", "played"), ("tiny", "home-energy", False, "yes", True)],
)
def test_an_option_is_read_and_corrected_as_a_path(game, option, default, typed, changed):
    table = Table.new(game, ["Ann", "Bob"])
    assert value(table, option) == default
    assert table.send(f"set {option} sideways").status == "invalid"
    accepted(table, f"set {option} {typed}")
    assert value(table, option) == changed
    accepted(table, "undo")
    assert value(table, option) == default
