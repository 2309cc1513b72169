"""The lines that get a button of their own, in the order of a turn."""

from collections import Counter
from collections.abc import Iterator

from referee.games.star_realms.acquiring import AS_TYPED, places_open
from referee.games.star_realms.cards import EXPLORER, SCOUT, VIPER
from referee.games.star_realms.combat import attacks
from referee.games.star_realms.hand import likely_first
from referee.games.star_realms.state import State
from referee.games.star_realms.using import usable


def shortcuts(state: State, name: str) -> Iterator[str]:
    """A card of a blank slot is bought by way of the verb, since it could be any."""
    player = state.player(name)
    if player.owes:
        yield from (f"discard {card}" for card in likely_first(player))
    if name not in state.on_turn:
        return
    if player.hand > 1:
        yield "play all"
    held = Counter(player.maybe_in_hand)
    for card in likely_first(player):
        yield f"play {card}"
        if card in (SCOUT, VIPER):
            yield from (f"play {count} {card}" for count in range(2, min(held[card], player.hand) + 1))
    yield from (f"use {card}" for card in usable(state, player))
    yield from () if player.hand else attacks(state)  # in sight above the row, lest the Combat be forgotten
    for card in (*player.reserved, *state.row, EXPLORER):
        yield f"buy {card}"
        yield from (f"buy {card} {AS_TYPED[place]}" for place in places_open(state, card))
    yield from (f"scrap {card.name}" for card in player.in_play)
    yield from attacks(state) if player.hand else ()
    yield "end"
