from pathlib import Path

import pytest

from referee.errors import BadFile
from referee.storage.kept import kept_path
from support import accepted, started, turned_down, value

DESIGN = "cruiser with 2 torpedo and shield 1"
HUNTER = f"define Sea Hunter = {DESIGN} speed 2"


def test_a_name_stands_for_its_design_in_a_battle():
    table = started("sternenkinder", HUNTER, "place 2 sea-hunter with armor 3", options={"skirmish": "fast"})
    assert [str(unit.design) for unit in table.position.state.battle.units] == [f"{DESIGN} and armor 3"] * 2
    table = started("sternenkinder", HUNTER, "place sea hunter at b1 facing n", options={"skirmish": "yes"})
    assert str(table.position.state.battle.units[0].design) == DESIGN


def test_it_serves_in_odds():
    table = started("sternenkinder", HUNTER)
    assert accepted(table, 'odds shot "sea hunter" k1').value == accepted(table, f'odds shot "{DESIGN}" k1').value


def test_it_is_bought_and_lost_as_its_hull_and_rostered_with_its_speed():
    table = started("sternenkinder", HUNTER, "gain 50 awe", "set ann.space 20", "buy sea hunter x2", "lose sea hunter")
    assert value(table, "ann.units") == ["cruiser"]
    accepted(table, "set rosters yes", "fleet f1 5.1", "roster f1 sea hunter")
    assert value(table, "ann.f1.speed") == 2


@pytest.mark.parametrize("text", ["k1 = cruiser with torpedo", "f1 = k1", "x = k1 with cheese", "up to you = k1"])
def test_a_bad_one_is_turned_down(text):
    turned_down(started("sternenkinder"), f"define {text}", "invalid")


def test_it_is_kept_and_a_mistake_in_the_file_is_placed():
    started("sternenkinder", HUNTER, "define rich vein = income 2 awe", "keep ours")
    table = started("sternenkinder", options={"defs": "ours"})
    assert DESIGN in accepted(table, "show blueprints").text
    assert table.position.state.definitions == {"rich vein": ["income 2 awe"]}
    path = Path(kept_path("sternenkinder", "ours"))
    path.write_text(path.read_text().replace("torpedo", "cheese"))
    with pytest.raises(BadFile, match=r"sea hunter\.blueprint"):
        started("sternenkinder", options={"defs": "ours"})
