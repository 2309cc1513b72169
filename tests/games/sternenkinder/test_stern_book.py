"""The reference book as the table enters it: its file, its template and its secrets. Also the map and the pace."""

import tomllib
from itertools import product
from pathlib import Path

import pytest

from referee import Invalid, Table
from referee.errors import BadFile
from referee.games import find_game
from referee.games.sternenkinder.data.tables import TECHNOLOGIES, printed_equipment
from referee.games.sternenkinder.data.units import units
from referee.games.sternenkinder.economy.unlocks import basic_hull
from referee.games.sternenkinder.fleets.equipment import fits
from referee.render.text import layout
from referee.setup.options import guided_options
from referee.storage.kept import kept_path
from support import ROOT, accepted, started, value

PAGES = (
    "define optics = area foreign policy, price 3, bonus 2 awe and 1 vp, income 1 research",
    "define lasers = requires optics, unlocks laser-gun, level 2 resource buildings, Advanced cruiser, MS",
    "define laser gun = size small, price 2 awe",
    "define screen = slot armour, size big, gives armor 1 and jammer",
    "define cruiser = slots weapon 2 small, large",
    "define military = 12 technologies",
    "define regatta = first 1 vp, measure colony",
)


def entered(table):
    state = table.position.state
    return state.book, state.prices, state.definitions


def test_values_are_spelt_one_way():
    book, prices, effects = entered(started("sternenkinder", *PAGES))
    assert book["optics"] == {"area": "foreign", "bonus": "gain 2 awe, points 1"}
    assert book["lasers"]["unlocks"] == "laser gun, resource 2, adv-cruiser, class ms"
    assert book["screen"] == {"slot": "armor", "size": "large", "gives": "armor 1, jammer"}
    assert book["cruiser"] == {"slots": "2 small weapon, 1 large any"}
    assert prices == {"tech optics": {"research": 3}, "equip laser gun": {"awe": 2}}
    assert effects == {"optics": ["income 1 research"]}


@pytest.mark.parametrize("line", ["keep box", "keep box template"])
def test_the_book_is_kept_adopted_and_restored(line):
    table = started("sternenkinder", *PAGES, line, save="game.toml")
    assert entered(started("sternenkinder", options={"defs": "box"})) == entered(table)
    assert entered(Table.open("game.toml")) == entered(table)
    assert tomllib.loads(kept_path("sternenkinder", "box").read_text("utf-8"))["optics"]["price"] == "3 research"


def test_the_template_has_every_printed_name_and_can_be_filled_in():
    started("sternenkinder", "keep box template")
    file = kept_path("sternenkinder", "box")
    text = file.read_text("utf-8")
    assert {*TECHNOLOGIES, *printed_equipment(), "titan", "military", "three eyes"} <= tomllib.loads(text).keys()
    file.write_text(text.replace('[lifeline]\nprice = ""', "[lifeline]\nprice = 2"), "utf-8")
    assert value(started("sternenkinder", "tech lifeline", options={"defs": "box"}), "ann.research") == 1


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('[lasers]\narea = "cooking"', "lasers.area: "),
        ('[lasers]\nrequirs = "optics"', "lasers.requirs: "),
        ('[a]\nrequires = "b"\n[b]\nrequires = "a"', "circle"),
        ('[teapot]\nslots = "small weapon"', "teapot: "),
    ],
)
def test_a_mistake_in_the_file_is_placed(text, complaint):
    Path("box.toml").write_text(text, "utf-8")
    with pytest.raises(BadFile, match=complaint):
        started("sternenkinder", options={"defs": "box.toml"})


def test_a_mistake_in_a_save_is_placed():
    started("sternenkinder", *PAGES, save="game.toml")
    save = Path("game.toml")
    save.write_text(save.read_text("utf-8").replace('size = "small"', 'size = "tiny"', 1), "utf-8")
    with pytest.raises(Invalid, match=r"state\.book\.laser gun\.size: "):
        Table.open(save)


def test_every_standardized_blueprint_has_a_hull_of_its_class():
    for unit in units().values():
        if unit.kind == "standard":
            assert units()[basic_hull(unit.id)].size == unit.size, unit.id


def test_pieces_fit_whenever_some_way_of_sharing_them_out_does():
    for slots, pieces in product(product((1, 3, 4), repeat=2), product((1, 2, 3), repeat=3)):
        loads = (
            [sum(size for size, to in zip(pieces, way, strict=True) if to == slot) for slot in (0, 1)]
            for way in product((0, 1), repeat=3)
        )
        expected = any(first <= slots[0] and second <= slots[1] for first, second in loads)
        assert fits([("weapon", it) for it in pieces], [("weapon", it) for it in slots]) == expected


def test_another_seat_never_learns_which_blueprint_was_refitted():
    table = started("sternenkinder", *PAGES[2:])
    accepted(table.sit("Ann"), "refit destroyer with laser gun")
    bob = table.sit("Bob")
    assert "destroyer" not in "".join(bob.send(line).text for line in ("log", "show", "show ann", "show shipyard"))
    assert bob.send("get ann.blueprint.destroyer").status == "refused"
    assert bob.send("define laser gun = size large").status == "refused"


def test_a_seat_gives_up_only_its_own_question():
    table = started("sternenkinder", "set phase movement")
    accepted(table.sit("Ann"), "move r1 4.1")
    assert table.sit("Bob").send("no").status == "refused"
    assert "taken back" in accepted(table.sit("Ann"), "no").text
    accepted(table.sit("Ann"), "move r1 5.2")


def test_the_galaxy_fits_the_screen_and_tells_every_piece_apart():
    lines = [
        f"set {name}.{piece}.at {at}"
        for name, home in (("ann", 1), ("alf", 7), ("cy", 13), ("dee", 19))
        for piece, at in (("r2", f"4.{home - home // 4}"), ("c1", f"5.{home}"), ("f1", "1.1"), ("f2", f"5.{home + 1}"))
    ]
    table = started("sternenkinder", *lines, players=("Ann", "Alf", "Cy", "Dee"))
    drawn = [line.text for line in layout(accepted(table, "show map").blocks, 80)]
    assert len(drawn) <= 23
    assert max(map(len, drawn)) <= 80
    text = " ".join(drawn)
    assert "A Ann, L Alf" in text
    assert all(f"{letter}{piece}" in text for letter in "ALCD" for piece in ("r1", "r2", "c1", "f1", "f2"))


def test_only_the_guided_set_up_proposes_the_brisk_pace():
    assert guided_options(find_game("sternenkinder"))["pace"] == "brisk"
    assert started("sternenkinder").position.state.options.pace == "plain"


def test_a_player_may_be_called_like_a_verb_of_the_book():
    table = started("sternenkinder", "mission: gain 1 awe", players=("Swap", "Mission"))
    assert value(table, "mission.awe") == 4


def test_at_most_a_tenth_of_eight_rounds_is_bare_passes():
    text = (ROOT / "tests" / "scenarios" / "sternenkinder" / "46-eight-rounds.txt").read_text("utf-8")
    lines = [line for line in text.splitlines() if line and not line.startswith(("#", "=", "~", "game "))]
    bare = [line for line in lines if line.rpartition(": ")[2] in ("pass", "done", "end")]
    assert len(bare) <= len(lines) / 10
