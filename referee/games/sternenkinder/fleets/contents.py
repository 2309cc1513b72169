"""What a fleet holds by its roster, and the speed that follows from that. Without the option, no fleet has one.

Which fleets have a roster is public. All else lies behind `unseal`, and no message names a unit or a figure.
"""

from collections import Counter
from collections.abc import Iterable

from referee.engine.sealing import break_seal
from referee.games.sternenkinder.battles.blueprints import Blueprint
from referee.games.sternenkinder.data.geometry import order
from referee.games.sternenkinder.fleets.designs import Design, read_design
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import Piece


def aboard(state: State, player: Player, fleets: Iterable[str]) -> list[Design]:
    return [read_design(text, state) for name in fleets for text in player.pieces[name].roster]


def types(designs: Iterable[Design]) -> Counter[str]:
    return Counter(design.type for design in designs)


def strike(state: State, fleet: Piece, kind: str, fitted: str | None = None) -> bool:
    """Takes one unit of that type off the roster, with those items if they are given. Returns whether one was there."""
    for text in fleet.roster:
        design = read_design(text, state)
        if design.type == kind and fitted in (None, design.blueprint.fitted):
            fleet.roster.remove(text)
            return True
    return False


def unseal(play: Stern, *owners: str) -> None:
    """Before anything depends on those players' rosters; with none named, on anybody's."""
    break_seal(play, *owners, of="the secret rosters")


def listed(state: State, player: Player, name: str) -> list[str]:
    return player.pieces.get(name, Piece("")).roster


def fleet_speed(state: State, player: Player, name: str) -> int | None:
    """Of its slowest ship. Ground units are carried, and so are small craft without a speed of their own."""
    if not listed(state, player, name):
        return None
    ships = [(it.speed, it.blueprint.unit) for it in aboard(state, player, [name]) if it.is_ship]
    speeds = [(unit.strategic_move if own is None else own, unit) for own, unit in ships]
    steps = min((steps for steps, unit in speeds if steps or not unit.has("small")), default=0)
    return steps - 1 if steps > 1 and is_shaken(state, player.pieces[name]) else steps


def is_shaken(state: State, fleet: Piece) -> bool:
    """Whether it retreated last round, which costs 1 speed."""
    return bool(fleet.retreated) and fleet.retreated == state.round - 1


def fleet_hexes(player: Player) -> list[str]:
    return sorted({player.pieces[name].at for name in player.named("f") if not player.pieces[name].away}, key=order)


def rostered(player: Player) -> list[str]:
    return [name for name in player.named("f") if player.pieces[name].roster]


def unrostered(player: Player, label: str) -> list[str]:
    return [name for name in player.fleets_at(label) if not player.pieces[name].roster]


def is_settled(state: State, label: str) -> bool:
    """Whether the rosters say who controls the hex."""
    return state.options.rosters and not any(unrostered(player, label) for player in state.players)


def has_rosters(state: State) -> bool:
    return any(piece.roster for player in state.players for piece in player.pieces.values())


def as_rostered(ship: Blueprint, alike: list[Blueprint]) -> Blueprint:
    """A ship named by its hull alone is fitted as the roster has it."""
    return ship if ship.fitted or ship in alike or not alike else alike[0]
