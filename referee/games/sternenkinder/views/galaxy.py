"""The map of the galaxy, and one system in words."""

from referee.blocks import Block, Grid, Hex, HexMap, Line, Piece, Sign, owners
from referee.english import counted
from referee.games.sternenkinder.data.geometry import axial
from referee.games.sternenkinder.data.tables import spelt
from referee.games.sternenkinder.effects.routes import is_connected
from referee.games.sternenkinder.fleets.holds import built_starbases
from referee.games.sternenkinder.model.state import State
from referee.games.sternenkinder.model.systems import PIECE_NAMES

CAPTIONS = {
    "galactic center": "CENTER",
    "asteroids": "astero",
    "deep space": "deep",
    "anomaly": "anomal",
    "black hole": "HOLE",
    "storm": "STORM",
    "supernova": "NOVA",
}
SIGNS: dict[str, Sign] = {
    "planet": "planet",
    "homeworld": "planet",
    "galactic center": "star",
    "asteroids": "rocks",
    "nebula": "cloud",
    "deep space": "void",
    "anomaly": "riddle",
    "black hole": "hole",
    "storm": "storm",
    "supernova": "burst",
}


def _hex(state: State, label: str) -> Hex:
    system, (q, r) = state.at(label), axial(label)
    return Hex(
        name=label,
        q=q,
        r=r,
        terrain="" if system.kind == "unknown" else system.kind,
        caption="WONDER" if system.wonder else CAPTIONS.get(system.kind, ""),
        sign=SIGNS.get(system.kind),
        dangerous=system.dangerous,
        owner=system.owner,
        level=system.level,
        objective=system.wonder,
        route=system.route,
        blockade=system.blockade,
        pieces=[
            Piece(name, player.name, PIECE_NAMES[name[0]], civilian=not name.startswith("f"))
            for player in (*state.players, state.neutral)
            for name in player.pieces_at(label)
        ],
    )


def galaxy_map(state: State) -> list[Block]:
    hexes = [_hex(state, label) for label in state.tiles]
    return [HexMap(hexes, owners(state.names))]


def described(state: State, label: str, *, owner: bool = True) -> str:
    system = state.at(label)
    kind = "face down" if system.kind == "unknown" else system.kind
    whose = f"{system.owner}'s " if owner and system.owner else ""
    parts = [
        f"{whose}{kind}" + (f", level {system.level}" if system.level else ""),
        counted(map(spelt, system.yields), ""),
        counted(system.buildings, ""),
        f"shield {system.shield}" if system.shield else "",
        f"bombardment eyes {system.bombardment}" if system.bombardment else "",
        f"{system.embassy}'s embassy" if system.embassy else "",
        f"{system.holder}'s {system.wonder}, level {system.eyes}" if system.wonder else "",
        f"{system.eyes} eyes of {system.depth}" if system.depth else "",
        f"{system.branch}'s branch office" if system.branch else "",
        *(f"{it.holder} holds its {it.building}" for it in system.leases),
        *(f"{name}'s mine" for name in system.mines),
        f"cult network {system.cult}" if system.cult else "",
        *(f"{it.name}'s starbase" for it in state.players if label in built_starbases(it)),
        "trade route" if system.route else "",
        *system.marks,
        "connected" if is_connected(state, label) else "",
        f"blockaded by {system.blockade}" if system.blockade else "",
        *(f"{name}'s network {level}" for name, level in sorted(system.networks.items())),
        *(f"{name}'s guard {level}" for name, level in sorted(system.guards.items())),
    ]
    return "; ".join(filter(None, parts))


def system_card(state: State, label: str) -> list[Block]:
    pieces = [
        (it.name, ", ".join(it.pieces_at(label))) for it in (*state.players, state.neutral) if it.pieces_at(label)
    ]
    return [
        Line(f"{label}: {described(state, label)}."),
        Grid([*pieces, ("next to", ", ".join(state.neighbors(label)))]),
    ]
