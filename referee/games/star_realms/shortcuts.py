"""The lines that get a button of their own, in the order of a turn."""

from collections import Counter
from collections.abc import Iterator

from referee.games.star_realms.cards import EXPLORER, SCOUT, VIPER
from referee.games.star_realms.hand import likely_first
from referee.games.star_realms.state import State


def shortcuts(state: State, name: str) -> Iterator[str]:
    """A card of a blank slot is bought by way of the verb, since it could be any."""
    player = state.player(name)
    if player.owes:
        yield from (f"discard {card}" for card in likely_first(player))
    if player is not state.active:
        return
    if player.hand > 1:
        yield "play all"
    held = Counter(player.maybe_in_hand)
    for card in likely_first(player):
        yield f"play {card}"
        if card in (SCOUT, VIPER):
            yield from (f"play {count} {card}" for count in range(2, min(held[card], player.hand) + 1))
    yield from (f"use {card}" for card in state.unused)
    yield from (f"buy {card}" for card in (*state.row, EXPLORER))
    if state.turn.topdecks:
        yield from (f"buy {card} on top" for card in (*state.row, EXPLORER))
    yield from (f"scrap {card.name}" for card in player.in_play)
    yield from (f"attack {base}" for base in state.bases(state.opponent))
    if state.turn.combat:
        yield "attack"
    yield "end"
