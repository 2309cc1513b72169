"""The systems and their links, with the planets and ships in each."""

from collections.abc import Iterable

from msgspec.structs import replace

from referee import blocks
from referee.games.galactic_senate.board import galaxy
from referee.games.galactic_senate.inputs.gaps import Gaps, known_figure
from referee.games.galactic_senate.model.pieces import Planet, Unit
from referee.games.galactic_senate.model.state import State
from referee.games.galactic_senate.views.public_figures import piece


def star_map(state: State) -> blocks.LinkMap:
    links = [blocks.Link((it.between[0], it.between[1]), it.distance) for it in state.links]
    ranges = {player: set(galaxy.in_range(state, player)) for player in state.names}
    systems = [
        replace(star_system(state, name), supplies=[_supply(state, it, name) for it in ranges if name in ranges[it]])
        for name in state.systems
    ]
    return blocks.LinkMap(systems, links, blocks.owners(state.names))


def _supply(state: State, player: str, system: str) -> blocks.Supply:
    gaps = Gaps(state)
    has = galaxy.supply(gaps, player, system).total
    return blocks.Supply(player, None if gaps.missing else has, galaxy.demand(state, player, system).total)


def star_system(state: State, name: str) -> blocks.System:
    planets = [blocks.Planet(it.name, it.owner, described(state, it)) for it in state.planets if it.system == name]
    here = [unit for unit in state.units if unit.at == name and (unit.is_ship or unit.aboard)]
    ships = [_ship(state, ship) for owner in state.names for ship in here if ship.owner == owner]
    return blocks.System(name, planets, ships)


def with_cargo(state: State, ships: list[Unit]) -> list[Unit]:
    return [*ships, *state.cargo(ships)]


def _ship(state: State, ship: Unit) -> blocks.Piece:
    endures = known_figure(state, ship, "armour")
    return blocks.Piece(ship.name, ship.owner, ship.type, damage=ship.damage, endures=endures)


def described(state: State, planet: Planet) -> str:
    parts = [planet.terrain or "outpost"]
    if state.is_homeworld(planet):
        parts[0] += " homeworld"
    elif state.player(planet.owner).capital == planet.name:
        parts.append("capital")
    if planet.is_colony:
        parts.append(f"pop {planet.pop}")
    if planet.morale:
        parts.append(f"morale {planet.morale:+}")
    parts += [pieces_listed([it]) for it in state.units if it.at == planet.name and it.owner == planet.owner]
    parts += [f"{it.owner}'s {pieces_listed([it])}" for it in state.troops(planet) if it.owner != planet.owner]
    return ", ".join(parts)


def pieces_listed(units: Iterable[Unit]) -> str:
    return ", ".join(f"{piece(unit)} ({unit.damage} damage)" if unit.damage else piece(unit) for unit in units)
