"""The police and guards that watch a system."""

from referee.games.sternenkinder.effects.standing import total
from referee.games.sternenkinder.model.state import Player, State

GUARD = "guard"


def police(state: State, player: Player, label: str) -> int:
    """Police ships, or Total Surveillance in place of one, and the infantry that it has declared."""
    ships = sum(piece.character == "police" and piece.at == label for piece in player.pieces.values())
    watched = max(0, total(state, player, "police")) if state.at(label).owner == player.name else 0
    return (ships or watched) + player.this_round.used.count(f"police on {label}")


def strength(state: State, player: Player, label: str) -> int:
    """Police and guard levels."""
    return police(state, player, label) + state.at(label).guards.get(player.name, 0)


def watchers(state: State, player: Player, label: str) -> int:
    """The rivals' strength in a hex, less the player's own. Each makes an illegal action there 1 dearer."""
    return max(0, sum(strength(state, it, label) for it in state.others(player.name)) - strength(state, player, label))
