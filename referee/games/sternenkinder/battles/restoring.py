"""Checking a battle in a save that a person may have edited."""

from typing import Any

from referee.engine.restoring import all_known, insist_saved, known
from referee.errors import Invalid
from referee.games.sternenkinder.battles import board
from referee.games.sternenkinder.battles.blueprints import blueprint, suits
from referee.games.sternenkinder.battles.independents import RANGES
from referee.games.sternenkinder.battles.objectives import objective_names
from referee.games.sternenkinder.battles.state import COLORS, ROLES, Battle, BattleState, Combatant
from referee.games.sternenkinder.data.units import units


def restore(state: BattleState[Any], battle: Battle) -> None:
    battle.rules.restore_map("battle.rules")
    for role in ROLES:
        side = battle.side(role)
        side.pilot = side.pilot and known(side.pilot, state.names, "player", f"battle.{role}.pilot")
        if not side.pilot:
            side.player = known(side.player, state.names, "player", f"battle.{role}.player")
        side.allies = all_known(side.allies, state.names, "player", f"battle.{role}.allies")
        for index, unit in enumerate(side.units):
            key, proper = f"battle.{role}.units[{index}]", f"{COLORS[role]}{index + 1}"
            insist_saved(unit.id == proper, f"{key}.id", f"units are numbered in order, so this one is {proper}")
            insist_saved(unit.ally in ("", *side.allies), f"{key}.ally", "that is none of the side's allies")
            _restore_unit(battle, unit, key)
    insist_saved(
        battle.attacker.player != battle.defender.player, "battle.defender.player", "a battle takes two players"
    )
    for name in ("queue", "fallen"):
        listed = getattr(battle, name)
        insist_saved(
            set(listed) <= {unit.id for unit in battle.units}, f"battle.{name}", "it names a unit that isn't there"
        )
    turns = battle.stage == "combat" and battle.mode != "easy"
    insist_saved(turns or not battle.queue, "battle.queue", "no unit takes a turn now")
    mapped = battle.tiles or battle.objectives or battle.fallen
    insist_saved(
        battle.mode == "space" or not mapped, "battle.mode", "only a space battle has tiles, objectives and wrecks"
    )
    for name in (*battle.secured, *battle.attacker.seized, *battle.defender.seized):
        insist_saved(name in RANGES, "battle", f'"{name}" is no independent objective')
    for at in battle.tiles:
        _check_hex(battle, at, "battle.tiles")
    for objective in battle.objectives:
        objective.name = known(objective.name, objective_names(), "objective", "battle.objectives")
        _check_hex(battle, objective.at, "battle.objectives")
        known_unit = {objective.unit, *objective.tracked} - {""} <= {unit.id for unit in battle.units}
        insist_saved(known_unit, "battle.objectives", "it names a unit that isn't there")


def _restore_unit(battle: Battle, unit: Combatant, key: str) -> None:
    unit.type, unit.arena = known(unit.type, units(), "unit", f"{key}.type"), battle.arena
    insist_saved(
        suits(units()[unit.type], battle.arena), f"{key}.type", f"{unit.type} has no part in a {battle.mode} battle"
    )
    try:
        blueprint(unit.type, unit.fitted, unit.arena)
    except Invalid as error:
        raise Invalid(f"state.{key}.fitted: {error}") from None
    insist_saved(unit.hull or unit.status != "active", f"{key}.hull", 'a unit without hull needs status = "destroyed"')
    insist_saved(unit.status != "doomed" or battle.mode != "easy", f"{key}.status", "nobody is doomed in easy combat")
    if battle.mode == "space":
        _check_hex(battle, unit.at, f"{key}.at")
    else:
        insist_saved(not unit.at, f"{key}.at", "this battle has no map")


def _check_hex(battle: Battle, at: str, key: str) -> None:
    insist_saved(board.on_map(battle.rules, at), key, f'the map has no hex "{at}"')
