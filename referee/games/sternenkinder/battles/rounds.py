"""The course of a battle: rounds, turns by initiative, and the end."""

from itertools import zip_longest

from referee.games.sternenkinder.battles.blueprints import FORTRESS, blueprint
from referee.games.sternenkinder.battles.state import Battle, Combatant, Role, Side, Turn, combatant
from referee.games.sternenkinder.battles.targets import ground_targets
from referee.games.sternenkinder.battles.umpire import Umpire
from referee.games.sternenkinder.battles.volley import remove


def start(umpire: Umpire, battle: Battle) -> None:
    battle.stage = "combat"
    for side in (battle.attacker, battle.defender):
        if FORTRESS in side.types("active") and "militia" in side.types("active"):
            side.units = [_as_infantry(unit) if unit.type == "militia" else unit for unit in side.units]
            umpire.say("Behind the fortress, the militia fight as infantry.")
    if not decided(battle):
        _begin_round(umpire, battle)
    settle(umpire, battle)


def _as_infantry(militia: Combatant) -> Combatant:
    return combatant(militia.id, blueprint("infantry", militia.fitted, "ground"), extra=True)


def decided(battle: Battle) -> bool:
    """Whether a side has nothing active or doomed left."""
    return not (_stands(battle.attacker) and _stands(battle.defender))


def _stands(side: Side) -> bool:
    return any(unit.status in ("active", "doomed") and not (unit.extra and unit.is_bystander) for unit in side.units)


def settle(umpire: Umpire, battle: Battle) -> None:
    """Goes on until a unit is on turn, or the battle is over."""
    while battle.stage == "combat":
        unit = battle.current
        if decided(battle):
            stands = any(not unit.is_bystander for unit in battle.attacker.active)
            finish(umpire, battle, "attacker" if stands else "defender")
        elif battle.mode == "easy":
            return
        elif unit is None:
            battle.queue = _next_in_line(battle)
            if not battle.queue:
                end_round(umpire, battle)
        elif not unit.present or _is_idle_building(battle, unit):
            _close_turn(umpire, battle, unit)
        else:
            unit.on_recon = False
            if unit.marks:
                _withhold_actions(battle, unit)
            return


def _withhold_actions(battle: Battle, unit: Combatant) -> None:
    battle.turn.moved |= "no move" in unit.marks
    if "no attack" in unit.marks:
        battle.turn.attack = "spent"


def _is_idle_building(battle: Battle, unit: Combatant) -> bool:
    return battle.mode == "ground" and unit.has("building") and next(ground_targets(battle, unit), None) is None


def turn_order(battle: Battle) -> list[Combatant]:
    """Those present who have not acted this round, as they would act."""
    waiting = [unit for unit in battle.units if unit.present and not unit.acted and unit.id not in battle.queue]
    order = [unit for unit in map(battle.unit, battle.queue) if unit.present]
    for value in sorted({unit.design.initiative for unit in waiting}, reverse=True):
        order += _interleaved(battle, [unit for unit in waiting if unit.design.initiative == value])
    return order


def _next_in_line(battle: Battle) -> list[str]:
    waiting = [unit for unit in battle.units if not unit.acted and unit.status in ("active", "doomed")]
    value = max((unit.design.initiative for unit in waiting), default=0)
    return [unit.id for unit in _interleaved(battle, [unit for unit in waiting if unit.design.initiative == value])]


def _interleaved(battle: Battle, equals: list[Combatant]) -> list[Combatant]:
    """Ships of one initiative alternate between the sides. On the ground, all the attackers go first."""
    if battle.mode == "ground":
        return equals
    sides = ([unit for unit in equals if unit.role == role] for role in ("attacker", "defender"))
    return [unit for pair in zip_longest(*sides) for unit in pair if unit]


def end_turn(umpire: Umpire, battle: Battle, unit: Combatant) -> None:
    battle.begun = True
    _close_turn(umpire, battle, unit)
    settle(umpire, battle)


def _close_turn(umpire: Umpire, battle: Battle, unit: Combatant) -> None:
    unit.acted, battle.turn = True, Turn()
    if unit.id in battle.queue:
        battle.queue.remove(unit.id)
    if unit.status == "doomed":
        remove(battle, unit)
        umpire.instruct(f"{unit} has had its turn, and is removed.")
    umpire.turn_ends(battle)


def end_round(umpire: Umpire, battle: Battle) -> None:
    if battle.mode == "ground" and not battle.begun:  # only idle buildings are left
        call_stalemate(umpire, battle)
        return
    umpire.round_ends(battle)
    if battle.stage == "combat" and battle.round == umpire.last_round:
        finish(umpire, battle, None)
    elif battle.stage == "combat":
        _begin_round(umpire, battle)


def _begin_round(umpire: Umpire, battle: Battle) -> None:
    battle.round, battle.begun = battle.round + 1, False
    for unit in battle.units:
        unit.acted, unit.decoy_spent, unit.eyes, unit.fired, unit.parried = False, False, 0, [], []
        unit.marks = []
    umpire.round_begins(battle)


def call_stalemate(umpire: Umpire, battle: Battle) -> None:
    battle.stalemate = True
    finish(umpire, battle, None)


def finish(umpire: Umpire, battle: Battle, winner: Role | None) -> None:
    battle.stage, battle.winner, battle.queue, battle.fallen, battle.turn = "over", winner, [], [], Turn()
    for unit in battle.units:
        if unit.status == "doomed":
            unit.status = "destroyed"
    umpire.battle_ends(battle)
