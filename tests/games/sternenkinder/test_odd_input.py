"""Forced lines, corrections and edited saves must never crash the referee, or leave a game that won't load."""

import contextlib
import copy
import random
import re

import pytest

from referee import Table
from referee.engine.position import Position
from referee.errors import Invalid
from referee.games.sternenkinder.chapters import CHAPTERS
from referee.games.sternenkinder.data.tables import (
    GRANTS,
    abilities,
    buildings,
    governments,
    institutions,
    investors,
    policies,
)
from referee.games.sternenkinder.paths import course as course_paths
from referee.games.sternenkinder.paths import hexes as hex_paths
from referee.games.sternenkinder.paths import players as paths
from referee.games.sternenkinder.paths import powers as power_paths
from referee.record import GameRecord
from referee.rules.questions import rulebook
from support import ROOT, accepted, started

PATHS = (course_paths.paths, paths.paths, power_paths.paths, hex_paths.paths)
HEXES = ["1.1", "2.1", "3.1", "4.1", "5.1", "5.7", "5.13", "6.1", "7.1"]
PLAYERS = ["ann", "bob", "cy", "dee"]
AMOUNTS = ["0", "2 food", "40 awe", "5 culture, 1 research"]
UNITS = ["apex", "3 tank", "fleet", "colony ship", "mercenary", "titan", "militia", "k1"]
NAMES = [*governments(), *policies(), *institutions(), "relic", "sovereign of the sea"]
DETAILS = [
    "",
    "",
    "bob",
    "5.13",
    "3.1",
    "r1",
    "f1",
    "f1 4.1",
    "2",
    "10",
    "tank",
    "cruiser",
    "2 awe",
    "bob tank",
    "lasers",
]
WORDS = {
    "HEX HOME AWAY HEXES": HEXES,
    "PLAYER RIVAL ENEMY PARTNER VICTIM BUYER OTHER LENDER OWNER FRAMED HOST LOSER DEFENDER LEADER PATRON": PLAYERS,
    "PRICE AMOUNTS GIVEN TAKEN REWARD": AMOUNTS,
    "UNIT UNITS TROOPS SHIPS FOES": UNITS,
    "BLUEPRINT": ["hunter = cruiser with torpedo speed 2"],
    "BIDDERS": ["ann, bob"],
    "NAME POLICY CARD": NAMES,
    "N X LEVELS": ["0", "1", "3"],
    "PIECE PIECES": ["r1", "f1", "c1"],
    "RES RESOURCE SHORT MEANS": ["food", "awe", "culture"],
    "BUILDING": [*buildings(), "food 2", "capacity 3"],
    "ACTION KIND OLD NEW": ["free", "law"],
    "TREATY": ["alliance", "trade", "truce", "federation", "intelligence", "defense"],
    "DETAIL": ["bob", "2 awe", "food", "lasers 4", "to 4.1", "bob r1", "bob tank", "war", "ann 1, bob 0", "free"],
    "DEFINITION": ["relic = size -9, upkeep 9 awe, vp -2, ground -9", "relic = income 1 awe per awe source"],
    "HULLS": ["ann 9", "bob 9, cy 1"],
    "HANDS": ["ann yes 9 gold 2", "bob no 1"],
    "BIDS": ["ann 1 awe, bob 9 food"],
    "VOTES": ["2 votes"],
    "MODE": ["fast", "ground", "easy"],
    "CHARACTER": ["agent", "police", "diplomat"],
    "INVESTOR": list(investors()),
    "ENTERPRISE": ["tor"],
    "SERVICE": ["routes"],
    "POWER OBJECTIVE": [f"{name} {detail}" for name in (*abilities(), *policies()) for detail in DETAILS],
    "GRANT": [f"{name} {detail}" for name in GRANTS for detail in DETAILS],
    "FACTION": ["welle", "tor", "mask", "seele"],
    "YIELDS": ["2 food"],
}
FILLERS = {word: options for words, options in WORDS.items() for word in words.split()}
VALUES = [
    *HEXES,
    *PLAYERS,
    *UNITS,
    *buildings(),
    "none",
    "0",
    "2",
    "-4",
    "yes",
    "planet",
    "homeworld",
    "storm",
    "agent",
]
VALUES += ["federation", "anarchy", "economic fusion", "politics", "battle", "movement", "end", "awe", "r1, f1"]
VALUES += [*governments(), *GRANTS, "void habitat", "stellar swarm", "seed, mine, branch", "cult", "kraken", "omega"]


def odd_line(chance):
    def filled(form):
        form = re.sub(r"\[(.*?)]", lambda found: chance.choice([found[1], ""]), form)
        names = {"ia": institutions(), "government": governments()}.get(form.split()[0], NAMES)
        fillers = FILLERS | {"NAME": list(names)}
        return re.sub(r"[A-Z]+", lambda it: chance.choice(fillers.get(it[0], VALUES)), form)

    roll = chance.random()
    if roll < 0.35:
        pattern = chance.choice([pattern for group in PATHS for pattern in group.setters if pattern != "winners"])
        return f"set {filled(pattern)} {chance.choice(VALUES)}"
    if roll < 0.5:
        return chance.choice(["roll", "no", "choose none", "choose nebula", "force end", "surrender", "place apex"])
    usage = chance.choice([verb.usage for chapter in CHAPTERS for verb in chapter])
    return f"{chance.choice([*PLAYERS, *PLAYERS, 'neutral'])}: force {filled(usage)}"


def assert_usable(table):
    position = table.position
    assert Position.load(position.game, 1, position.saved()).saved() == position.saved()


@pytest.mark.parametrize("seed", range(2))
def test_forced_lines_and_corrections_leave_a_game_that_loads(seed):
    chance = random.Random(seed)
    table = started("sternenkinder", players=PLAYERS, options={"combat": chance.choice(["easy", "tactical"])})
    entries = rulebook(table.position.game).by_id.keys()
    for number in range(180):
        line = odd_line(chance)
        try:
            unforced = table.send(f"check {line.replace('force ', '')}")
            assert unforced.rule in (None, *entries)
            if table.send(line).accepted:
                assert_usable(table)
                assert {term.rule for term in table.host.memory.working} <= entries
            if number % 50 == 0:
                accepted(table, "show", "show ann", "show galaxy", "moves", "calc income", "calc vp")
        except Exception as failure:
            failure.add_note(line)
            raise
    assert len(table.log) > 20


def leaves(node, trail=()):
    if not isinstance(node, dict | list):
        yield trail
        return
    for key, child in node.items() if isinstance(node, dict) else enumerate(node):
        yield from leaves(child, (*trail, key))


def test_a_mistyped_name_in_a_save_is_named_or_harmless(tmp_path):
    (tmp_path / "game.toml").write_bytes((ROOT / "saves" / "sternenkinder.toml").read_bytes())
    position = Table.open(tmp_path / "game.toml").position
    saved, named = {"state": position.saved()["state"]}, 0
    for *trail, key in leaves(saved):
        node = edited = copy.deepcopy(saved)
        for step in trail:
            node = node[step]
        if isinstance(node[key], str):
            node[key], named = "oops", named + 1
            with contextlib.suppress(Invalid):
                accepted(Table(GameRecord(Position.load(position.game, 1, edited), None)), "show", "show map", "end")
                named -= 1
    assert named > 50


@pytest.mark.parametrize("line", ["buy colony ship at", "trade 4 food to"])
def test_the_neutral_side_is_offered_no_shipyard_and_no_trade(line):
    table = started("sternenkinder", "set phase economy")
    assert table.host.next(f"neutral: {line}").options == []
