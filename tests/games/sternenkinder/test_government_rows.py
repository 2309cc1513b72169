"""Every government, policy, institution and crisis has a rule entry with its figures, and a game that tests it.

A game in tests/scenarios/sternenkinder-governments names what it tests in a line `# rows: ID ID ...`.
"""

import re
import tomllib
from functools import cache
from pathlib import Path

import pytest
from msgspec.structs import replace

from referee import Table
from referee.games.sternenkinder import GAME
from referee.games.sternenkinder.data.tables import CAPACITIES, abilities, governments, policies
from referee.games.sternenkinder.effects import standing
from referee.games.sternenkinder.effects.icons import guesses
from referee.games.sternenkinder.effects.sources import rule_of
from referee.games.sternenkinder.effects.vocabulary import effect
from referee.games.sternenkinder.powers.catalog import PROCEDURES
from referee.language.names import slug
from referee.moves.completion import complete
from referee.rules.questions import rulebook
from support import ROOT, accepted, started, value
from support.scenario import Scenario

ROWS = tomllib.loads(Path(__file__).with_name("government_rows.toml").read_text("utf-8"))
TABLES = (governments(), policies(), abilities())
CARDS = {name: table for table in TABLES for name in table}


@cache
def games_by_row():
    found = {}
    for file in (ROOT / "tests" / "scenarios" / "sternenkinder-governments").glob("*.txt"):
        for game in re.split(r"^(?=game )", file.read_text("utf-8"), flags=re.MULTILINE):
            found |= dict.fromkeys(" ".join(re.findall(r"^# rows: (.*)", game, re.MULTILINE)).split(), game)
    return found


def test_the_list_is_whole():
    assert len(ROWS) == 189
    assert {*map(slug, CARDS)} <= ROWS.keys()
    assert games_by_row().keys() <= ROWS.keys()


@pytest.mark.parametrize("row", ROWS)
def test_a_row_has_an_entry_with_its_figures_and_a_game(row):
    text = rulebook(GAME).by_id[ROWS[row].get("entry", row)].text
    assert {*ROWS[row]["figures"]} <= {*map(int, re.findall(r"\d+", text))}, text
    assert re.search(r"^= ", games_by_row()[row], re.MULTILINE)


@pytest.mark.parametrize("name", [name for name in (*governments(), *policies()) if name != "oligarchy"])
def test_a_cards_entry_gives_the_figures_and_guesses_of_its_effects(name):
    text = rulebook(GAME).by_id[rule_of(name)].text
    effects = [effect(it) for it in CARDS[name][name].effects]
    figures = {abs(number) for it in effects for number in (it.amount, it.most or 0, *(per for per, _ in it.per))}
    assert figures - {0, 1} <= {*map(int, re.findall(r"\d+", text))}, text
    assert "guessed icon" in text or not any(it.guess for it in effects)


@pytest.mark.parametrize("name", [name for name, table in CARDS.items() if table[name].effects])
def test_its_game_fails_without_the_cards_effects(name, monkeypatch, tmp_path):
    game = tmp_path / "game.txt"
    game.write_text(games_by_row()[slug(name)], "utf-8")
    monkeypatch.setitem(CARDS[name], name, replace(CARDS[name][name], effects=()))
    monkeypatch.setattr(standing, "_effects_for", standing._effects_for.__wrapped__)  # which knows the real card
    with pytest.raises(AssertionError):
        Scenario().play(game)


def test_each_special_effect_has_its_code_and_no_code_is_orphaned():
    specials = {
        (name, it.on)
        for name, table in CARDS.items()
        for it in map(effect, table[name].effects)
        if it.kind == "special"
    }
    assert specials == PROCEDURES.specials.keys()
    assert {*PROCEDURES.uses, *PROCEDURES.goals} <= CARDS.keys()


def test_every_guess_can_be_corrected_and_is_kept():
    table = started("sternenkinder", "set 3.1.owner ann")
    for name, icons in guesses().items():
        for old in icons:
            new = ("ground" if old == "space" else "space") if old in CAPACITIES else "research"
            accepted(table, f"icon {name} {old} is {new}")
    for name in governments():
        accepted(table, f"set ann.government {name}", "show ann", "show powers")
    accepted(table, "keep ourbox")
    later = Table.new("sternenkinder", ["Ann", "Bob"], options={"defs": "ourbox"})
    assert later.position.state.icons == table.position.state.icons
    accepted(later, "set 3.1.owner ann", "set ann.policies slave labor")
    assert (value(later, "ann.income.research"), value(later, "ann.income.awe")) == (4, 3)


def test_undo_restores_eyes_favor_and_grants():
    table = started("sternenkinder", "set ann.government kakistocracy", "set ann.factions swan")
    accepted(table, "set ann.policies opulence", "set ann.favor.swan 3", "set phase end")
    accepted(table, "use opulence; end")
    paths = ("ann.eyes.kakistocracy", "ann.favor.swan", "ann.grants")
    assert [value(table, path) for path in paths] == [1, 0, ["tech"]]
    told = accepted(table, "undo").text
    assert [value(table, path) for path in paths] == [0, 3, []]
    assert all(words in told for words in ("eyes on kakistocracy", "swan favor", "grants: remove tech"))


def test_an_arrest_survives_a_reload():
    lines = ("set ann.r1.at 5.13", "set ann.r1.character agent", "set 5.13.guard.bob 1", "set phase politics")
    table = started("sternenkinder", *lines, "ia r1 theft 2 awe", save=Path("game.toml"))
    table = Table.open("game.toml")
    accepted(table, "bob: ia guard arrest ann 0, bob 0")
    assert (value(table, "ann.awe"), value(table, "ann.r1.at")) == (3, "5.1")


def test_what_can_be_used_at_any_time_is_pointed_out_once_a_round():
    table = started("sternenkinder", "set bob.government kleptocracy", "set phase economy")
    told = [accepted(table, "end").text for _ in range(5)]
    assert ["protection" in text for text in told] == [False, False, False, True, False]


def test_a_card_is_pointed_out_only_with_the_favor_for_it():
    lines = ("set ann.government lobbyocracy", "set ann.factions tor", "set ann.policies gate manipulation")
    table = started("sternenkinder", *lines)
    assert "gate manipulation" not in accepted(table, "end").text
    assert "gate manipulation" in accepted(table, "undo", "set ann.favor.tor 1", "end").text


def test_tab_offers_only_the_cards_at_hand():
    table = started("sternenkinder", "set ann.government plutocracy", "set ann.policies investment fund")
    assert [*complete(table.draft(), "use ").words] == ["investment fund"]
    assert not complete(table.draft(), "goal ").words
    accepted(table, "set ann.awe 10")
    assert [*complete(table.draft(), "goal ").words] == ["macro investment"]
