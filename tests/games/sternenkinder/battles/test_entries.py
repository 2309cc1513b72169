"""The rule entries made from units and weapons."""

from referee.components import read_data
from referee.games.sternenkinder.battles.wording import component_entries, unit_entry_id
from referee.games.sternenkinder.bookkeeping.income import paid_in
from referee.games.sternenkinder.data.units import GAME_ID, units
from referee.games.sternenkinder.economy.forces import for_sale

TEXTS = {entry.id: entry.text for entry in component_entries()}


def test_a_price_is_in_the_resource_that_buying_takes():
    for unit in filter(for_sale, units().values()):
        assert f"costs {unit.cost} {paid_in(unit)}" in TEXTS[unit_entry_id(unit)].lower()


def test_hired_and_special_ships_are_not_priced_in_awe():
    assert "Costs 8 culture" in TEXTS["efrelionids-unit"]
    assert "Costs 10 culture" in TEXTS["kosme-unit"]
    assert "Costs 8 food" in TEXTS["flut-battlesuits-unit"]


def test_every_written_text_opens_the_entry_of_its_unit():
    for key, text in read_data(GAME_ID, "unit-texts", dict[str, str]).items():
        assert TEXTS[unit_entry_id(units()[key])].startswith(text)


def test_a_weapon_that_scales_gives_its_roll_against_each_class_that_it_hurts():
    assert "It hits on 6+ against a small combat ship, 5+ against a support ship" in TEXTS["torpedo"]
    assert "It hits on 6+ against a support ship, 5+ against a main combat ship" in TEXTS["kinetic-artillery"]


def test_keywords_are_spelt_out():
    assert "against close quarters 1d6, hits on 4+, 1 projectile damage; point defense" in TEXTS["kinetic-gun"]


def test_a_design_explains_its_rare_keywords():
    assert "neither move nor turn" in TEXTS["apex"]
