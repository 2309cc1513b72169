"""All that is public, by label, for `check`, `set` and `undo` to compare."""

from itertools import combinations

from msgspec import structs

from referee.engine.game import Figure
from referee.games.galactic_senate.inputs.gaps import public_definitions
from referee.games.galactic_senate.model.pieces import Unit
from referee.games.galactic_senate.model.reference_sheet import SHEET
from referee.games.galactic_senate.model.state import STOCKS, Player, State


def figures(state: State) -> dict[str, Figure]:
    """An empty text stands for a figure that isn't worth a mention."""
    found = _of_the_game(state)
    for player in state.players:
        found |= {f"{player.name}'s {label}": figure for label, figure in _of_player(state, player).items()}
    for one, other in combinations(state.names, 2):
        found[f"{one} and {other}"] = relation_between(state, one, other)
    found |= _of_the_board(state)
    for thing, values in public_definitions(state).items():
        found |= {f"{thing}.{key}": value for key, value in values.items()}
    return found


def _of_the_game(state: State) -> dict[str, Figure]:
    return {
        "Round": state.round,
        "Phase": state.called(state.phase),
        "Last round": "yes" if state.last_round else "",
        "Open action": ", ".join(action.player for action in state.open_actions),
        "Ruler": state.ruler or "",
        "Battle": f"{state.battle.system}, {state.turn}'s turn" if state.battle else "",
        "Allies in the battle": list(state.battle.allies) if state.battle else [],
        "Done with the phase": state.this_round.done,
        "Motion": state.this_round.motion or "",
        "Systems": state.systems,
    }


def _of_player(state: State, player: Player) -> dict[str, Figure]:
    return {
        **{label: getattr(player, stock) for stock, label in STOCKS.items()},
        **{f"{key} bonus": bonus for key, bonus in structs.asdict(player.bonus).items()},
        "capital": player.capital or "",
        "ban": player.ban or "",
        "reserved LP": player.reserved,
        "FP from scrap": player.food,
        "flipped chits": player.chits,
        "explored systems": player.explored,
        "chits": "sealed" if player.laid else "",
        "yellow casus belli": player.yellow,
        "red casus belli": player.red,
        "leaders": leaders_listed(state, player),
    }


def _of_the_board(state: State) -> dict[str, Figure]:
    found: dict[str, Figure] = {f"Link {' to '.join(link.between)}": link.distance for link in state.links}
    for planet in state.planets:
        found[f"{planet.owner}'s planets"] = [it.name for it in state.planets_of(planet.owner)]
        found[f"{planet.name}'s population"] = planet.pop or ""
        found[f"{planet.name}'s morale"] = planet.morale or ""
        found[f"{planet.name}'s potential"] = "" if planet.potential is None else planet.potential
    for owner, place in dict.fromkeys((unit.owner, unit.at) for unit in state.units):
        found[f"{owner}'s units at {place}"] = [piece(unit) for unit in state.units_of(owner) if unit.at == place]
    return found | {f"{unit.name}'s damage": unit.damage for unit in state.units if unit.damage}


def relation_between(state: State, one: str, other: str) -> str:
    relation = state.relation(one, other)
    if relation.war:
        return "at war"
    return f"level {relation.level}, {SHEET.treaties[relation.level - 1]}" if relation.level else "no treaty"


def leaders_listed(state: State, player: Player) -> list[str]:
    return [
        f"{it.name}{f' at {it.at}' if it.at else ''}{' (inactive)' if it.state == 'inactive' else ''}"
        for it in state.leaders_of(player.name)
    ]


def piece(unit: Unit) -> str:
    if unit.aboard:
        return f"{unit.name} aboard {unit.aboard}"
    return f"level {unit.number} station" if unit.is_station else unit.name
