"""Whom the battle phase waits for, since it has no turns."""

from referee.games.sternenkinder.campaign.conquest import compulsory_battles
from referee.games.sternenkinder.model.state import State


def agenda(state: State) -> list[tuple[str, str]]:
    """Those with loot to spend and the attacker of the next battle that must be fought, each with what is due."""
    due = [(it.name, f"{it.name} has {it.loot} loot to spend.") for it in state.players if it.loot]
    for player, enemy, label in compulsory_battles(state)[:1]:
        due.append((player.name, f"{player.name} attacks {enemy.name} in {label}, with `engage`."))
    return due
