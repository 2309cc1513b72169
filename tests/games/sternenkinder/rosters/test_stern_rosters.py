import pytest

from referee import Table
from referee.errors import BadFile
from referee.moves.completion import complete
from support import accepted, started, turned_down, value

OPEN_SPACE = "set 4.1.kind deep space; set 3.1.kind deep space; set 2.1.kind deep space"
FLEETS = "set ann.units 2 k1, cruiser, starbase, 2 tank; set bob.units 2 k1; fleet f1 5.1; fleet f2 5.1"
WAR = "set ann.enemies bob; set bob.f1.at 4.1; set bob.f1.roster k1; set ann.f1.at 4.1; set phase battle"


def game(*lines, **settings):
    options = {"rosters": True, "turns": "free"}
    return started("sternenkinder", OPEN_SPACE, FLEETS, *lines, options=options, **settings)


def test_they_are_off_unless_asked_for():
    table = started("sternenkinder", FLEETS)
    assert turned_down(table, "roster f1 k1", "refused").rule == "rosters"
    accepted(table, "set rosters yes", "roster f1 k1")


def test_the_slowest_ship_sets_the_speed_and_a_route_adds_one():
    table = game("roster f1 k1, cruiser speed 2", "roster f2 starbase", "end")
    assert turned_down(table, "move f1 4.1, 3.1", "refused").rule == "fleet-speed"
    accepted(table, "set 4.1.route yes")
    turned_down(table, "move f2 4.1", "refused")
    turned_down(table, "move f1 4.1, 3.1, 2.1", "refused")
    accepted(table, "move f1 4.1, 3.1")
    accepted(game("roster f1 cruiser speed 2", "end"), "move f1 4.1, 3.1")


def test_units_change_fleets_only_where_they_are():
    table = game("roster f1", "2 k1", "end", "move f1 4.1")
    turned_down(table, "roster f2 k1", "refused")
    turned_down(table, "roster f1 2 k1, cruiser", "refused")
    turned_down(table, "roster f1 k1", "refused")
    accepted(table, "fleet f3 4.1", "roster f3 k1")
    assert value(table, "ann.f1.roster") == ["k1"]
    accepted(table, "roster f3 2 k1")
    assert "f1" not in value(table, "ann.pieces")


def test_control_is_settled_without_figures():
    table = game("roster f1 k1", WAR)
    assert "Nobody controls" in accepted(table, "control 4.1").text
    assert turned_down(table, "blockade 4.1", "refused").rule == "control"
    accepted(table, "set ann.f1.roster 2 k1")
    assert "against" not in accepted(table, "blockade 4.1").text
    assert value(table, "4.1.blockade") == "Ann"
    assert "f2" in turned_down(table, "control 5.1", "refused").text


def test_a_fast_battle_is_filled_in_and_its_losses_are_struck():
    table = game("roster f1 2 k1, cruiser with torpedo, tank", WAR, "engage bob fast")
    battle = table.position.state.battle
    assert [str(unit.design) for unit in battle.units] == ["cruiser with torpedo", "k1", "k1", "k1"]
    turned_down(table, "bob: place k1", "refused")
    accepted(table, "end", "set red2.status destroyed", "set blue1.status destroyed")
    assert value(table, "ann.f1.roster") == ["cruiser with torpedo", "k1", "tank"]
    assert (value(table, "bob.pieces"), value(table, "bob.units")) == (["r1"], ["k1"])


def test_on_the_map_a_ship_is_secret_until_placed_and_comes_with_its_items():
    table = game("roster f1 cruiser with torpedo", WAR)
    assert "torpedo" not in accepted(table, "engage bob").text + accepted(table, "show").text
    assert table.send("check place k1 at b1").text == table.send("check place cruiser at b1").text
    turned_down(table, "place k1 at b1", "refused")
    accepted(table, "place cruiser at b1")
    assert table.position.state.battle.units[0].fitted == "torpedo"


def test_an_invasion_brings_the_troops_aboard():
    table = game("roster f1 k1, tank", WAR, "set ann.f1.at 5.13", "engage bob ground")
    assert [unit.type for unit in table.position.state.battle.units] == ["tank"]


def test_a_loss_comes_from_the_reserve_or_the_fleet_that_is_named():
    table = game("roster f1 k1, cruiser", "roster f2 k1, tank", "lose tank")
    assert value(table, "ann.f2.roster") == ["k1", "tank"]
    accepted(table, "lose k1 from f2")
    assert accepted(table, "lose cruiser").status == "asks"
    assert accepted(table, "moves").value[:2] == ["choose f1", "choose f2"]
    turned_down(table, "f2", "refused")
    accepted(table, "f1")
    assert (value(table, "ann.f1.roster"), value(table, "ann.f2.roster")) == (["k1"], ["tank"])


