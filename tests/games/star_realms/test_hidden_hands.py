"""The bookkeeping of hidden hands, beside real shuffles."""

import random
from itertools import permutations

import pytest

from referee.games.star_realms.hand import draw
from referee.games.star_realms.state import Player
from support import accepted, started, turned_down, value

PLAIN = ["Scout", "Viper", "Explorer", "Ram", "Cutter", "Trade Pod", "Freighter"]


@pytest.mark.parametrize("seed", range(8))
def test_a_real_hand_is_never_refused(seed):
    shuffle = random.Random(seed).shuffle
    cards = [*PLAIN, "Corvette", "Survey Ship", "Dreadnaught", "Scout", "Scout"][seed % 3 :]
    table = started("star-realms", f"set ann.unseen {', '.join(cards)}", "set bob.unseen none")
    deck, hand, discard = list(cards), [], []
    shuffle(deck)

    def take(count):
        for _ in range(count):
            if not deck:
                shuffle(discard)
                deck[:], discard[:] = discard, []
            hand.append(deck.pop())

    take(3)
    for _ in range(10):
        played = []
        while len(hand) > seed % 2:
            played.append(hand.pop())
            accepted(table, f"play {played[-1]}")
            take(played[-1] in ("Corvette", "Survey Ship", "Dreadnaught"))
        accepted(table, f"end {', '.join(hand)}", "end")
        discard += played + hand
        hand.clear()
        take(5)
        assert (value(table, "ann.deck"), sorted(value(table, "ann.discard"))) == (len(deck), sorted(discard))


def test_exactly_the_possible_hands_are_accepted():
    table = started("star-realms", "set ann.unseen ram, cutter, 3 scout", "set ann.discard viper, explorer")
    accepted(table, "play 3 scout; end", "end 5 scout")
    for three in set(permutations(["Scout"] * 3 + ["Viper", "Explorer", "Ram", "Freighter"], 3)):
        possible = not {"Ram", "Freighter"} & set(three)
        assert table.send(f"check end cutter, ram, {', '.join(three)}").accepted == possible, three
    turned_down(table, "end ram, 3 scout, viper", "refused")


def test_the_players_are_told_when_to_shuffle():
    player = Player("Ann", shuffled=["Scout"] * 3, discard=["Viper"] * 3)
    assert draw(player, 2) == "draw 2"
    assert draw(player, 2) == "draw 1, shuffle your discard pile into a new deck, draw 1 more"
    assert draw(player, 3) == "draw 2, lose 1 draw, as no card is left"
