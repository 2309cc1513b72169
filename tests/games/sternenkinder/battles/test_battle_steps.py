"""What the steps offer in battles, campaigns and rosters."""

import pytest

from support import accepted, started
from support.steps import labels, walked

AT_WAR = (
    "set ann.units 2 k1, apex, cruiser, 2 tank; set bob.units k1, infantry; set ann.enemies bob",
    "set 3.1.owner bob; set 3.1.level 2; set ann.f1.at 3.1; set phase battle",
)


def skirmish(*lines, kind="yes", **options):
    return started("stern", *lines, options={"skirmish": kind, **options})


def war(*lines, **options):
    return started("stern", *AT_WAR, *lines, options={"turns": "free", **options})


def test_a_ship_is_fitted_item_by_item():
    items = "2", "torpedo", "and", "shield", "1", "and", "gun", "2", "1d6", "4+", "1p", "he"
    line = walked(skirmish().sit("Bob"), "place", "cruiser", "with", *items, "at", "d6", "facing", "se")
    assert line == "place cruiser with 2 torpedo and shield 1 and gun 2 1d6 4+ 1p he at d6 facing se"


def test_a_blueprint_is_offered_before_the_hulls():
    assert labels(skirmish("define hunter = cruiser with torpedo").sit("Ann"), "place")[0] == "hunter"


def test_a_list_counts_no_more_units_than_the_side_has_room_for():
    assert skirmish("ann: place 30 tank", kind="ground").sit("Ann").next("place 20 militia").typed.most == 50


def test_the_black_hole_is_found_on_the_largest_map():
    assert labels(skirmish(**{"battle-map": "26x26"}).sit("Ann"), "tile black hole") == ["m13", "m14", "n13", "n14"]


def test_a_move_may_cross_a_friend_but_not_end_on_it():
    ann = skirmish("place k1 at d1", "place cruiser at d2", "place cruiser at d7", "end").sit("Ann")
    assert not ann.next("move 1").complete
    assert walked(ann, "move", "1", "ne", "1") == "move 1 ne 1"


def test_a_volley_offers_the_copies_that_are_left():
    lines = "place cruiser with 3 torpedo and initiative 9 at d2", "place cruiser at d6", "set blue1.at d3", "end"
    ann = skirmish(*lines).sit("Ann")
    assert labels(ann, "fire blue1 with") == ["torpedo", "1", "2", "3"]
    assert labels(ann, "fire blue1 with 2 torpedo") == ["torpedo", "1"]
    assert labels(ann, "fire blue1 with torpedo") == []


def test_a_side_is_offered_only_what_it_has_yet_to_place():
    table = war("set bob.f1.at 3.1", "engage bob", "ann: place apex at d1")
    assert labels(table.sit("Ann"), "place") == []
    accepted(table, "bob: place k1 at d7")
    assert labels(table.sit("Ann"), "place") == ["k1", "cruiser"]


def test_troops_are_asked_for_only_once_the_ships_can_fire():
    ann = war().sit("Ann")
    assert "against" not in labels(ann, "bombard 3.1 k1")
    assert labels(ann, "bombard 3.1 apex against") == ["infantry", "none"]


def test_a_roster_is_built_at_its_owners_seat():
    table = started("stern", "set ann.units 2 k1, cruiser", "fleet f1 5.1", options={"rosters": True})
    line = walked(table.sit("Ann"), "roster", "f1", "2", "k1", "cruiser", "with", "torpedo", "speed", "2")
    assert line == "roster f1 2 k1, cruiser with torpedo speed 2"
    assert accepted(table.sit("Ann"), line)


def test_away_from_a_shipyard_a_roster_is_offered_only_what_is_there():
    assert labels(war("set ann.f1.roster k1, tank", rosters=True).sit("Ann"), "roster f1") == ["k1", "tank"]


@pytest.mark.parametrize("text", ["roster f1", "lose", "lose k1", "bombard 3.1", "bombard 3.1 apex"])
def test_no_other_seat_is_offered_anything_that_depends_on_a_roster(text):
    one, other = (war(f"set ann.f1.roster {ships}", rosters=True) for ships in ("apex, k1", "cruiser, tank"))
    assert one.host.next(f"ann: {text}") == other.host.next(f"ann: {text}")
    assert one.sit("Bob").next(f"ann: {text}") == other.sit("Bob").next(f"ann: {text}")
