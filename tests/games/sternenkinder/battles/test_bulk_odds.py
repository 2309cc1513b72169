"""The bulk simulation against the exact odds and the table's own procedure, and the choice between the methods."""

from math import sqrt
from random import Random

import pytest

from referee.calculating import calculate
from referee.chance import methods
from referee.chance.progress import watching
from referee.errors import Invalid
from referee.games import find_game
from support import command

RUNS = 10_000
CHANCES = {"attacker", "defender", "draw", "mutual", "unharmed", "colony_lost"}
PD = "gun 1 1d6 4+ 1p pd"
SPECIAL_RULES = {
    "like units that roll together": ("ground", "6 tank with hull 3", "5 infantry with hull 6 and gun 1 2d6 5+ 1p he"),
    "a barrage round the list": ("ground", "2 artillery with gun 1 1d6 4+ 5p", "militia, tank, 3 militia, tank"),
    "reach, rear and swarm": ("ground", "artillery, tank, air", "artillery, 2 war drones"),
    "one target for all weapons": ("ground", "2 tank with gun 1 1d6 2+ 2p and gun 1 1d6 2+ 1e", "6 infantry"),
    "a stalemate later on": ("ground", "tank, antiorbital gun", "infantry, antiorbital gun"),
    "spread over shields": ("easy", "3 fleet with rockets 1, fleet", "2 fleet with shield 3, fleet with armor 7"),
    "spread without hull damage": ("easy", "2 fleet with gun 1 3d6 4+ 1e", "fleet with shield 7, fleet with hull 2"),
    "focus": ("easy", "2 fleet with gun 1 2d6 4+ 2p he, gav", "3 fleet with armor 3 and rockets 1", "assign=focus"),
    "ships take turns": (
        "fast",
        f"2 cruiser with cq and 2 {PD} and hull 2",
        f"2 cruiser with cq and 2 {PD} and hull 2",
    ),
    "reuse": ("fast", f"cruiser with cq and 3 {PD}", f"2 cruiser with cq and {PD} and hull 2", "pd_reuse=yes"),
    "one decoy a round": (
        "shot",
        "cruiser with decoy and gun 1 2d6 3+ 1p cq missile and gun 1 2d6 3+ 1e cq missile",
        f"cruiser with 4 {PD} and hull 1 and armor 0 and shield 0",
    ),
    "doubling and sure hits": (
        "shot",
        "cruiser with 2 gun 1 1d6 5+ 1p+1e shield-x3 auto-hit 1 and gun 1 3d6 4+ 1e+1h hull-x2 he",
        "cruiser with swarm and shield 7 and armor 3 and hull 7",
    ),
    "buildings fall outright": ("bombard", "4 cruiser with gun 1 3d6 3+ 2p large he", "antiorb, tank, missile base"),
    "a worn shield": ("bombard", "3 cruiser with gun 1 3d6 3+ 1p+1h large", "planetary shield with shield 4, tank"),
}


def odds(*words):
    return calculate(find_game("stern"), "odds", words).value


def assert_agree(sampled, exact):
    for name in exact.keys() & CHANCES:
        assert sampled[name] == pytest.approx(
            exact[name], abs=4 * sqrt(exact[name] * (1 - exact[name]) / RUNS) + 3 / RUNS
        )
    for name in exact.keys() & {"attacker_left", "defender_left", "hull", "hits"}:
        assert sampled[name] == pytest.approx(exact[name], abs=0.08)


@pytest.mark.parametrize("words", SPECIAL_RULES.values(), ids=SPECIAL_RULES)
def test_special_rules_agree_with_the_exact_odds(words):
    assert_agree(odds(*words, "method=simulated", f"runs={RUNS}"), odds(*words, "method=exact"))


def made_up(random, names):
    traits = ["decoy", "cq", "small", "swarm", "rear", "frontline", "reach", "evasion 1", "shield 1", "initiative 2"]
    gun_words = ["", "he", "pd", "pd he", "cq missile", "hull-x2", "shield-x3", "auto-hit 1", "ms+"]
    guns = [
        f"{random.randint(1, 2)} gun 1 1d6 {random.randint(3, 5)}+ {random.choice(['1p', '2e', '1p+1h'])} {word}"
        for word in random.sample(gun_words, random.randint(0, 2))
    ]
    items = [f"hull {random.randint(1, 3)}", "armor 1", *random.sample(traits, 2), *guns]
    return f"{random.randint(1, 2)} {random.choice(names)} with {' and '.join(items)}"


