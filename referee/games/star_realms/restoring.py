"""Checking a state that a person may have edited."""

from referee.engine.restoring import all_known, insist_saved, known
from referee.games.star_realms.state import ROW_SIZE, State


def restore(state: State) -> None:
    state.turn.player = known(state.turn.player, state.names, "player", "turn.player")
    state.turn.played = all_known(state.turn.played, state.box, "card", "turn.played")
    state.row = all_known(state.row, state.trade_cards, "card of the trade deck", "row")
    insist_saved(len(state.row) <= ROW_SIZE, "row", f"the trade row has {ROW_SIZE} slots")
    state.scrapheap = all_known(state.scrapheap, state.box, "card", "scrapheap")
    for seat, player in enumerate(state.players):
        key = f"players[{seat}]"
        for pile in ("certain", "shuffled", "top", "discard"):
            setattr(player, pile, all_known(getattr(player, pile), state.box, "card", f"{key}.{pile}"))
        for card in player.in_play:
            card.name = known(card.name, state.box, "card", f"{key}.in_play")
            card.copies = card.copies and known(card.copies, state.box, "card", f"{key}.in_play")
        insist_saved(player.drawn <= len(player.shuffled), f"{key}.drawn", "more cards are drawn than `shuffled` holds")
        insist_saved(player.owes <= player.hand, f"{key}.owes", "more discards are owed than cards are held")
