"""Naming units, and what `referee battle` says and turns down."""

import re

import pytest

from referee.games.sternenkinder.battles.blueprints import blueprint, listing, suits
from referee.games.sternenkinder.battles.keywords import keywords
from referee.games.sternenkinder.battles.unit_lists import UnitList
from referee.games.sternenkinder.data.units import units, weapons
from support import command, command_json


def battle(*words):
    return command_json("battle", "stern", *words)


@pytest.mark.parametrize("arena", ["space", "ground", "easy"])
def test_every_unit_has_a_blueprint_with_known_keywords(arena):
    for unit in (unit for unit in units().values() if suits(unit, arena)):
        design = blueprint(unit.id, "", arena)
        assert UnitList(arena).read(f"{unit.id}, {unit.name}", None) == [design, design]
        assert {*design.keywords, *(name for weapon in design.arms for name in weapon.keywords)} <= keywords().keys()


def test_every_weapon_and_keyword_can_be_fitted():
    for name in weapons():
        assert [weapon.id for weapon in blueprint("k1", name, "space").arms] == [name]
    for name in keywords().keys() - weapons().keys() - {"evasion"}:
        design = blueprint("k1", name, "space")
        assert name in {**design.keywords, **next(iter(design.arms)).keywords}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2 Tanks, ARTI", None),
        ("K1 x2", "2 k1"),
        ("cruiser with 2x torpedo and Rapid", "cruiser with 2 torpedo and rapid-fire-gun"),
        ("k1 with torpedo with macro magazine", "k1 with macro-torpedo"),
        ("k1 with gun 2 1w6 4+ 2p + 1e close quarters hull x2 ss+", "k1 with gun 2 1d6 4+ 2p+1e cq hull-x2 ss+"),
        ("k1 with 2 gun 1 1d6 4+ 1p auto hit 2 lethal cs+ pd", "k1 with 2 gun 1 1d6 4+ 1p auto-hit 2 lethal pd"),
        ("k1 with init 5 and no stern and evasion 0", "k1 with initiative 5 and no-stern and evasion 0"),
    ],
)
def test_a_side_is_read_loosely_and_written_back_in_full(typed, meant):
    roster = UnitList("space" if meant else "ground")
    side = roster.read(typed, None)
    assert listing(side) == (meant or "2 tank, artillery")
    assert roster.read(listing(side), None) == side


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (("easy", "101 fleet", "fleet"), "most is 100"),
        (("easy", "999999999999 fleet", "fleet"), "100 at most"),
        (("easy", "fleet with projectile 100", "fleet"), "101 dice"),
        (("easy", "fleet with protection 100", "fleet"), "101 hull"),
        (("fast", "k1 with hull 101", "k1"), "most is 100"),
        (("fast", "k1 with hull 0", "k1"), "least is 1"),
        (("fast", "k1 with 51 macro torpedo", "k1"), "102 dice"),
        (("fast", "k1 with gun 1 1d6 4+ 60p+60e", "k1"), "most is 100"),
        (("fast", "k1 with gun 1 1d8 4+ 1p", "k1"), "gun RANGE"),
        (("fast", "k1 with", "k1"), "Name an item"),
        (("fast", "k1 with shield", "k1"), "needs its number"),
        (("fast", "k1 with torpdeo", "k1"), "Did you mean.*torpedo"),
        (("fast", "k1 with energy 1", "k1"), "easy combat"),
        (("fast", "tank", "k1"), "Tank takes no part"),
        (("fast", "kosme", "k1"), "could be"),
        (("fast", "k1"), "needs defenders"),
        (("fast", "2", "k1", "k1"), "in quotes"),
        (("ground", "tank", "70 tank", "colony=20"), "110 units"),
        (("shot", "2 k1", "k1"), "one ship"),
        (("easy", "fleet", "fleet", "--dice", "5 7"), "most is 6"),
        (("easy", "fleet", "fleet", "--dice", "1 1 1"), "3 given, and 1 more"),
        (("easy", "fleet", "fleet", "runs=5"), "no key"),
    ],
)
def test_bad_input_is_invalid_and_says_why(words, complaint):
    reply = battle(*words)
    assert reply["status"] == "invalid"
    assert re.search(complaint, reply["text"]), reply["text"]


def test_the_printed_seed_repeats_the_battle():
    first = battle("fast", "2 k1, siegard", "aegis")
    seed = re.search(r"--seed (\d+)", first["text"])[1]
    assert battle("fast", "2 k1, siegard", "aegis", "--seed", seed) == first


def test_a_seed_supplies_only_the_dice_that_are_missing():
    reply = battle("easy", "fleet", "fleet", "--dice", "1 1 2", "--seed", 1)
    assert re.findall(r": (\d) →", reply["text"])[:3] == ["1", "1", "2"]
    assert reply["value"]["dice_used"] > 3


def test_what_is_not_applied_or_barely_legible_is_named():
    reply = battle("fast", "pilum, ballista", "regenpfeifer, ai-ta-te", "--seed", 1)
    assert sorted(reply["value"]["ignored"]) == ["fire-line", "lethal", "repair", "weakness-analyzer"]
    assert re.search("never define it: lethal and repair", reply["text"])
    assert "Regenpfeifer: low confidence" in reply["text"]
    assert battle("ground", "heavy infantry", "artillery", "--seed", 1)["value"]["ignored"] == []


def test_a_missile_base_without_a_missile_is_pointed_out():
    assert "fires nothing" in battle("ground", "tank", "missile base", "--seed", 1)["text"]
    assert "fires nothing" not in battle("ground", "tank", "missile base with torpedo", "--seed", 1)["text"]


def test_a_ship_is_shot_at_as_the_class_that_it_is_given():
    assert listing(UnitList("space").read("sovereignty with class sups", None)) == "sovereignty with class SupS"
    needs = [battle("shot", "siegard", f"k1 with class {it}", "--seed", 1)["value"]["need"] for it in ("ss", "cs")]
    assert needs == [6, 3]
    assert battle("shot", "siegard", "k1 with class huge")["status"] == "invalid"


def test_massive_bombardment_is_told_without_dice():
    assert "needs no roll → 1 hit." in battle("bombard", "hubris", "none")["text"]


def test_an_undefined_keywords_entry_says_so():
    for name in (name for name, keyword in keywords().items() if keyword.handling == "undefined"):
        assert "not in the printed rules" in command_json("rule", "stern", f"keyword-{name}")["hits"][0]["text"]


def test_a_game_without_battles_says_so():
    for words in ([], ["easy", "fleet", "fleet"]):
        status, text = command("battle", "realms", *words)
        assert (status, "Star Realms has no battles" in text) == (2, True)
