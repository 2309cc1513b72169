"""What players call the pieces, the planets and the units of a battle."""

from referee.games.sternenkinder.battles.state import ongoing
from referee.games.sternenkinder.data.units import units
from referee.games.sternenkinder.model.state import State
from referee.games.sternenkinder.model.systems import PIECE_NAMES
from referee.games.sternenkinder.model.turns import active, on_the_galaxy

_BY_THE_UNIT_ON_TURN = ("move", "fire", "capture", "withdraw", "recon", "repair", "end")


def other_names(state: State) -> dict[str, list[str]]:
    """Players' pieces share their labels, so a label has the names of all that bear it."""
    names = {unit.id: [unit.name] for unit in units().values()}
    for player in state.players:
        for label, piece in player.pieces.items():
            kind = PIECE_NAMES[label[0]]
            names.setdefault(label, []).extend([kind, f"{kind} {label[1:]}", *filter(None, [piece.character])])
    if on_the_galaxy(state) and (home := active(state).home):
        names[home] = ["homeworld", "home world", "home planet", "home", "capital"]
        names.setdefault(active(state).free_name("f"), []).extend(["fleet", "new fleet"])
    if state.battle and ongoing(state):
        kind = "troop" if state.battle.mode == "ground" else "ship"
        names |= {unit.id: [unit.type, unit.design.unit.name, kind] for unit in state.battle.units}
    return names


def facts_about(state: State) -> dict[str, list[str]]:
    facts = {
        label: [it.kind, it.owner or "", "colony planet" if it.owner else ""] for label, it in state.systems.items()
    }
    for player in state.players:
        for label, piece in player.pieces.items():
            facts.setdefault(label, []).extend([player.name, piece.at, "ship"])
    if state.battle and ongoing(state):
        facts |= {unit.id: [state.battle.owner(unit), unit.at, "enemy ship"] for unit in state.battle.units}
        if on_turn := state.battle.current:
            facts |= {
                verb: [on_turn.id, on_turn.type, on_turn.design.unit.name, "ship"] for verb in _BY_THE_UNIT_ON_TURN
            }
    return facts
