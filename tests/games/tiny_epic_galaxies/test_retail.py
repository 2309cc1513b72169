"""Each mission's points, the missions' secrecy, and a solo game from its own seat."""

import pytest

from referee import Table
from referee.games.tiny_epic_galaxies.missions import missions
from referee.games.tiny_epic_galaxies.options import MAT
from referee.games.tiny_epic_galaxies.rogue_actions import action_text, mats
from support import accepted, started, turned_down, value

GAME = "tiny-epic-galaxies"
SOLO = {"edition": "retail", "rogue-mat": "hades", "rogue-dice": "2 3", "rogue-vp": "0 1"}
POINTS = {  # for Ann, Bob and Cy
    "Charger": (3, 0, 0),
    "Seeker": (2, 2, 0),
    "Conqueror": (2, 2, 0),
    "Hermit": (0, 0, 3),
    "Noble": (0, 3, 0),
    "Trader": (3, 0, 0),
    "Equalizer": (3, 0, 3),
    "Elder": (2, 0, 0),
    "Hoarder": (2, 0, 0),
    "Industrialist": (0, 2, 0),
    "Explorer": (2, 0, 0),
    "Orbiter": (0, 0, 2),
}


def three_galaxies():
    planets = {"D1": "diplomacy 2 20", "E1": "economy 2 1", "D2": "diplomacy 2 1", "D3": "diplomacy 2 1"}
    return started(
        GAME,
        *(f"define {name} energy {figures} gain 1 energy" for name, figures in planets.items()),
        "choose maia, jakks, mared, birkomius, helios",
        "set ann.colonies d1, e1; set ann.energy 3; set ann.culture 3; set ann.landed maia, jakks",
        "set bob.colonies d2, d3; set bob.culture 3; set bob.level 6; set bob.orbits maia",
        players=("Ann", "Bob", "Cy"),
        options={"edition": "retail"},
    )


def test_each_mission_gives_its_points():
    table = three_galaxies()

    def points(name, mission):
        accepted(table, f"set {name}.mission {mission}")
        return value(table, f"{name}.mission-vp")

    assert {it: tuple(points(name, it) for name in table.players) for it in missions()} == POINTS


def test_a_mission_is_its_seats_secret_until_the_end():
    table = three_galaxies()
    ann, bob, cy = map(table.sit, table.players)
    accepted(ann, "set ann.mission hoarder")
    accepted(bob, "set bob.mission seeker")
    accepted(cy, "set cy.mission hermit")
    assert "Hoarder" in ann.view().text
    for line in ("get ann.mission", "get ann.mission-vp", "set ann.mission elder", "why ann.mission"):
        assert bob.send(line).status == "refused"
    accepted(table, "set turn cy")
    seen = [bob.view(), *(accepted(bob, line) for line in ("log", "show ann", "why ann.vp", "calc score player=ann"))]
    seen += [accepted(cy, "check end"), accepted(table, "check finish"), accepted(table, "undo 4", "redo 4")]
    assert "hoarder" not in "".join([table.report(), *(reply.text for reply in seen)]).lower()
    assert "Ann: Hoarder" in accepted(cy, "end").text


def test_missions_are_shown_from_the_seats_in_any_order():
    table = three_galaxies()
    accepted(table, "set turn cy", "end")
    for name, mission in (("Cy", "hermit"), ("Ann", "charger"), ("Bob", "seeker")):
        accepted(table.sit(name), f"choose {mission}")
    assert [value(table, f"{name}.vp") for name in table.players] == [24, 12, 3]


def test_a_recount_asks_for_no_mission():
    assert "[1/6]" in accepted(started(GAME, "choose maia, jakks, mared, birkomius"), "recount ann").text


def test_every_mat_has_five_readable_actions():
    assert tuple(mats()) == MAT.names
    assert [len(list(map(action_text, mat.actions))) for mat in mats().values()] == [5] * 5


def test_the_solo_seat_plays_the_rogue_across_a_restart_and_keeps_the_mat():
    table = started(GAME, "choose maia, jakks, mared, birkomius", players=["Ann"], options=SOLO, save="solo.toml")
    accepted(table.sit("Ann"), "end", "dice move")
    table = Table.open("solo.toml")
    turned_down(table, "rogue: dice move", "refused")
    accepted(table.sit("Ann"), "follow orbit jakks", "roll", "end")
    assert "Maia at 0" in value(table, "rogue.orbits") or "Maia at 1" in value(table, "rogue.orbits")
    accepted(table, "keep mine")
    again = started(GAME, "choose maia, jakks, mared, birkomius", players=["Ann"], options={"defs": "mine"})
    assert (value(again, "rogue.dice"), again.position.question.rule) == (2, "rolling")


@pytest.mark.parametrize("line", ["concede", "ann: concede"])
def test_conceding_in_the_rogues_turn_loses(line):
    table = started(GAME, "choose maia, jakks, mared, birkomius", "end", line, players=["Ann"], options=SOLO)
    assert value(table, "winners") == ["Rogue"]


def test_a_discarded_planet_is_not_counted_in_the_deck_and_is_doubted_if_drawn():
    table = started(GAME, "define Swap energy economy 2 1 replace", "choose swap, jakks, mared, birkomius")
    accepted(table, "land swap", "choose mared", "choose gort", "orbit jakks; diplomacy; diplomacy")
    assert "still has 36 planets" in accepted(table, "no").text
    assert "Mared was discarded" in accepted(table, "undo", "choose mared").text
