"""`odds roll` against a search that shares nothing with it: every die, every subset, every way to use the converter."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import accepted, command_json, started, turned_down

FACES = ("move", "energy", "culture", "diplomacy", "economy", "colony")


@cache
def throws(count):
    return Counter(tuple(sorted(faces)) for faces in product(FACES, repeat=count))


def subsets(hand, size):
    for picked in combinations(range(len(hand)), size):
        yield tuple(face for index, face in enumerate(hand) if index not in picked)


@cache
def after_throw(want, kept, count, rerolls, converter):
    outcomes = throws(count).items()
    return sum(ways * best(want, tuple(sorted(kept + new)), rerolls, converter) for new, ways in outcomes) / 6**count


@cache
def best(want, hand, rerolls, converter):
    """The converter may be used at any moment, and its die rerolled."""
    chances = [Fraction(Counter(want) <= Counter(hand))]
    for kept in subsets(hand, 3) if converter else ():
        chances += [best(want, tuple(sorted((*kept, face))), rerolls, False) for face in FACES]
    for size in range(1, len(hand) + 1) if rerolls else ():
        chances += [after_throw(want, kept, size, rerolls - 1, converter) for kept in subsets(hand, size)]
    return max(chances)


def odds(**keys):
    pairs = [f"{key}={','.join(it) or 'none' if isinstance(it, tuple) else it}" for key, it in keys.items()]
    return command_json("odds", "tiny-epic-galaxies", "roll", *pairs)["value"]


@pytest.mark.parametrize("converter", [False, True])
@pytest.mark.parametrize("dice", [1, 2, 3, 4])
def test_fresh_rolls_agree_with_brute_force(dice, converter):
    wants = [want for size in (1, 2, 3) for want in combinations_with_replacement(FACES[:size], size)]
    for want, rerolls in product({tuple(sorted(it)) for it in wants if "move" in it}, (0, 2)):
        found = odds(want=want, dice=dice, free=False, energy=rerolls, converter=converter)
        assert found["exact"] == str(after_throw(want, (), dice, rerolls, converter)), (want, rerolls)


@settings(max_examples=40)
@given(
    st.sampled_from([("move", "move"), ("energy", "move", "move"), ("move", "move", "move")]),
    st.lists(st.sampled_from(FACES[:4]), min_size=3, max_size=5).map(lambda faces: tuple(sorted(faces))),
    st.integers(1, 2),
    st.booleans(),
)
def test_the_advice_is_the_fewest_dice_that_reach_the_best_chance(want, have, rerolls, converter):
    found, chance = (
        odds(want=want, have=have, energy=rerolls - 1, converter=converter),
        best(want, have, rerolls, converter),
    )
    assert found["exact"] == str(chance)
    if chance in (0, 1):
        assert found["reroll"] == []
        return
    kept, size = tuple(sorted((Counter(have) - Counter(found["reroll"])).elements())), len(found["reroll"])
    assert after_throw(want, kept, size, rerolls - 1, converter) == chance
    for fewer in range(1, size):
        assert all(after_throw(want, it, fewer, rerolls - 1, converter) < chance for it in subsets(have, fewer))


def test_some_dice_showing_and_some_to_roll():
    want = ("energy", "move", "move")
    found = odds(want=want, have=("colony", "move"), dice=3)
    assert (found["exact"], found["reroll"]) == (str(after_throw(want, ("colony", "move"), 3, 1, True)), None)


def test_at_the_table_the_turn_fills_in_the_keys():
    table = started("tiny-epic-galaxies", "choose jakks, maia, gort, helios", "dice d en cu co", "reroll en cu")
    at_the_table = accepted(table, "odds roll want=d,d,m").value
    assert at_the_table == odds(want="d,d,m", have="d,co", dice=2, free=False, energy=2)
    accepted(table, "set pool d en cu co", "set converted yes", "set ann.energy 1")
    assert accepted(table, "odds roll want=2 d").value["exact"] == "91/216"
    assert accepted(table, "odds roll want=2 d have=d,m").value["exact"] == "1/6"
    accepted(table, "set pool none")
    turned_down(table, "odds roll want=d", "refused")
