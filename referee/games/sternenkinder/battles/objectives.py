"""Tactical objectives: who owns them, their points, and reminders of what they do."""

from referee.engine.play import change
from referee.games.sternenkinder.battles import board, independents, specials
from referee.games.sternenkinder.battles.rounds import finish
from referee.games.sternenkinder.battles.state import ROLES, Battle, Combatant, Objective, Role
from referee.games.sternenkinder.battles.umpire import Umpire
from referee.games.sternenkinder.data.units import units
from referee.language.slots import Name

POINTS_TO_WIN = 3
# In the order of the die that picks them.
GENERAL = {
    "radar": "one own unit's weapons reach 1 further this round: `apply radar UNIT`",
    "fuel-depot": "one own unit moves 1 more and turns like the next smaller class: `apply fuel-depot UNIT`",
    "ammunition-depot": "one own unit's next volley has one more die: `apply ammunition-depot UNIT`",
    "hidden-jammer": "one enemy unit has −1 to hit this round, and its components are off: `apply hidden-jammer UNIT`",
    "relay-station": "one enemy unit loses its move or its attack action: `apply relay-station UNIT move`",
    "civilian-spaceport": "each own unit within 1 regains 1 hull, or else 1 armor, or else 1 shield",
}
APPLIED = {  # what follows `apply NAME` for a special one
    "envoy": "UNIT",
    "gravitron": "push HEX",
    "shield-accumulator": "UNIT N",
    "schemes": "torpedo UNIT",
    "chain-chunk": "UNIT",
    "spy-satellite": "UNIT",
}
DECISIVE = ("pirate-hideout", "gas-extraction-station")  # their capture wins the battle
SCHEMES_LOOT = 3


def objective_names() -> list[str]:
    return [*GENERAL, *(unit.id for unit in units().values() if unit.kind == "objective")]


OBJECTIVE = Name("objective", lambda state: objective_names())


def find(battle: Battle, name: str) -> Objective | None:
    return next((objective for objective in battle.objectives if objective.name == name), None)


def owned(battle: Battle, role: Role) -> list[str]:
    return [objective.name for objective in battle.objectives if objective.owner == role]


def grant(umpire: Umpire, battle: Battle, objective: Objective) -> None:
    """Its ability, as a round starts or on its capture. What needs a choice is left for `apply`."""
    objective.used = False
    if objective.owner:
        name, player = objective.name, battle.side(objective.owner).player
        ability = f"{GENERAL[name]}." if name in GENERAL else units()[name].note
        ability += f" Type `apply {name} {APPLIED[name]}`." if name in APPLIED else ""
        umpire.instruct(f"{player}'s {name} at {objective.at}: {ability}")
        if name == "civilian-spaceport":
            for unit in battle.side(objective.owner).active:
                if board.apart(unit.at, objective.at) <= 1:
                    _repair(umpire, unit)
        elif name == "schemes":
            independents.earn(umpire, objective, 1 + objective.growth, "this round")


def _repair(umpire: Umpire, unit: Combatant) -> None:
    worn = (layer for layer in ("hull", "armor", "shield") if getattr(unit, layer) < getattr(unit.design, layer))
    if layer := next(worn, None):
        setattr(unit, layer, getattr(unit, layer) + 1)
        umpire.say(f"  {unit.id} is repaired: {change(layer, getattr(unit, layer) - 1, getattr(unit, layer))}.")


def take(umpire: Umpire, battle: Battle, objective: Objective, role: Role) -> None:
    was_held, objective.owner = objective.owner, role
    umpire.instruct(f"{battle.side(role).player} captures {objective.name}. Put a cube on it.")
    if objective.name in DECISIVE and was_held:
        _win(umpire, battle, role, f"has taken the {objective.name}")
    elif len(owned(battle, role)) == len(battle.objectives):
        _win(umpire, battle, role, "holds every objective")
    elif objective.name != "schemes":
        independents.halve(umpire, battle, objective, role)
        specials.change_sides(umpire, battle, objective, role)
        grant(umpire, battle, objective)
    if objective.name == "schemes":
        battle.objectives.remove(objective)
        battle.side(role).spoils += SCHEMES_LOOT
        umpire.instruct(f"The schemes vanish, and are worth {SCHEMES_LOOT} loot whoever wins.")


def score(umpire: Umpire, battle: Battle) -> None:
    """At the end of a round."""
    red, blue = (len(owned(battle, role)) for role in ROLES)
    if red != blue:
        side = battle.attacker if red > blue else battle.defender
        side.points += 1
        lead = f"{max(red, blue)} objectives to {min(red, blue)}".replace("1 objectives", "1 objective")
        umpire.say(f"{side.player} holds {lead}: points {side.points - 1} → {side.points}.")
    check_points(umpire, battle)


def check_points(umpire: Umpire, battle: Battle) -> None:
    for role in ROLES:
        if battle.stage == "combat" and battle.side(role).points >= POINTS_TO_WIN:
            _win(umpire, battle, role, f"has {POINTS_TO_WIN} tactical points")


def _win(umpire: Umpire, battle: Battle, role: Role, reason: str) -> None:
    umpire.say(f"{battle.side(role).player} {reason}. {battle.enemy(role).player}'s units must retreat.")
    finish(umpire, battle, role)
