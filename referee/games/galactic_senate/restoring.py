"""Checking a state that a person may have edited."""

from collections import Counter

from referee.engine.restoring import all_known, insist_saved, known
from referee.games.galactic_senate.inputs.naming import is_a_name
from referee.games.galactic_senate.model.reference_sheet import TRANSPORT, TROOP, UNIT_TYPES
from referee.games.galactic_senate.model.state import ACTIONS, CHITS, Action, State
from referee.language.names import fold
from referee.reply import Term

LARGEST_AMOUNT = 10**9


def restore(state: State) -> None:
    _names(state)
    _board(state)
    _players(state)
    _progress(state)


def _names(state: State) -> None:
    planets, leaders = [it.name for it in state.planets], [it.name for it in state.leaders]
    uses = Counter(map(fold, (*state.names, *state.systems, *planets, *leaders)))
    for key, names in (("systems", state.systems), ("planets", planets), ("leaders", leaders)):
        for name in names:
            insist_saved(is_a_name(name), key, f'"{name}" is not one word that starts with a letter')
            insist_saved(uses[fold(name)] == 1, key, f"two things are called {name}")


def _pair(names: list[str], among: list[str], kind: str, key: str) -> list[str]:
    pair = all_known(names, among, kind, key)
    insist_saved(pair[0] != pair[1], key, f"{pair[0]} is there twice")
    return pair


def _working(terms: list[Term], key: str) -> None:
    insist_saved(all(abs(term.amount) < LARGEST_AMOUNT for term in terms), key, "an amount is not a usable number")


def _board(state: State) -> None:
    planets = [planet.name for planet in state.planets]
    for index, link in enumerate(state.links):
        link.between = _pair(link.between, state.systems, "system", f"links[{index}].between")
    insist_saved(
        len({frozenset(it.between) for it in state.links}) == len(state.links), "links", "a link is there twice"
    )
    for index, planet in enumerate(state.planets):
        planet.system = known(planet.system, state.systems, "system", f"planets[{index}].system")
        planet.owner = known(planet.owner, state.names, "player", f"planets[{index}].owner")
        planet.terrain = planet.terrain and planet.terrain.lower()
        insist_saved(
            planet.terrain is None or is_a_name(planet.terrain), f"planets[{index}].terrain", "it must be one word"
        )
    for index, unit in enumerate(state.units):
        key = f"units[{index}]"
        unit.type = known(unit.type, UNIT_TYPES, "type of unit", f"{key}.type")
        unit.owner = known(unit.owner, state.names, "player", f"{key}.owner")
        is_in_space = unit.is_ship or unit.aboard
        unit.at = known(unit.at, *((state.systems, "system") if is_in_space else (planets, "planet")), f"{key}.at")
        _working(unit.trip, f"{key}.trip")
        if not unit.is_station:
            state.numbered[unit.type] = max(unit.number, state.numbered.get(unit.type, 0))
    for name, count in Counter(unit.name for unit in state.units).items():
        insist_saved(count == 1, "units", f"{name} is there twice")
    for index, unit in enumerate(state.units):
        if unit.aboard is not None:
            insist_saved(unit.type == TROOP, f"units[{index}].aboard", "only a troop rides in a transport")
            there = [it.name for it in state.units if it.type == TRANSPORT and it.at == unit.at]
            unit.aboard = known(unit.aboard, there, f"transport at {unit.at} called", f"units[{index}].aboard")
    for index, leader in enumerate(state.leaders):
        leader.owner = known(leader.owner, state.names, "player", f"leaders[{index}].owner")
        if leader.at is not None:
            leader.at = known(leader.at, [*state.systems, *planets], "system or planet", f"leaders[{index}].at")


def _players(state: State) -> None:
    planets = [planet.name for planet in state.planets]
    for seat, player in enumerate(state.players):
        key = f"players[{seat}]"
        player.home = player.home and known(player.home, planets, "planet", f"{key}.home")
        player.capital = player.capital and known(player.capital, planets, "planet", f"{key}.capital")
        player.chits = all_known(player.chits, CHITS, "chit", f"{key}.chits")
        player.laid = all_known(player.laid, CHITS, "chit", f"{key}.laid")
        player.explored = all_known(player.explored, state.systems, "system", f"{key}.explored")
        player.yellow = all_known(player.yellow, state.names, "player", f"{key}.yellow")
        player.red = all_known(player.red, state.names, "player", f"{key}.red")
    for index, relation in enumerate(state.relations):
        relation.between = _pair(relation.between, state.names, "player", f"relations[{index}].between")


def restore_action(state: State, action: Action, key: str) -> None:
    action.player = known(action.player, state.names, "player", f"{key}.player")
    _working(action.working, f"{key}.working")


def _progress(state: State) -> None:
    state.ruler = state.ruler and known(state.ruler, state.names, "player", "ruler")
    state.winners = all_known(state.winners, state.names, "player", "winners")
    insist_saved(
        bool(state.winners) == (state.phase == "over"), "winners", 'there are winners exactly when the phase is "over"'
    )
    if state.action:
        restore_action(state, state.action, "action")
    for index, action in enumerate(state.actions):
        restore_action(state, action, f"actions[{index}]")
        insist_saved(action.phase in ACTIONS, f"actions[{index}].phase", "it must be one of the five actions")
    state.this_round.done = all_known(state.this_round.done, state.names, "player", "this_round.done")
    if battle := state.battle:
        battle.system = known(battle.system, state.systems, "system", "battle.system")
        battle.sides = _pair(battle.sides, state.names, "player", "battle.sides")
        battle.turn = known(battle.turn, battle.sides, "side", "battle.turn")
        others = [name for name in state.names if name not in battle.sides]
        battle.allies = {
            known(ally, others, "ally", "battle.allies"): known(side, battle.sides, "side", "battle.allies")
            for ally, side in battle.allies.items()
        }
        battle.short = all_known(battle.short, [*battle.sides, *battle.allies], "side", "battle.short")
        battle.passed = all_known(battle.passed, battle.sides, "side", "battle.passed")
