"""The exact odds against seeded simulations."""

from math import sqrt

import pytest

from referee.calculating import calculate
from referee.chance.progress import watching
from referee.games import find_game
from referee.games.sternenkinder.battles.odds import exchanges
from support import accepted, command, command_json, started

RUNS = 20_000
BATTLES = [
    ("easy", "3 fleet with projectile 1 and protection 1, mercenary", "3 pirates, cultists"),
    ("easy", "2 fleet with protection 2, gav", "kosme, fleet, defense", "assign=focus"),
    ("easy", "fleet with rockets 1, mercenary, fleet", "2 fleet with protection 2, defense with protection 2"),
    ("ground", "artillery, 2 infantry, air force", "antiorbital gun, tank", "colony=1"),
    ("ground", "2 tank, 2 artillery, flut", "fortress, missile base with 2 torpedo and swarm missiles", "colony=1"),
    ("ground", "air force, tank, war drones", "militia, artillery, tank, militia", "attacker_targets=artillery"),
    ("fast", "siegard, pilum", "aragust, k1"),
    ("fast", "shatterstorm, sen-ka-to", "buryja, pilum", "pd-reuse=yes", "defender_targets=sen-ka-to"),
    ("fast", "2 kosme bomber", "battleship with 2 smoothbore and kinetic gun", "evasion=off"),
    ("fast", "k1, kynzai, pilum", "2 k1, t2"),
    ("fast", "sen-ka-to with initiative 4 and armor 1, k1", "cruiser with autocannons"),
    ("shot", "buryja", "harbinger"),
    ("shot", "shatterstorm with 2 swarm missiles and torpedo and decoy", "ai-ta-te", "cover=yes"),
    ("shot", "invictus", "kosme cruiser", "stern=yes", "mod=-2"),
    ("bombard", "apex, 3 dawnstar, 2 pirate bomber", "tank, fortress", "buildings=1"),
    ("bombard", "hubris, 4 kynzai", "planetary shield, antiorbital gun", "bombard=all", "colony=2", "eyes=1"),
]


def odds(*words):
    reply = command_json("odds", "stern", *words)
    assert reply["status"] == "ok", reply["text"]
    return reply["value"]


@pytest.mark.parametrize("words", BATTLES, ids=" ".join)
def test_exact_odds_match_a_simulation(words):
    exact, sampled = odds(*words), odds(*words, "method=simulated", f"runs={RUNS}", "--seed", 5)
    assert (exact["method"], sampled["method"]) == ("exact", "simulated")
    assert exact["attacker"] + exact["defender"] + exact["draw"] == pytest.approx(1, abs=1e-12)
    for name in exact.keys() & {"attacker", "defender", "draw", "mutual", "unharmed", "colony_lost"}:
        assert sampled[name] == pytest.approx(exact[name], abs=4 * sqrt(exact[name] * (1 - exact[name]) / RUNS) + 1e-9)
    for name in exact.keys() & {"attacker_left", "defender_left", "hull", "hits"}:
        assert sampled[name] == pytest.approx(exact[name], abs=0.05)


@pytest.mark.parametrize(
    "words",
    [
        *(words for words in BATTLES if words[0] in ("easy", "ground")),
        ("ground", "tank, antiorbital gun", "infantry, antiorbital gun"),  # may end in a stalemate
        ("ground", "fortress", "antiorbital gun, infantry"),
        ("easy", "fleet with gun 1 1d6 4+ 0h", "fleet with gun 1 1d6 4+ 0h"),
    ],
    ids=" ".join,
)
def test_the_arrays_for_large_battles_agree_with_the_plain_loops(words, monkeypatch):
    plain = odds(*words)
    monkeypatch.setattr(exchanges, "MOST_PAIRS", 0)
    monkeypatch.delattr(exchanges, "_Flow")
    assert odds(*words) == {name: pytest.approx(value, abs=1e-12) for name, value in plain.items()}


def test_nine_fleets_a_side_agree_with_icepool():
    """The figure that tests/benchmarks/battle_odds.py has icepool compute."""
    side = "9 fleet with projectile 4 and energy 1 and protection 4"
    assert odds("easy", side, side, "assign=focus")["attacker"] == pytest.approx(0.468668686093, abs=1e-12)


