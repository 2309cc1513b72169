"""What a player would be sorry to miss. Nothing here may depend on a VP pile."""

from referee.games.galactic_tableau.scoring import goal
from referee.games.galactic_tableau.state import HAND_LIMIT, State


def advice(state: State) -> list[str]:
    player, turn = state.active, state.turn
    if turn.phase != "main" or not (turn.acted or turn.built):
        return []
    full = len(player.tableau) >= goal(state, player).total and not (state.complete or state.exhausted)
    notes = [
        (turn.extra_builds and player.hand, f"{player.name}'s extra build lapses at `end`."),
        (player.hand > HAND_LIMIT, f"`end` makes {player.name} discard down to {HAND_LIMIT}."),
        (full, f"{player.name}'s tableau is full: after `end`, each of the others has one last turn."),
    ]
    return [text for applies, text in notes if applies]
