"""Troops and starbases: what carries them, and where they stand. That a marker is an army is no secret."""

from collections.abc import Iterable

from referee.games.sternenkinder.battles.blueprints import Blueprint, blueprint
from referee.games.sternenkinder.data.units import SIZES, units
from referee.games.sternenkinder.fleets.contents import aboard, rostered, unseal
from referee.games.sternenkinder.fleets.designs import read_design
from referee.games.sternenkinder.fleets.equipment import outfitted
from referee.games.sternenkinder.model.state import Player, State, Stern

EASY_ROOM = 3  # ground units to a fleet


def room(ships: Iterable[Blueprint]) -> int:
    """For how many ground units."""
    return sum(
        EASY_ROOM if ship.arena == "easy" and ship.unit.id != "defense" else ship.keywords.get("transporter", 0)
        for ship in ships
    )


def ships_in(state: State, player: Player, fleets: Iterable[str]) -> list[Blueprint]:
    return [outfitted(state, player, design.blueprint) for design in aboard(state, player, fleets) if design.is_ship]


def troops_in(state: State, player: Player, fleets: Iterable[str]) -> list[str]:
    return [design.type for design in aboard(state, player, fleets) if not design.is_ship]


def fittings(state: State, unit: str, owner: Player | None = None) -> list[Blueprint]:
    """All that a ship may be: as printed, as one of the table's blueprints, or with its owner's secret equipment."""
    printed = units()[unit]
    if printed.kind == "easy" or (state.easy and printed.kind == "unique"):
        return [blueprint(unit, "", "easy")]
    if printed.size not in SIZES:
        return []
    designs = (read_design(text, state).blueprint for text in state.blueprints.values() if text.split()[0] == unit)
    bare = blueprint(unit, "", "space")
    return [bare, *designs, *([outfitted(state, owner, bare)] if owner else ())]


def room_owned(state: State, player: Player, *, secretly: bool = False) -> int:
    """In all their ships together."""
    known = (fittings(state, unit, player if secretly else None) for unit in player.units)
    return sum(max((room([ship]) for ship in ships), default=0) for ships in known)


def unseal_ships(play: Stern, player: Player) -> None:
    """Before anything depends on their rosters or equipment, if they have any."""
    if rostered(player) or player.fitted:
        unseal(play, player.name)


def disembarks(state: State, player: Player, label: str, unit: str) -> bool:
    """Whether the unit can join and leave a marker there without a shipyard, as troops do on an own planet."""
    return units()[unit].kind == "ground" and state.at(label).owner == player.name


def note_armies(state: State) -> None:
    for player in state.players:
        for name, piece in player.pieces.items():
            if piece.roster:
                piece.army = not ships_in(state, player, [name])


def is_starbase(unit: str) -> bool:
    return units()[unit].size in SIZES and units()[unit].has("building")


def built_starbases(player: Player) -> list[str]:
    """The hexes that are public, since a starbase was built there."""
    return player.starbases[: sum(map(is_starbase, player.units))]


def starbases(state: State, player: Player) -> list[str]:
    """A hex for each one whose place is known. It reads the rosters."""
    owned = sum(map(is_starbase, player.units))
    fleets = ((player.pieces[name].at, aboard(state, player, [name])) for name in (player.named("f") if owned else ()))
    listed = [label for label, designs in fleets for design in designs if is_starbase(design.type)]
    return [*listed, *(label for label in player.starbases if label not in listed)][:owned]


def may_hide_a_starbase(player: Player) -> list[str]:
    """The hexes where, for all that the others know, a roster holds one."""
    return [player.pieces[name].at for name in rostered(player)] if any(map(is_starbase, player.units)) else []


def starbases_in(play: Stern, label: str) -> int:
    """Anybody's."""
    for player in play.state.players:
        if label in may_hide_a_starbase(player):
            unseal(play, player.name)
    return sum(starbases(play.state, player).count(label) for player in play.state.players)
