"""The map of the galaxy, and one system in words."""

from referee.blocks import Block, Drawing, Grid, Line
from referee.english import counted
from referee.games.sternenkinder.data.geometry import axial, order
from referee.games.sternenkinder.data.tables import spelt
from referee.games.sternenkinder.effects.routes import is_connected
from referee.games.sternenkinder.model.state import State
from referee.games.sternenkinder.model.systems import System
from referee.maps import hexes

CAPTIONS = {
    "unknown": "",
    "galactic center": "CENTER",
    "asteroids": "astero",
    "deep space": "deep",
    "anomaly": "anomal",
    "black hole": "HOLE",
    "storm": "STORM",
    "supernova": "NOVA",
}


def _caption(state: State, system: System) -> str:
    if not system.owner:
        if system.wonder:
            return "WONDER"
        return CAPTIONS.get(system.kind, system.kind)
    alike = sum(name[:4] == system.owner[:4] for name in state.names) > 1
    return f"{f'#{state.names.index(system.owner) + 1}' if alike else system.owner[:4]} {system.level}"


def galaxy_map(state: State) -> list[Block]:
    manned = {piece.at for player in (*state.players, state.neutral) for piece in player.pieces.values()}
    cells = {}
    for label in state.tiles:
        system = state.at(label)
        marks = "=" * system.route + ("!" if system.blockade else "*" * (label in manned))
        cells[axial(label)] = label + marks, _caption(state, system)
    rows = []
    for player in (*state.players, *[state.neutral] * bool(state.neutral.pieces)):
        places = sorted({piece.at for piece in player.pieces.values()}, key=order)
        rows.append((player.name, "; ".join(f"{at} {', '.join(player.pieces_at(at))}" for at in places) or "no pieces"))
    key = Line("= route, * pieces, ! blockade. A colony shows its owner and level.", "quiet")
    return [Drawing(hexes.drawing(cells)), key, Grid(rows)]


def described(state: State, label: str, *, owner: bool = True) -> str:
    system = state.at(label)
    kind = "face down" if system.kind == "unknown" else system.kind
    whose = f"{system.owner}'s " * bool(owner and system.owner)
    parts = [
        f"{whose}{kind}" + f", level {system.level}" * bool(system.level),
        counted(map(spelt, system.yields), ""),
        counted(system.buildings, ""),
        f"shield {system.shield}" * bool(system.shield),
        f"bombardment eyes {system.bombardment}" * bool(system.bombardment),
        f"{system.embassy}'s embassy" * bool(system.embassy),
        f"{system.holder}'s {system.wonder}, level {system.eyes}" * bool(system.wonder),
        f"{system.eyes} eyes of {system.depth}" * bool(system.depth),
        f"{system.branch}'s branch office" * bool(system.branch),
        *(f"{it.holder} holds its {it.building}" for it in system.leases),
        *(f"{name}'s mine" for name in system.mines),
        f"cult network {system.cult}" * bool(system.cult),
        "trade route" * system.route,
        *system.marks,
        "connected" * is_connected(state, label),
        f"blockaded by {system.blockade}" * bool(system.blockade),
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
