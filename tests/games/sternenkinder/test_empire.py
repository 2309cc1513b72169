import re

import pytest

from referee.games.sternenkinder.data.tables import RESOURCES, governments, layouts, policies
from referee.games.sternenkinder.effects.vocabulary import effect
from referee.render.text import layout
from referee.rules.questions import rulebook
from support import accepted, started, turned_down, value

SIX = ("Ann", "Bob", "Cy", "Dee", "Eve", "Fay")
SUMS = [f"{kind}.{resource}" for kind in ("income", "upkeep", "net") for resource in RESOURCES]
SUMS += ["vp", "size", "votes", "ground", "space", "actions.free"]
EMPIRE = (
    "set 3.1.owner ann; set 3.1.level 4; set 4.1.route yes; set ann.enemies bob; set ann.war.bob.eyes 5",
    "set 3.1.buildings center, food 1, awe 2, research 1, culture 3, capacity 1; set 5.1.guard.ann 2",
    "set ann.units 3 corvette, starbase; set ann.counselors old friend final; set 5.13.embassy ann",
)


def test_every_printed_effect_is_spelt_as_define_would_store_it():
    for card in (*governments().values(), *policies().values()):
        assert [effect(text).text for text in card.effects] == [text.replace("?", "") for text in card.effects]


def test_every_line_of_every_sum_names_an_entry():
    table = started("sternenkinder", *EMPIRE, f"set ann.policies {', '.join(policies())}")
    cited = set()
    for government in governments():
        accepted(table, f"set ann.government {government}")
        for path in SUMS:
            reply = accepted(table, f"why ann.{path}")
            assert sum(term.amount for term in reply.working) == reply.value
            cited |= {term.rule for term in reply.working}
    assert (
        {"war-codex", "federation-government", "war-weariness"} <= cited <= rulebook(table.position.game).by_id.keys()
    )


def test_the_forecast_and_calc_income_are_what_income_then_pays():
    table = started("sternenkinder", *EMPIRE, "set ann.government autocracy; set ann.policies war codex")
    accepted(table, "set ann.culture 30; set ann.food 30; set phase politics")
    net = accepted(table, "calc income").value["net"]
    after = {resource: value(table, f"ann.{resource}") + net[resource] for resource in RESOURCES}
    rows = accepted(table, "show ann").blocks[1].rows
    accepted(table, "end")
    assert [row[-1] for row in rows] == [value(table, f"ann.{resource}") for resource in RESOURCES] == [*after.values()]


def test_each_ring_of_each_layout_is_exactly_filled():
    for printed in layouts().values():
        for number, pile in enumerate(printed.rings, 2):
            homes = sum(home.startswith(f"{number}.") for home in printed.homes)
            assert sum(pile.values()) + homes == 6 * (number - 1)


def test_the_largest_map_shows_every_label_within_80_columns():
    table = started("sternenkinder", *(f"set 6.{it}.kind planet; set 6.{it}.route yes" for it in (1, 16)), players=SIX)
    lines = [line.text for line in layout(accepted(table, "show map").blocks)]
    assert max(map(len, lines)) <= 80
    words = re.findall(r"\d\.\d+", "\n".join(lines))
    assert set(table.position.state.tiles) <= set(words)


def test_prices_and_definitions_are_kept_for_another_game():
    started("sternenkinder", "define lasers = income 1 awe per planet", "tech lasers 2", "keep ours")
    table = started("sternenkinder", "tech lasers", options={"defs": "ours"})
    assert (value(table, "ann.research"), value(table, "ann.income.awe")) == (1, 4)


@pytest.mark.parametrize(("typed", "meant"), [("laser", "lasers ii"), ("lasers", "lasers"), ("basic", "basic drives")])
def test_a_prefix_means_a_known_name_unless_it_could_be_a_name_itself(typed, meant):
    table = started("sternenkinder", "define lasers ii = vp 1", f"tech {typed} 1")
    assert value(table, "ann.techs") == [meant]


def test_a_debt_with_nothing_left_to_sell_is_written_off():
    table = started("sternenkinder", "define tribute = upkeep 99 food; card tribute; set phase politics; end")
    accepted(table, "cover food with awe; cover food with research; cover food with culture")
    turned_down(table, "end", "refused")
    accepted(table, "sell r1")
    assert value(table, "ann.food") == 0
