"""Which colonies trade routes connect to a homeworld. A technology changes that, and cards count it."""

from collections.abc import Iterable

from referee.games.sternenkinder.data.geometry import axial, label_of
from referee.games.sternenkinder.effects.research import has_lifeline
from referee.games.sternenkinder.effects.sources import technologies
from referee.games.sternenkinder.model.state import Player, State
from referee.maps import hexes
from referee.reply import Term


def links(state: State, player: Player) -> set[str]:
    """The hexes that are a trade route to this player."""
    routes = {label for label, system in state.systems.items() if system.open_route}
    return routes | state.planets(player).keys() if "basic drives" in technologies(state, player) else routes


def connected(state: State, player: Player, planets: Iterable[str]) -> list[str]:
    """Those of the planets that an open chain of routes joins to the player's homeworld."""
    home = state.at(player.home)
    ends = [label for label in planets if label != player.home and not state.at(label).blockade]
    if not ends or home.owner != player.name or home.blockade:
        return []
    open_links = {axial(label) for label in links(state, player) if not state.at(label).blockade}
    reached = set(map(label_of, hexes.steps_from(axial(player.home), open_links)))
    return [label for label in ends if not reached.isdisjoint(state.neighbors(label))]


def is_connected(state: State, label: str) -> bool:
    owner = state.at(label).owner
    return bool(owner and connected(state, state.player(owner), [label]))


def route_bonus(state: State, player: Player, course: list[str]) -> list[Term]:
    """To the speed of a unit that takes that course: once, or with Lifeline for each route that it enters."""
    entered = len(links(state, player) & {*course})
    bonus = [Term("entering a trade route", 1, "routes")] if entered else []
    if entered > 1 and has_lifeline(state, player):
        bonus.append(Term("each further route, by Lifeline", entered - 1, "lifeline"))
    return bonus
