"""The galaxy as a graph: distances, and what lies within reach."""

from collections.abc import Iterable

from referee.games.sternenkinder.data.geometry import CENTER, axial
from referee.games.sternenkinder.data.tables import governments
from referee.games.sternenkinder.model.state import Player, State
from referee.maps import hexes


def steps(state: State, start: str, goal: str) -> int | None:
    """Over tiles, whatever is on them. None if no chain of tiles joins the two."""
    if start == goal:
        return 0
    return hexes.steps_from(axial(start), set(map(axial, [*state.tiles, goal]))).get(axial(goal))


def apart(one: str, other: str) -> int:
    """As the crow flies."""
    return hexes.distance(axial(one), axial(other))


def influenced(state: State, player: Player, sources: Iterable[str] | None = None) -> list[str]:
    """The hexes in a utopia's influence, which spreads from all its planets unless told otherwise."""
    reach = player.eyes.get("influence", 0) if "influence" in governments()[player.government].abilities else 0
    if reach <= 0:
        return []
    planets = list(state.planets(player) if sources is None else sources)
    return [label for label in state.tiles if any(apart(label, planet) <= reach for planet in planets)]


def charted_to_everyone(state: State, player: Player) -> bool:
    """Whether all is face up around the homeworld, and along some way to the center and to each other homeworld."""
    revealed = {label for label, system in state.systems.items() if system.kind != "unknown"} | {player.home}
    if not revealed.issuperset(state.neighbors(player.home)):
        return False
    reached = hexes.steps_from(axial(player.home), set(map(axial, revealed)))
    return all(axial(label) in reached for label in (CENTER, *(it.home for it in state.players)))
