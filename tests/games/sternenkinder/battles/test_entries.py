"""The rule entries made from units and weapons."""

from referee.games.sternenkinder.battles.wording import component_entries, unit_entry_id
from referee.games.sternenkinder.economy.income import paid_in
from referee.games.sternenkinder.units import units

TEXTS = {entry.id: entry.text for entry in component_entries()}


def test_a_price_is_in_the_resource_that_buying_takes():
    for unit in units().values():
        if unit.cost is not None:
            assert f"costs {unit.cost} {paid_in(unit)}" in TEXTS[unit_entry_id(unit)].lower()


def test_keywords_are_spelt_out():
    assert "against close quarters 1d6, hits on 4+, 1 projectile damage; point defense" in TEXTS["kinetic-gun"]


def test_a_design_explains_its_rare_keywords():
    assert "neither move nor turn" in TEXTS["apex"]
