"""What follows from the technologies that a player holds, by the tree as the table has entered it."""

from referee.games.sternenkinder.data.tables import AREAS
from referee.games.sternenkinder.effects.sources import technologies
from referee.games.sternenkinder.model.book import area_of, area_size, listed, tree
from referee.games.sternenkinder.model.state import Player, State

LIFELINE = "lifeline"


def lacking_for(state: State, player: Player, name: str) -> list[str]:
    """The prerequisites that the player has yet to research."""
    return [it for it in listed(state, name, "requires") if it not in technologies(state, player)]


def available(state: State, player: Player) -> list[str]:
    return sorted(name for name in tree(state) if name not in player.techs and not lacking_for(state, player, name))


def held_in(state: State, player: Player, area: str) -> int:
    return sum(area_of(state, name) == area for name in technologies(state, player))


def completed_areas(state: State, player: Player) -> list[str]:
    return [area for area in AREAS if (size := area_size(state, area)) and held_in(state, player, area) >= size]


def has_lifeline(state: State, player: Player) -> bool:
    """As a technology of its own, or as what another unlocks."""
    return any(LIFELINE in (name, *listed(state, name, "unlocks")) for name in technologies(state, player))
