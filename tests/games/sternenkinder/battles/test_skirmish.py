"""Random battles at the table, corrections in the middle of them, and edited saves."""

import pytest

from referee import BadFile, Table
from referee.games.sternenkinder.battles import board, part
from referee.games.sternenkinder.battles.blueprints import suits
from referee.games.sternenkinder.data.units import units
from support import accepted, command_json, started, value
from support.random_play import RandomPlay

CORRECTIONS = ("hull 0", "hull 2", "status withdrawn", "status active", "status doomed", "at c3", "hologram yes")


class Battles(RandomPlay):
    game = "sternenkinder"
    most_lines = 600
    correcting = 0.02
    usual_weight = 3
    weights = {"fire": 30, "roll": 10, "choose": 10, "move": 8, "capture": 8, "recon": 30, "repair": 30, "scout": 8}
    weights |= {"withdraw": 0.05, "auto": 0.05, "surrender": 0.002, "define": 0.05, "place": 0.1, "dice": 1}

    @classmethod
    def prepared(cls, seed, players, options):
        kind = ("yes", "yes", "fast", "ground", "easy")[seed % 5]
        options = {name: options[name] for name in ("stern-arc", "evasion", "pd-reuse", "assign") if name in options}
        return cls(seed, skirmish=kind, **{"battle-map": "5x5"}, **options).deploy()

    def deploy(self, *first):
        """Three armed units a side. Those named lead each side's line."""
        battle = self.table.position.state.battle
        armed = [it.id for it in units().values() if suits(it, battle.arena) and it.weapons]
        if battle.mode == "space":
            tiles = self.random.choice(["tile black hole c3", "tile planet c3"]), "tile mine a3", "tile asteroid b3, d3"
            accepted(self.table, *tiles, "objective radar e3", "objective envoy c1", "objective signal c5")
            accepted(self.table, "set objective.signal.owner attacker")  # for the ship on it to capture
        for player, hexes in (("ann", ("b2", "c1", "d2")), ("bob", ("b4", "c5", "d4"))):
            for at, unit in zip(hexes, [*first, *self.random.choices(armed, k=3)], strict=False):
                accepted(self.table, f"{player}: place {unit}" + (f" at {at}" if battle.mode == "space" else ""))
        return self

    def get(self, path):
        """The end of the battle stands in for the end of the game."""
        return super().get("battle.winner" if path == "winners" else path)

    def steering(self):
        """Now and then a correction."""
        if self.random.random() >= self.correcting:
            return None
        unit = self.random.choice(self.table.position.state.battle.units)
        line = f"set {unit.id}.{self.random.choice(CORRECTIONS)}"
        return line if self.table.send(f"check {line}").accepted else None

    def assert_conserved(self):
        battle = self.table.position.state.battle
        assert len({unit.id for unit in battle.units}) == len(battle.units)
        assert all(bool(unit.hull) == (unit.status in ("active", "withdrawn")) for unit in battle.units)
        if battle.mode == "space":
            assert all(board.on_map(battle.rules, unit.at) for unit in battle.units)
        if battle.stage == "combat" and battle.mode != "easy" and not self.table.position.question:
            assert battle.current.present
        assert accepted(self.table, "show").text


SKIRMISHES = [
    (1, "yes", ["corvette with scout and hologram"]),
    (2, "yes", ["cruiser with stabilizers"]),
    (3, "yes", []),
    (4, "fast", []),
    (5, "fast", []),
    (6, "ground", ["air force", "tank with repair and armor 3"]),
    (7, "easy", []),
]


def test_random_skirmishes_end_and_between_them_reach_every_verb():
    reached = set()
    for seed, kind, first in SKIRMISHES:
        game = Battles(seed, skirmish=kind, **{"battle-map": "5x5"}).deploy(*first)
        assert value(game.play(scrutiny=0.1), "battle.stage") == "over"
        reached |= game.reached
    game = Battles(8, skirmish="ground").deploy("tank")
    game.usual_weight = game.correcting = 0
    for verb in ("end", "withdraw", "auto", "engage", "place", "surrender"):  # the quick ways out, and a rematch
        game.weights = {verb: 1}
        game.play_a_line(scrutiny=1)
    reached |= game.reached
    game = Battles(8, skirmish="ground").deploy("tank", "heavy infantry")
    accepted(game.table, "end", "set red1.armor 0", "set battle.unit red2")
    game.usual_weight, game.correcting, game.weights = 0, 0, {"repair": 1}
    game.play_a_line(scrutiny=1)
    reached |= game.reached
    game = Battles(9, skirmish="yes", **{"battle-map": "5x5"}).deploy()
    accepted(game.table, "end", "set objective.radar.owner attacker")
    game.usual_weight, game.correcting, game.weights = 0, 0, {"apply": 1}
    game.play_a_line(scrutiny=1)
    assert set(part.WORDS) - reached - game.reached == set()


