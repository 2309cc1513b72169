"""`odds hand` beside the table itself: every hand is played out, line by line."""

import random
from itertools import combinations
from statistics import mean

import pytest

from referee.games.star_realms.cards import CARDS
from referee.games.star_realms.sets import every_card
from support import accepted, command_json, started, value

LINKS = ["Stealth Needle", "Mech World", "Fleet HQ"]


def play_out(hand, bases, prefer):
    """The hand's best (preferred, other), over every model for the Needle. Nothing is left to draw."""
    other = "combat" if prefer == "trade" else "trade"
    order = sorted(hand, key=lambda name: (name != "Fleet HQ", name == "Stealth Needle"))
    models = [name for name in hand if not CARDS[name].is_base and name != "Stealth Needle"]
    results = []
    for model in models if "Stealth Needle" in hand and models else [""]:
        table = started("star-realms", f"set bob.unseen {', '.join(hand)}; set bob.bases {', '.join(bases) or '-'}")
        accepted(table, "end 3 scout")
        lines = [f"play {name}" for name in order]
        while lines or value(table, "unused"):
            accepted(table, lines.pop(0) if lines else f"use {value(table, 'unused')[0]}")
            while table.position.question:
                answers = (f"choose {prefer}", f"choose {other}", "no", f"choose {model}")
                assert any(table.send(answer).accepted for answer in answers)
        results.append((value(table, prefer), value(table, other)))
    return dict(zip((prefer, other), max(results), strict=True))


@pytest.mark.parametrize("seed", range(12))
def test_the_odds_agree_with_the_table(seed):
    pick, prefer = random.Random(seed), ("trade", "combat")[seed % 2]
    ordinary = [name for name in CARDS if name not in (*LINKS, "Machine Base")]
    *cards, base = pick.sample(ordinary, 5)
    cards += pick.sample(LINKS, 2)
    cards, bases = (cards, [base]) if CARDS[base].is_base else ([*cards, base], [])
    sure, cards = cards[-1], cards[:-1]
    worths = [(hand, play_out([*hand, sure], bases, prefer)) for hand in combinations(cards, 3)]
    keys = [f"cards={','.join(cards)}", f"sure={sure}", f"bases={','.join(bases)}", "draw=3", f"prefer={prefer}"]
    odds = command_json("odds", "realms", "hand", *keys, "combat=5", f"with={cards[0]}")["value"]
    assert odds["mean_trade"] == pytest.approx(mean(worth["trade"] for _, worth in worths))
    assert odds["mean_combat"] == pytest.approx(mean(worth["combat"] for _, worth in worths))
    assert odds["chance"] == pytest.approx(mean(worth["combat"] >= 5 and cards[0] in hand for hand, worth in worths))


@pytest.mark.parametrize(
    ("keys", "status"),
    [
        ([], "invalid"),
        (["cards=3 scout", "draw=4"], "refused"),
        (["cards=scout", "bases=viper"], "refused"),
        (["cards=scout", "player=ann"], "invalid"),
        (["cards=scout", "trade=x"], "invalid"),
        (["cards=scout", "colour=red"], "invalid"),
    ],
)
def test_bad_keys_are_turned_down(keys, status):
    assert command_json("odds", "realms", "hand", *keys)["status"] == status


def worth(*words):
    return command_json("odds", "star-realms", "hand", *words)["value"]


@pytest.mark.parametrize(
    "cards",
    ["4 scout, 2 viper, 2 cutter, 2 blob fighter, stealth needle, mech world", "5 scout, 2 cutter, 2 merc cruiser"],
)
def test_dealing_hands_at_random_agrees_with_the_exact_odds(cards):
    words = f"cards={cards}", "trade=5", "combat=4"
    exact, dealt = worth(*words), worth(*words, "method=simulated", "runs=2000")
    assert (exact["method"], dealt["method"], dealt["runs"]) == ("exact", "simulated", 2000)
    assert 0.1 < exact["chance"] < 0.9
    assert dealt["chance"] == pytest.approx(exact["chance"], abs=2 * dealt["margin"])
    assert dealt["mean_combat"] == pytest.approx(exact["mean_combat"], abs=0.3)


def test_too_many_hands_to_list_are_simulated_repeatably():
    box = every_card()
    cards = "cards=" + ", ".join([name for name in box if box[name].is_ship][-60:])
    dealt = worth(cards, "runs=50")
    assert (dealt["method"], dealt["runs"]) == ("simulated", 50)
    assert dealt == worth(cards, "runs=50")
    assert dealt["mean_trade"] != worth(cards, "runs=50", "--seed", 2)["mean_trade"]
