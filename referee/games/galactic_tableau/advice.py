"""What a player would be sorry to miss. Nothing here may depend on a VP pile."""

from referee.engine.rehearsal import rehearsed
from referee.games.galactic_tableau.scoring import goal
from referee.games.galactic_tableau.state import HAND_LIMIT, State
from referee.games.galactic_tableau.turn import enter_end_phase


def advice(state: State) -> list[str]:
    player, turn = state.active, state.turn
    if turn.phase != "main" or not (turn.acted or turn.built):
        return []
    full = _starts_the_last_round(state) and _starts_the_last_round(rehearsed(state, enter_end_phase))
    notes = [
        (turn.extra_builds and player.hand, f"{player.name}'s extra build lapses at `end`."),
        (player.hand > HAND_LIMIT, f"`end` makes {player.name} discard down to {HAND_LIMIT}."),
        (full, f"{player.name}'s tableau is full: after `end`, each of the others has one last turn."),
    ]
    return [text for applies, text in notes if applies]


def _starts_the_last_round(state: State) -> bool:
    return len(state.active.tableau) >= goal(state, state.active).total and not (state.complete or state.exhausted)
