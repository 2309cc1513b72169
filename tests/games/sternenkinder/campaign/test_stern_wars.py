import pytest

from referee import Table
from referee.errors import BadFile
from support import accepted, started, value

NEUTRALS = "set ann.units 2 k1; set ann.f1.at 3.1; set 3.1.kind nebula; neutral: fleet f1 3.1 with pirate corvette"


def test_a_full_battle_map_fits_the_screen_and_names_each_ship():
    table = started("sternenkinder", "objective radar d4", "objective envoy a2", options={"skirmish": "yes"})
    for column, ship in zip("abcdefg", ("k1", "kynzai", "aegis", "apex", "t2", "pilum", "siegard"), strict=True):
        accepted(table, f"place {ship} at {column}1", f"place {ship} at {column}7")
    lines = accepted(table, "end", "set red4.hull 1", "show").text.splitlines()
    assert len(lines) <= 22 and max(map(len, lines)) <= 80
    assert all(label in "".join(lines) for label in ("red4 n", "d1 apex", "blue2 s", "b7 kynzai", "red4 4/4/1"))
    assert "siegard" in accepted(table, "show units").text


@pytest.mark.parametrize("lines", [[], ["ann: engage neutral"]])
def test_nonsense_from_the_neutrals_is_turned_down(lines):
    table = started("sternenkinder", NEUTRALS, *lines)
    for line in ("neutral: foo bar 3", "neutral: buy the big thing", "neutral: place tank at g1"):
        assert not table.send(line).accepted


def test_only_the_pilots_seat_plays_the_neutrals():
    table = started("sternenkinder", NEUTRALS, "ann: engage neutral", "ann: place k1 at d1")
    assert table.sit("Ann").send("neutral: place pirate corvette at d7").status == "refused"
    accepted(table.sit("Bob"), "place pirate corvette at d7")


def test_a_battle_with_neutrals_is_saved_and_checked(tmp_path):
    path = started("sternenkinder", NEUTRALS, "ann: engage neutral fast", save=tmp_path / "game.toml").path
    assert value(Table.open(path), "battle.defender.pilot") == "Bob"
    path.write_text(path.read_text().replace('pilot = "Bob"', 'pilot = "Zed"'))
    with pytest.raises(BadFile, match="pilot"):
        Table.open(path)


def with_two_fleets(*lines):
    scene = "set ann.units k1, apex; set ann.f1.at 5.1; set ann.f2.at 5.1"
    table = Table.new("sternenkinder", ["Ann", "Bob", "Cy"], options={"rosters": True})
    accepted(table, scene, *lines)
    return table


def test_a_player_may_leave_while_asked_for_a_roster():
    assert accepted(with_two_fleets("roster f1"), "ann: concede").status == "ok"


def test_a_lost_ship_is_struck_from_its_fleet_though_its_owner_has_left():
    table = with_two_fleets("set ann.f1.roster k1; set ann.f2.roster apex", "ann: lose apex", "ann: concede")
    assert (value(table, "ann.f1.at"), value(table, "ann.f2.at")) == ("5.1", None)
