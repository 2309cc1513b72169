"""Checking a state that a person may have edited."""

from referee.engine.restoring import all_known, insist_saved, known
from referee.games.galactic_tableau.state import Built, State


def restore(state: State) -> None:
    state.turn.player = known(state.turn.player, state.names, "player", "turn.player")
    state.turn.sold = all_known(state.turn.sold, state.box, "card", "turn.sold")
    state.face_up = all_known(state.face_up, state.box, "card", "face_up")
    if state.complete is not None:
        state.complete = known(state.complete, state.names, "player", "complete")
    for seat, player in enumerate(state.players):
        for place, built in enumerate(player.tableau):
            _restore_card(state, built, f"players[{seat}].tableau[{place}]")
    placed, size = state.box_size - state.deck, state.box_size
    insist_saved(placed <= size, "players", f"with the discard pile they hold {placed} cards, and the game has {size}")


def _restore_card(state: State, built: Built, key: str) -> None:
    built.name = known(built.name, state.box, "card", f"{key}.name")
    card = state.card(built)
    if built.named is not None:
        insist_saved(card.names, f"{key}.named", f"{card.name} names no card")
        built.named = known(built.named, state.box, "card", f"{key}.named")
    insist_saved(card.stows or not built.holds, f"{key}.holds", f"no cards can lie on {card.name}")
    triggered = card.voluntary and card.voluntary.when
    insist_saved(triggered or not built.offered, f"{key}.offered", f"{card.name} is never on offer")
