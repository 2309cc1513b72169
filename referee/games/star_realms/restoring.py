"""Checking a state that a person may have edited."""

from referee.engine.restoring import all_known, insist_saved, known
from referee.errors import Invalid
from referee.games.star_realms.acquiring import AS_TYPED, KINDS_NAMED
from referee.games.star_realms.sets import BASE, DeckNames, SetNames
from referee.games.star_realms.state import State


def restore_options(state: State) -> None:
    """Before anything else, since they say which cards there are."""
    options, seats = state.options, len(state.players)
    insist_saved(options.format != "hydra" or seats in (4, 6), "options.format", "hydra takes 4 or 6 players")
    if (options.sets, options.commanders) != (BASE, ""):
        from referee.games.star_realms.setting_up import with_commanders

        try:
            options.sets, options.commanders = (
                SetNames().read(options.sets, None),
                DeckNames().read(options.commanders, None),
            )
            state.options = with_commanders(options, seats)
        except Invalid as error:
            raise Invalid(f"state.options: {error}") from None


def restore(state: State) -> None:
    for turn in (state.turn, *state.teammates):
        turn.player = known(turn.player, state.names, "player", "turn.player")
        turn.played = all_known(turn.played, state.box, "card", "turn.played")
        tally = turn.tally
        named = [*tally.returning, *(name for name, _ in (*tally.allies_used, *tally.own_scrapped))]
        insist_saved(all(name in state.box for name in named), "turn.tally", "it names an unknown card")
        is_sound = all(it.kind in KINDS_NAMED and it.place in AS_TYPED for it in tally.offers)
        insist_saved(is_sound, "turn.tally.offers", "an offer's kind or place is unknown")
    state.row = all_known(state.row, state.trade_cards, "card of the trade deck", "row")
    state.scrapheap = all_known(state.scrapheap, state.box, "card", "scrapheap")
    for seat, player in enumerate(state.players):
        key = f"players[{seat}]"
        for pile in ("certain", "shuffled", "top", "discard", "secrets", "completed", "reserved", "events"):
            setattr(player, pile, all_known(getattr(player, pile), state.box, "card", f"{key}.{pile}"))
        for card in player.in_play:
            card.name = known(card.name, state.box, "card", f"{key}.in_play")
            card.copies = card.copies and known(card.copies, state.box, "card", f"{key}.in_play")
        insist_saved(player.drawn <= len(player.shuffled), f"{key}.drawn", "more cards are drawn than `shuffled` holds")
        insist_saved(player.owes <= player.hand, f"{key}.owes", "more discards are owed than cards are held")
    insist_saved(len(state.row) <= state.row_size, "row", f"the trade row has {state.row_size} slots")