def test_a_large_fast_battle_is_simulated_repeatably_with_its_margin():
    words = "fast", "6 k1, 2 siegard, aegis", "4 kynzai, 4 pilum, harbinger, buryja", "runs=30"
    shares = []
    with watching(shares.append):
        first = calculate(find_game("stern"), "odds", words).value
    assert (first["method"], first["runs"]) == ("simulated", 30)
    assert 0.1 < first["margin"] < 0.25
    assert first == odds(*words) != odds(*words, "--seed", 9)
    assert any(0 < share < 1 for share in shares) and shares[-1] == 1


@pytest.mark.parametrize(
    "words",
    [
        ("ground", "60 air force", "militia"),
        ("easy", "fleet", "40 kosme"),
        ("shot", "k1 with gun 1 100d6 2+ 1p", "k1"),
        ("bombard", "20 apex", "militia", "buildings=30"),
        ("fast", "3 k1 with hull 9", "k1", "method=simulated", "runs=20"),
    ],
    ids=" ".join,
)
def test_nothing_uncertain_is_shown_as_certain(words):
    text = command("odds", "stern", *words)[1]
    assert ">99.9%" in text
    assert " 0%" not in text and "100%" not in text


def test_what_is_certain_is_shown_so():
    assert "100%" in command("odds", "stern", "ground", "tank", "fortress")[1]
    assert odds("ground", "tank", "none")["attacker"] == 1
    assert odds("easy", "none", "fleet")["defender"] == 1


@pytest.mark.parametrize(
    "words",
    [
        ("fast", "ferropolis", "ferropolis"),
        ("ground", "fortress", "antiorbital gun"),
        ("easy", "fleet with gun 1 1d6 4+ 0h", "fleet with gun 1 1d6 4+ 0h"),
        # Each has a target, but the fighter always hits, and the cruiser's only gun always stops that.
        ("fast", "sen-ka-to with gun 1 1d6 4+ 1p auto-hit 1", "cruiser with swarm and gun 1 1d6 4+ 1p pd auto-hit 2"),
    ],
    ids=" ".join,
)
def test_a_battle_in_which_nobody_can_be_hurt_is_a_named_stalemate(words):
    assert odds(*words)["draw"] == odds(*words, "method=simulated", "runs=3")["draw"] == 1
    fought = command_json("battle", "stern", *words, "--dice", "")
    assert (fought["value"]["winner"], fought["value"]["stalemate"]) == ("none", True)
    assert "Stalemate" in fought["text"]


def test_odds_at_the_table_take_its_options_and_its_damage():
    options = {"skirmish": "easy", "assign": "focus"}
    table = started("stern", "ann: place 2 fleet", "bob: place 2 fleet with protection 1", "end", options=options)
    named = accepted(table, 'odds easy "2 fleet" "2 fleet with protection 1"').value
    assert named == odds("easy", "2 fleet", "2 fleet with protection 1", "assign=focus")
    assert named != odds("easy", "2 fleet", "2 fleet with protection 1")
    assert accepted(table, "odds easy").value == named
    hurt = accepted(table, "fire; dice 5 1 1 1", "odds easy").value
    assert hurt == odds("easy", "2 fleet", "fleet, fleet with protection 1", "assign=focus")


@pytest.mark.parametrize("words", [BATTLES[0], BATTLES[3], BATTLES[6], BATTLES[9]], ids=" ".join)
def test_odds_after_some_rounds_match_a_simulation_and_tend_to_the_whole_battles(words):
    exact, sampled = odds(*words, "rounds=2"), odds(*words, "rounds=2", "method=simulated", f"runs={RUNS}")
    assert exact["method"] == "exact"
    assert exact["attacker"] + exact["defender"] + exact["draw"] == pytest.approx(1, abs=1e-12)
    for name in ("attacker", "defender", "draw"):
        assert sampled[name] == pytest.approx(exact[name], abs=4 * sqrt(exact[name] * (1 - exact[name]) / RUNS) + 1e-9)
    assert odds(*words, "rounds=60")["attacker"] == pytest.approx(odds(*words)["attacker"], abs=1e-4)