LOOKS = (
    *("show", "show ann", "show map", "show 4.1", "log", "moves", "help", "why", "why ann.f1.roster", "peek bob"),
    *("why ann.f1.speed", "check move f1 3.1", "check move f1 3.1, 2.1", "check blockade 4.1", "check control 4.1"),
    *("check engage bob fast", "check lose k1 from f1", "check roster f2 cruiser", "check set ann.f2.roster 2 k1"),
)


@pytest.mark.parametrize("phase", ["movement", "battle"])
def test_nothing_public_depends_on_a_roster(phase):
    seen = []
    for ships in ("2 k1", "cruiser with torpedo speed 3", "starbase"):
        table = game(f"roster f1 {ships}", WAR, f"set phase {phase}")
        completions = [complete(table.draft().fork(), line).words for line in ("move f1 ", "roster f1 ", "lose ")]
        seen.append([table.status(), completions, *(table.send(line).text for line in (*LOOKS, "undo 3", "redo"))])
        assert ships.split()[-1] in accepted(table, "peek ann").text
    assert seen[0] == seen[1] == seen[2]


def test_a_turned_down_roster_is_not_quoted():
    for line, status in (("roster f1 cruiserr", "invalid"), ("roster f1 2 cruiser", "refused")):
        reply = turned_down(game(), line, status)
        assert reply.secret and "cruiser" not in reply.text.replace("cruiser with torpedo", "")


def test_an_edited_roster_is_checked(tmp_path):
    path = game("roster f1 cruiser with torpedo", save=tmp_path / "game.toml").path
    assert value(Table.open(path), "ann.f1.roster") == ["cruiser with torpedo"]
    path.write_text(path.read_text().replace("with torpedo", "with cheese"))
    with pytest.raises(BadFile, match=r"pieces\.f1\.roster"):
        Table.open(path)


def test_a_line_is_secret_only_if_it_names_ships():
    table = game()
    assert not accepted(table, "roster f1").secret
    assert accepted(table, "k1").secret and accepted(table, "roster f2 cruiser").secret
    assert table.send("roster cruiser").secret
    assert "k1" not in "".join(table.log[-3:]) and "cruiser" not in "".join(table.log[-3:])


def test_an_asked_move_is_checked_too():
    assert turned_down(game("roster f1 starbase", "end", "move f1"), "1", "refused").rule == "fleet-speed"


def test_only_ships_that_are_there_bombard():
    table = game("roster f1 k1", WAR, "set ann.f1.at 5.13")
    assert turned_down(table, "bombard 5.13 cruiser", "refused").rule == "rosters"
    assert turned_down(table, "bombard 5.13 2 k1", "refused").rule == "rosters"
    assert table.send("bombard 5.13 k1").rule != "rosters"


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_rosters_stay_true_through_a_fought_battle(seed):
    table = game("roster f1 k1, cruiser", "roster f2 k1", WAR, "set ann.f2.at 4.1", seed=seed)
    accepted(table, "set bob.f1.roster 2 k1", "engage bob fast", "end")
    while table.position.state.engagement:
        moves = accepted(table, "moves").value
        accepted(table, next((it for it in moves if it.startswith(("auto", "roll", "choose"))), moves[0]))
    for name, elsewhere in (("ann", ["starbase", "tank", "tank"]), ("bob", [])):
        aboard = [unit for piece in ("f1", "f2") for unit in value(table, f"{name}.{piece}.roster")]
        assert sorted(aboard + elsewhere) == sorted(value(table, f"{name}.units"))
    assert len(value(table, "ann.units") + value(table, "bob.units")) < 8


def test_they_settle_the_galactic_center():
    table = game("roster f1 2 k1", WAR, "set ann.f1.at 1.1; set bob.f1.at 1.1", "end", "end")
    assert table.position.state.center_cube == "Ann"


def test_losses_of_a_fleet_that_was_moved_in_mid_battle_leave_its_roster():
    forces = ("set ann.units 2 k1", "set bob.units k1", "set ann.f1.at 3.3", "set bob.f1.at 3.3", "set ann.enemies bob")
    rosters = ("set rosters yes", "set ann.f1.roster 2 k1", "set bob.f1.roster k1", "set phase battle")
    table = started("sternenkinder", *forces, *rosters, "engage bob fast", "end", "set ann.f1.at 1.1")
    accepted(table, "set red1.hull 0", "bob: surrender")
    assert value(table, "ann.f1.roster") == ["k1"]


def test_a_neutral_fleet_moves_without_a_roster_and_is_never_counted_as_nothing():
    mine = ("set rosters yes", "set ann.units 2 k1", "set ann.f1.at 3.3", "set ann.f1.roster k1", "set 3.3.kind nebula")
    table = started("sternenkinder", *mine, "set neutral.f1.at 3.4", "set phase movement", "neutral: move f1 3.3")
    assert "neutral fleet" in turned_down(table, "blockade 3.3", "refused").text
    accepted(table, "blockade 3.3 ann 2, neutral 1")
    assert value(table, "3.3.blockade") == "Ann"
