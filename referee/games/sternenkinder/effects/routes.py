"""The galaxy as a graph: distances, and which colonies trade routes connect to a homeworld."""

from collections.abc import Iterable

from referee.games.sternenkinder.data.geometry import CENTER, axial, label_of
from referee.games.sternenkinder.data.tables import governments
from referee.games.sternenkinder.model.state import Player, State
from referee.maps import hexes


def steps(state: State, start: str, goal: str) -> int | None:
    """Over tiles, whatever is on them. None if no chain of tiles joins the two."""
    if start == goal:
        return 0
    import networkx as nx

    galaxy = hexes.graph(map(axial, {*state.tiles, start, goal}))
    return nx.single_source_shortest_path_length(galaxy, axial(start)).get(axial(goal))


def links(state: State, player: Player) -> set[str]:
    """The hexes that are a trade route to this player."""
    from referee.games.sternenkinder.effects.standing import technologies  # effects count connections

    routes = {label for label, system in state.systems.items() if system.open_route}
    return routes | state.planets(player).keys() if "basic drives" in technologies(state, player) else routes


def connected(state: State, player: Player, planets: Iterable[str]) -> list[str]:
    """Those of the planets that an open chain of routes joins to the player's homeworld."""
    home = state.at(player.home)
    ends = [label for label in planets if label != player.home and not state.at(label).blockade]
    if not ends or home.owner != player.name or home.blockade:
        return []
    reached = {label for label in links(state, player) if not state.at(label).blockade}
    if reached.isdisjoint(state.neighbors(player.home)):  # no chain starts, so networkx needn't load
        reached = {player.home}
    else:
        import networkx as nx

        chains = hexes.graph(map(axial, reached | {player.home}))
        reached = set(map(label_of, nx.node_connected_component(chains, axial(player.home))))
    return [label for label in ends if not reached.isdisjoint(state.neighbors(label))]


def is_connected(state: State, label: str) -> bool:
    owner = state.at(label).owner
    return bool(owner and connected(state, state.player(owner), [label]))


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
    import networkx as nx

    reached = nx.node_connected_component(hexes.graph(map(axial, revealed)), axial(player.home))
    return all(axial(label) in reached for label in (CENTER, *(it.home for it in state.players)))
