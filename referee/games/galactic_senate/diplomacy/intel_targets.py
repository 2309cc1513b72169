"""What an intel action is aimed at, and whom that affects."""

from collections.abc import Sequence

from msgspec import Struct

from referee.english import joined
from referee.errors import Refused
from referee.games.galactic_senate.board.galaxy import contacts, in_range
from referee.games.galactic_senate.board.placing import pick
from referee.games.galactic_senate.inputs.naming import (
    LEADER,
    PLACE,
    PLANET,
    PLAYER,
    PLAYERS,
    SYSTEM,
    UNIT,
    UNITS,
    Wanted,
)
from referee.games.galactic_senate.inputs.offers import At, names_of
from referee.games.galactic_senate.model import sums
from referee.games.galactic_senate.model.pieces import Leader, Planet, Unit
from referee.games.galactic_senate.model.reference_sheet import Mission
from referee.games.galactic_senate.model.state import Player, Senate, State
from referee.language.slots import ListOf, Offer, Text


class Target(Struct):
    """`victims` are the players affected, and `units` has a name for each point of sabotage.

    A scan has no victim, but whoever is in the `system` may defend it.
    """

    name: str
    victims: list[str] = []
    units: list[Unit] = []
    leader: Leader | None = None
    colony: Planet | None = None
    system: str | None = None


class TargetText(Text[State]):
    def completions(self, start: str, state: State) -> list[str]:
        return [name for slot in (PLAYER, PLACE, LEADER, UNIT) for name in slot.completions(start, state)]

    def options(self, at: At) -> Sequence[Offer]:
        try:
            mission = sums.mission(at.given["action"], at.given["intel"])
        except Refused:
            return []
        state, met = at.state, contacts(at.state, at.player)
        match mission.target:
            case "system":
                return in_range(state, at.player)
            case "player":
                return met
            case "pair":
                return [_pair_among(met)]
            case "leader":
                return names_of(leader for leader in state.leaders if leader.owner in met)
            case "colony":
                return names_of(colony for name in met for colony in state.colonies_of(name))
            case "units":
                return [_points_among(names_of(unit for unit in state.units if unit.owner in met), mission.amount)]


def _pair_among(players: list[str]) -> ListOf[Player, State]:
    def left(at: At) -> list[str]:
        return [name for name in players if name not in names_of(at.items)] if len(at.items) < 2 else []

    return ListOf(PLAYER.offering(left), counts=False, enough=lambda at: len(at.items) == 2)


def _points_among(units: list[str], points: int) -> ListOf[Wanted, State]:
    """One unit for all the points, or one for each."""
    unit = UNITS.item.offering(lambda at: units if len(at.items) < points else [])
    return ListOf(unit, enough=lambda at: len(at.items) in (1, points))


def take_aim(play: Senate, player: Player, mission: Mission, text: str) -> Target:
    state = play.state
    match mission.target:
        case "system":
            system = SYSTEM.read(text, state)
            play.require(system not in player.explored, "spy-scan", f"{player.name} has already explored {system}.")
            play.require(
                system in in_range(state, player.name), "spy-scan", f"{system} is out of {player.name}'s range."
            )
            return Target(system, system=system)
        case "player":
            name = PLAYER.read(text, state).name
            return Target(name, [name])
        case "pair":
            names = [it.name for it in PLAYERS.read(text, state)]
            play.insist(len(names) == len({*names}) == 2, "spy-break", "Name the two players whose treaty is to break.")
            return Target(joined(names), names)
        case "leader":
            leader = LEADER.read(text, state)
            return Target(leader.name, [leader.owner], leader=leader)
        case "colony":
            colony = PLANET.read(text, state)
            play.require(colony.is_colony, "spy-incite", f"{colony.name} is an outpost, not a colony.")
            tried = colony.name in state.this_round.incited
            play.require(not tried, "spy-incite", f"Somebody has already tried to incite {colony.name} this round.")
            return Target(colony.name, [colony.owner], colony=colony)
        case "units":
            return _aim_at_units(play, player, mission.amount, text)


def _aim_at_units(play: Senate, player: Player, points: int, text: str) -> Target:
    wanted = UNITS.read(text, play.state)
    spread = f", or {points} names for a point each (a name may repeat)" if points > 1 else ""
    play.insist(len(wanted) in (1, points), "spy-sabotage", f"Name one unit{spread}.")
    units = [it.unit for it in wanted if it.unit]
    by_type = [it for it in wanted if not it.unit]
    units += pick(
        play, by_type, lambda it: it.owner != player.name and it not in units, "The others have too few of the type {}."
    )
    names, owners = dict.fromkeys(it.name for it in units), dict.fromkeys(it.owner for it in units)
    return Target(joined(names), list(owners), units * (points // len(units)))


def defenders(state: State, aim: Target, spy: str) -> list[str]:
    """Whose Intel may defend."""
    if aim.system is None:
        return aim.victims
    settled = {planet.owner for planet in state.planets if planet.system == aim.system}
    return [it.name for it in state.others(spy) if it.name in settled or state.ships(it.name, aim.system)]


def is_at_home(state: State, aim: Target) -> bool:
    if aim.system:
        return any(planet.system == aim.system and state.is_homeworld(planet) for planet in state.planets)
    places = [(it.owner, it.at) for it in aim.units] + ([(aim.colony.owner, aim.colony.name)] if aim.colony else [])
    if aim.leader and aim.leader.at:
        places.append((aim.leader.owner, aim.leader.at))
    homes = {player.name: state.system_of(player.home) for player in state.players if player.home}
    return any(homes.get(owner) == state.system_of(place) for owner, place in places)