def made_up_battle(seed):
    random = Random(seed)
    mode, names, key = random.choice(
        [
            ("ground", ["tank", "artillery", "air", "antiorb", "fortress", "militia"], "attacker_targets=artillery"),
            ("easy", ["fleet", "pirates"], f"assign={random.choice(['spread', 'focus'])}"),
            ("fast", ["k1", "pilum", "siegard", "cruiser"], f"pd_reuse={random.choice(['yes', 'no'])}"),
        ]
    )
    sides = made_up(random, names), f"{made_up(random, names)}, 1{made_up(random, names)[1:]}"
    return mode, *random.sample(sides, 2), key, *random.choice([[], ["rounds=2"]])


@pytest.mark.parametrize("seed", range(12))
def test_made_up_battles_agree_with_the_exact_odds(seed):
    words = made_up_battle(seed)
    assert_agree(odds(*words, "method=simulated", f"runs={RUNS}"), odds(*words, "method=exact"))


@pytest.mark.parametrize("mode, ship", [("easy", "fleet"), ("fast", "cruiser")])
def test_a_rolling_barrage_off_the_ground_rolls_on_as_it_does_at_the_table(mode, ship):
    """The one die hits 5 times in 6, and then destroys all three."""
    gunner = f"{ship} with rolling-barrage and gun 1 1d6 2+ 3h and hull 9"
    words = mode, gunner, f"3 {ship} with hull 1 and gun 1 1d6 4+ 0h", "rounds=1"
    assert calculate(find_game("stern"), "battle", [*words, "dice=2"]).value["winner"] == "attacker"
    found = odds(*words)
    assert found["attacker"] == pytest.approx(5 / 6, abs=2 * found["margin"])


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(methods, "EXACT_WORK", 20)


SMALL = [
    ("ground", "2 tank", "2 tank"),
    ("ground", "2 tank", "2 tank", "rounds=2"),
    ("easy", "2 fleet", "2 fleet"),
    ("fast", "k1", "k1"),
    ("fast", "k1", "k1", "rounds=2"),
    ("shot", "buryja", "harbinger"),
    ("bombard", "3 apex", "tank, fortress"),
]


@pytest.mark.parametrize("words", SMALL, ids=" ".join)
def test_what_is_not_quick_is_simulated_unless_exact_odds_are_insisted_on(words, impatient):
    usual, shares = odds(*words), []
    with watching(shares.append):
        insisted = odds(*words, "method=exact")
    assert (usual["method"], usual["runs"], insisted["method"]) == ("simulated", RUNS, "exact")
    assert usual["attacker"] == pytest.approx(insisted["attacker"], abs=2 * usual["margin"])
    assert shares[0] < 1 == shares[-1]


def test_exact_odds_give_way_when_they_need_too_much_memory(monkeypatch):
    monkeypatch.setattr(methods, "USUAL_MEMORY", 1000)
    text = " ".join(command("odds", "stern", *SMALL[0])[1].split())
    assert "Too large to compute exactly" in text and "`method=exact` insists" in text


def test_runs_are_obeyed_past_the_budget_with_progress(impatient, monkeypatch):
    monkeypatch.setattr(methods, "ALL_WORK", 0)
    monkeypatch.setattr(methods, "LEAST_WORK", 0)
    with pytest.raises(Invalid, match="runs=100"):
        odds(*SMALL[0])
    shares = []
    with watching(shares.append):
        assert odds(*SMALL[0], "runs=25001")["runs"] == 25001
    rising = shares[shares.index(1) + 1 :]
    assert rising == sorted(rising) and len(set(rising)) > 3


def test_a_battle_too_long_for_the_budget_says_where_it_stopped(impatient, monkeypatch):
    monkeypatch.setattr(methods, "ALL_WORK", 0)
    monkeypatch.setattr(methods, "LEAST_WORK", 20_000)
    words = "ground", *["tank with hull 100 and armor 100 and shield 100"] * 2
    cut = odds(*words)
    assert cut["draw"] == 1 and 0 < cut["stopped"] < 60
    text = command("odds", "stern", *words)[1]
    assert f"Undecided after {cut['stopped']} rounds" in text and "runs=200" in text and "talemate" not in text
    assert odds(*words, "runs=20")["draw"] == 0


def test_what_can_never_be_exact_is_refused_when_that_is_insisted_on():
    with pytest.raises(Invalid, match="Leave out method=exact"):
        odds("fast", "100 invictus", "100 invictus", "method=exact")


def test_the_heaviest_salvo_allowed_lands_whole():
    heaviest = "100 fleet with gun 1 100d6 2+ 100p he and rockets 100"
    found = odds("easy", heaviest, "100 fleet with hull 100", "assign=focus", "method=simulated", "runs=5", "rounds=1")
    assert found["defender_left"] == 0
