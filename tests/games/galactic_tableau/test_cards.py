from collections import Counter
from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from referee.games.galactic_tableau.cards import CARDS
from referee.games.galactic_tableau.effects import STEPS, steps, target_of
from referee.games.galactic_tableau.selling import Bill
from referee.games.galactic_tableau.targets import TARGETS
from referee.games.galactic_tableau.triggers import GIVEN, WHEN
from support import command_json

DECK = [card for card in CARDS.values() for _ in range(card.copies)]


def test_the_box():
    assert (len(DECK), [card.number for card in CARDS.values()]) == (80, list(range(1, 44)))
    types = Counter(kind for card in DECK for kind in card.types)
    assert types == dict.fromkeys(("Economy", "Exploration", "Industry", "Military", "Religion"), 15) | {"Politics": 13}
    assert sum(card.price >= max(it.cost for it in DECK) for card in DECK) == 62


def test_the_cards_use_the_whole_vocabulary_and_nothing_else():
    functions = [function for card in CARDS.values() for function in card.functions]
    assert {step.name for it in functions for step in steps(it.pay) + steps(it.do)} == STEPS.keys()
    assert {target_of(it) for it in functions} - {""} == TARGETS.keys()
    assert {it.when for it in functions} - {""} == WHEN.keys()
    assert {it.given.partition(" ")[0] for it in functions} - {""} == GIVEN.keys()
    assert all(sum(not it.must for it in card.functions) <= 1 for card in CARDS.values())


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    hand=st.lists(st.sampled_from(sorted(CARDS)), max_size=7),
    cost=st.integers(0, 15),
    budget=st.integers(0, 4),
    centers=st.integers(0, 2),
    prices=st.sampled_from(["printed", "swapped"]),
)
def test_the_listed_sales_are_those_that_a_build_accepts(hand, cost, budget, centers, prices):
    bill = Bill("the card", cost, budget, ["Free Trade Center"] * centers, prices, CARDS)
    hand.sort(key=lambda name: CARDS[name].number)
    subsets = {sale for size in range(1, len(hand) + 1) for sale in combinations(hand, size)}
    legal = {sale for sale in subsets if bill.raised(sale) >= cost - budget}
    minimal = {
        sale for sale in legal if all(bill.raised(rest) < cost - budget for rest in combinations(sale, len(sale) - 1))
    }
    assert sorted(map(tuple, bill.sales(hand))) == sorted(minimal)
    assert {sale for sale in subsets if not bill.shortfall(list(sale)) and not bill.oversold(list(sale))} == minimal


def test_a_hand_with_countless_sales_is_turned_down():
    reply = command_json("calc", "galactic-tableau", "pay", "cost=40", f"hand={', '.join(CARDS)}")
    assert (reply["status"], "Leave out" in reply["text"]) == ("invalid", True)