@pytest.mark.parametrize(
    ("mode", "attackers", "defenders"),
    [
        ("fast", "siegard, pilum, 2 k1", "aegis, harbinger"),
        ("ground", "2 tank, artillery, air force", "fortress, 3 militia, antiorbital gun"),
        ("easy", "3 fleet with projectile 1", "2 pirates"),
    ],
)
def test_the_table_and_the_command_fight_alike(mode, attackers, defenders):
    lines = f"ann: place {attackers}", f"bob: place {defenders}", "end", "auto"
    table = started("stern", *lines, options={"skirmish": mode})
    fought = command_json("battle", "stern", mode, attackers, defenders, "--seed", 1)["value"]
    paths = "battle.winner", "battle.round", "battle.attacker.units", "battle.defender.units"
    assert [value(table, path) for path in paths] == [
        fought[it] for it in ("winner", "rounds", "attackers", "defenders")
    ]


def test_each_side_counts_the_damage_that_it_lands_and_not_the_excess():
    lines = "ann: place fleet with rockets 4", "bob: place fleet with protection 1", "end", "fire; dice 5 5"
    battle = started("stern", *lines, options={"skirmish": "easy"}).position.state.battle
    assert (battle.attacker.dealt, battle.defender.dealt) == (2, 1)


def test_the_map_and_the_outlook_fit_the_screen():
    lines = "tile asteroid d4", "objective civilian spaceport b4", "place siegard at d2", "place k1 at d6", "end"
    table = started("stern", *lines, options={"skirmish": "yes"})
    assert "d4 (2)" in accepted(table, "moves").text
    shown = accepted(table, "move 2", "show map").text
    assert "red1 n" in shown and "d4 aster" in shown and "*civilian" in shown
    assert max(map(len, shown.splitlines())) <= 80
    assert "blue1  macro-torpedo  2d6 needs 6+" in accepted(table, "moves").text


@pytest.mark.parametrize("columns", [9, 13, 14, 26])
def test_a_wide_map_is_drawn_whole_within_the_screen(columns):
    shown = accepted(started("stern", options={"skirmish": "yes", "battle-map": f"{columns}x4"}), "show map").text
    assert max(map(len, shown.splitlines())) <= 80
    assert all(shown.count(f"_{letter}3_") == 1 for letter in "abcdefghijklmnopqrstuvwxyz"[:columns])


@pytest.mark.parametrize(
    ("old", "new", "key"),
    [
        ('type = "k1"', 'type = "zeppelin"', r"units\[0\].type"),
        ('type = "k1"', 'type = "tank"', r"units\[0\].type"),
        ('id = "red1"', 'id = "red7"', r"units\[0\].id"),
        ('at = "d2"', 'at = "z9"', r"units\[0\].at"),
        ('fitted = "hull 2"', 'fitted = "wings"', r"units\[0\].fitted"),
        ("hull = 2", "hull = 0", r"units\[0\].hull"),
        ('"blue1",', '"blue4",', "battle.queue"),
        ('battle_map = "7x7"', 'battle_map = "wide"', "options"),
        ('d4 = "nebula"', 'moon = "nebula"', "battle.tiles"),
    ],
)
def test_an_edited_save_names_the_key(tmp_path, old, new, key):
    save = tmp_path / "battle.toml"
    lines = "tile nebula d4", "place k1 with hull 2 at d2", "place kynzai at d6", "end"
    started("stern", *lines, options={"skirmish": "yes"}, save=save)
    assert old in save.read_text()
    save.write_text(save.read_text().replace(old, new, 1))
    with pytest.raises(BadFile, match=key):
        Table.open(save)
