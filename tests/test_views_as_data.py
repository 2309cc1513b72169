"""The example games' cards and maps, as blocks."""

import shutil

import pytest

from referee import Table
from referee.blocks import Card, Cards, HexMap, Link, LinkMap, Owner, Piece, Planet
from support import ROOT, accepted


@pytest.fixture
def example(tmp_path):
    return lambda name: Table.open(shutil.copy(ROOT / "saves" / f"{name}.toml", tmp_path))


def cards(table, line):
    return {(it.title, it.owner): it for it in accepted(table, line).blocks if isinstance(it, Cards)}


def board(table):
    [found] = [it for it in accepted(table, "show map").blocks if isinstance(it, HexMap | LinkMap)]
    return found


def test_the_trade_row_and_the_cards_in_play(example):
    shown = cards(example("star-realms"), "show")
    assert [it.name for it in shown["In play", "Bob"].cards] == ["Blob Wheel", "Trade Pod", "Trade Bot"]
    assert shown["Trade row", None].cards[-1] == Card(
        name="The Hive",
        kind="Blob base",
        cost=5,
        effect="3 Combat. Ally: draw 1 card.",
        figures={"Defense": 5},
        colour="green",
    )


def test_a_hand_is_unknown_and_a_pile_is_counted(example):
    shown = cards(example("star-realms"), "show ann")
    assert (shown["Hand", "Ann"].cards, shown["Hand", "Ann"].unknown) == ([], 5)
    assert [(it.count, it.cost) for it in shown["Discard pile", "Ann"].cards if it.name == "Scout"] == [(3, None)]


def test_a_planet_has_its_track_and_its_ships(example):
    planet = cards(example("tiny-epic-galaxies"), "show")["Row", None].cards[3]
    assert (planet.name, planet.figures) == ("Shouhua", {"diplomacy": 6, "VP": 7})
    assert planet.notes == ["Cy at 3", "Ann at 0"]


def test_a_slipped_card_is_spent(example):
    tableau = cards(example("galactic-tableau"), "show")["Tableau", "Bob"].cards
    assert [(it.name, it.cost, it.figures["Sells"]) for it in tableau if it.spent] == [("Construction Sponsor", 3, 6)]


def test_the_senates_systems_and_links(example):
    stars = board(example("galactic-senate"))
    lyra = next(it for it in stars.systems if it.name == "Lyra")
    assert lyra.planets == [Planet("Eden", "Ann", "gaia, pop 1")]
    assert [(it.name, it.owner, it.kind) for it in lyra.ships] == [("scout1", "Ann", "scout")]
    assert len(stars.links) == 8 and Link(("Sol", "Vega"), 2) in stars.links


def test_the_galaxy_has_colonies_routes_and_pieces(example):
    hexes = {it.name: it for it in board(example("sternenkinder")).hexes}
    assert (hexes["2.5"].owner, hexes["2.5"].level, hexes["2.5"].pieces) == ("Cy", 1, [Piece("f1", "Cy", "fleet")])
    assert [name for name, it in hexes.items() if it.route] == ["3.1"]
    assert [(name, it.terrain) for name, it in hexes.items() if it.dangerous] == [("2.6", "storm")]
    assert (hexes["1.1"].q, hexes["1.1"].r, hexes["4.12"].terrain) == (0, 0, "")


def test_the_battle_map_has_facing_damage_and_objectives(example):
    battle = board(example("sternenkinder-battles"))
    hexes = {it.name: it for it in battle.hexes}
    assert battle.owners == [Owner("Ann", "blue"), Owner("Bob", "red")]
    assert hexes["d6"].pieces == [Piece("blue1", "Bob", "aragust", "s", damage=2, endures=4)]
    assert (hexes["f4"].objective, hexes["f4"].owner, hexes["b4"].terrain) == ("fuel-depot", "Bob", "mine")


@pytest.mark.parametrize("name", [path.stem for path in sorted((ROOT / "saves").glob("*.toml"))])
def test_a_line_can_name_each_card_and_place(example, name):
    table = example(name)
    names = [card.name for block in cards(table, "show").values() for card in block.cards]
    if not names:
        shown = board(table)
        if isinstance(shown, LinkMap):
            names = [it.name for system in shown.systems for it in (system, *system.planets, *system.ships)]
        else:
            names = [it.name for spot in shown.hexes for it in (spot.pieces if shown.tactical else [spot])]
    assert names and all(it in accepted(table, f"show {it}").text for it in names)
