import random

import pytest

from referee import Table
from referee.engine.position import Position
from referee.errors import BadFile
from referee.games.tiny_epic_galaxies import GAME
from referee.games.tiny_epic_galaxies.components import retail_planets
from referee.games.tiny_epic_galaxies.vocabulary import STEPS
from referee.render.text import layout
from referee.rules.questions import rulebook
from support import ROOT, accepted, started, value

# A table at which every planet's action can be done, and most ask something.
BUSY = (
    "define A energy diplomacy 5 1 gain 1 energy; define B culture economy 5 1 gain 1 culture",
    "define C energy diplomacy 2 1 gain 1 culture; define D energy economy 4 1 gain 1 energy",
    "define E energy economy 4 1 gain 1 energy; define F energy economy 4 1 gain 1 energy",
    "define G energy economy 4 1 gain 1 energy; choose A, B, C, D, E",
    "set ann.level 3; set bob.level 4; set cy.level 4; set bob.colonies F; set cy.colonies G",
    "set ann.orbits A at 2, B at 4; set bob.orbits A at 1, B at 2; set cy.orbits A at 4, B at 1",
    "set ann.energy 5; set ann.culture 5; set pool move, move, energy, colony, culture; energy",
)
CORRECTIONS = (
    *("set ann.orbits none", "set bob.orbits none", "set row A", "set row none", "set pool none", "set turn bob"),
    *("set ann.energy 0", "set ann.culture 0", "set ann.level 6", "set bob.colonies none", "set ann.colonies none"),
    "define B energy diplomacy 1 1 tax",
)


def busy_table(planet):
    return started(GAME.id, *BUSY, f"set ann.colonies {planet}", players=("Ann", "Bob", "Cy"))


def answer_all(table, chance):
    while table.position.question:
        accepted(table, chance.choice(list(table.position.answers())))


def test_the_deck_has_forty_planets_whose_points_follow_their_length():
    assert len(retail_planets()) == 40
    assert {(it.length, it.vp) for it in retail_planets().values()} == {(2, 1), (3, 2), (4, 3), (5, 5), (6, 7)}


def test_every_step_is_documented():
    page, entry = (ROOT / "docs/games/tiny-epic-galaxies.md").read_text("utf-8"), rulebook(GAME).by_id["define"]
    for word in STEPS.values():
        assert f"`{word.usage}" in page and word.name in entry.text


@pytest.mark.parametrize("planet", retail_planets())
def test_each_planet_does_something_and_leaves_the_die_to_follow(planet):
    table = busy_table(planet)
    before = GAME.figures(table.position.state)
    reply = accepted(table, f"colony {planet}")
    assert "lapses" not in reply.text
    asked = bool(table.position.question)
    answer_all(table, random.Random(planet))
    changed = {label for label, now in GAME.figures(table.position.state).items() if now != before[label]}
    assert asked or changed - {"Dice", "To follow"}
    assert table.position.state.turn.leads[0].face == "colony"


@pytest.mark.parametrize("planet", retail_planets())
def test_no_correction_in_the_middle_of_an_action_leaves_the_game_stuck(planet):
    table, chance = busy_table(planet), random.Random(planet)
    accepted(table, f"colony {planet}")
    for _ in range(2):
        if not table.position.question:
            break
        lines = len(table.log)
        for correction in CORRECTIONS:
            accepted(table, correction)
            answer_all(table, chance)
            saved = table.position.saved()
            assert Position.load(GAME, 1, saved).saved() == saved
            accepted(table, "end", f"undo {len(table.log) + 1 - lines}")
        accepted(table, list(table.position.answers())[-1])


@pytest.mark.parametrize("thing", ["", "ann", "row", "levels", "colonies", "Pembertonia-Major"])
def test_views_fit_eighty_columns(thing):
    row = "choose Pembertonia-Major, Andellouxian-6, Zavodnick, Sargus-36, Gort, Maia"
    ships = [f"set {name}.orbits Gort at 5; set {name}.landed Gort" for name in ("Ann", "Bob", "Cy", "Dee")]
    table = started(GAME.id, row, *ships, "set ann.colonies Walsfeo, Nibiru", players=("Ann", "Bob", "Cy", "Dee"))
    assert max(len(line.text) for line in layout(accepted(table, f"show {thing}").blocks, 80)) <= 80


@pytest.mark.parametrize(
    ("old", "new", "key"),
    [
        ("Maia = 0", "Maia = 5", "orbits"),
        ("Maia = 0", "Zalax = 0", "orbits"),
        ("level = 1", "level = 7", "level"),
        ("landed = []", 'landed = ["Gort", "Jakks"]', "level"),
        ("colonies = []", 'colonies = ["Gort"]', "row"),
        ('"unknown"', '"six"', "turn.pool"),
        ('face = "move"', 'face = "fly"', "turn.leads"),
        ('action = "gain 1 energy"', 'action = "gain energy"', "action"),
        ('track = "economy"', 'track = "war"', "track"),
    ],
)
def test_an_unusable_edit_of_the_save_is_named(tmp_path, old, new, key):
    save = tmp_path / "game.toml"
    lines = "define Dust energy economy 2 1 gain 1 energy", "choose jakks, maia, gort, helios", "orbit maia"
    assert value(started(GAME.id, *lines, save=save), "ann.home") == 1
    head, mark, state = save.read_text().partition("[state]")
    assert old in state
    save.write_text(head + mark + state.replace(old, new, 1))
    with pytest.raises(BadFile, match=key):
        Table.open(save)
