import pytest

from referee.errors import Invalid
from support import accepted, started, turned_down, value

GAME = "galactic-senate"


@pytest.fixture
def file(home):
    (home / "kept" / GAME).mkdir(parents=True)
    return home / "kept" / GAME / "box.toml"


def with_box():
    return started(GAME, options={"defs": "box"})


def test_figures_are_kept_only_once_the_line_has_stood(file):
    table = started(GAME, "define scout cost=2; define ruler share=2/3; define rank 1=4")
    accepted(table, "check keep box")
    turned_down(table, "keep box; end", "refused")
    assert not file.exists()
    accepted(table, "keep box")
    assert [value(with_box(), f"defs.{key}") for key in ("scout.cost", "ruler.share", "rank.1")] == [2, "2/3", 4]


def test_keeping_again_leaves_a_backup(file):
    started(GAME, "define scout cost=2", "keep box", "define scout cost=3", "keep BOX")
    assert value(with_box(), "defs.scout.cost") == 3
    assert "cost = 2" in file.with_suffix(".toml.bak").read_text()


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbf[scout]\r\narmour = 2\r\n",
        "[scout]\narmour = 2\n".encode("utf-16"),
        b'[Scouts]\nArmor = "2"  # as on the sheet\n',
        b"scout.armour = 2.0",
    ],
)
def test_a_file_may_be_edited_in_any_editor(file, data):
    file.write_bytes(data)
    assert value(with_box(), "defs.scout.armour") == 2


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("[scout]\ncost = 2.5", "scout.cost: .*whole number"),
        ("[scout]\ncots = 2", "scout.cots: .*no figure"),
        ("[scuot]\ncost = 2", "scuot.cost: .*Did you mean scout"),
        ("[scout]\ncost = [2]", "scout.cost: .*one number"),
        ("[scout]\narmor = 2\n[Scouts]\narmour = 3", "Scouts.armour: .*twice"),
        ("[transport]\nsupply = 3", "transport.supply: .*1 or 2"),
        ("cost = 2", "cost: .*under"),
        ("[scout]\ncost: 2", "line 2"),
    ],
)
def test_a_mistake_names_the_file_and_the_key(file, text, complaint):
    file.write_text(text)
    with pytest.raises(Invalid, match=f"box.toml: .*{complaint}"):
        with_box()


def test_a_name_is_never_a_path_and_a_slip_is_named(file):
    table = started(GAME, "keep ourbox")
    turned_down(table, "keep ../box", "invalid")
    with pytest.raises(Invalid, match="Did you mean ourbox"):
        started(GAME, options={"defs": "ourbx"})
