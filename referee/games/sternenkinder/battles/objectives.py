"""Tactical objectives: who owns them, their points, and reminders of what they do."""

from referee.games.sternenkinder.battles.rounds import finish
from referee.games.sternenkinder.battles.state import ROLES, Battle, Objective, Role
from referee.games.sternenkinder.battles.umpire import Umpire
from referee.games.sternenkinder.data.units import units
from referee.language.slots import Name

POINTS_TO_WIN = 3
# In the order of the die that picks them.
GENERAL = {
    "radar": "one own unit's weapons reach 1 further (`set UNIT.reach`)",
    "fuel-depot": "one own unit moves 1 more (`set UNIT.move`) and turns like the next smaller class (`force move`)",
    "ammunition-depot": "one own unit rolls one more die with one weapon (roll it yourselves, and `set` the damage)",
    "hidden-jammer": "one enemy unit has −1 to hit this round (`set UNIT.aim -1`), and its components are off",
    "relay-station": "one enemy unit loses its move or its attack action",
    "civilian-spaceport": "each own unit within 1 regains 1 hull, or else 1 armor, or else 1 shield (`set`)",
}


def objective_names() -> list[str]:
    return [*GENERAL, *(unit.id for unit in units().values() if unit.kind == "objective")]


OBJECTIVE = Name("objective", lambda state: objective_names())


def find(battle: Battle, name: str) -> Objective | None:
    return next((objective for objective in battle.objectives if objective.name == name), None)


def owned(battle: Battle, role: Role) -> list[str]:
    return [objective.name for objective in battle.objectives if objective.owner == role]


def recall(umpire: Umpire, battle: Battle, objective: Objective) -> None:
    """The table applies an objective's ability."""
    if objective.owner:
        name, player = objective.name, battle.side(objective.owner).player
        ability = f"{GENERAL[name]}." if name in GENERAL else units()[name].note
        umpire.instruct(f"{player}'s {name} at {objective.at}: {ability}")


def take(umpire: Umpire, battle: Battle, objective: Objective, role: Role) -> None:
    objective.owner = role
    umpire.instruct(f"{battle.side(role).player} captures {objective.name}. Put a cube on it.")
    if len(owned(battle, role)) == len(battle.objectives):
        _win(umpire, battle, role, "holds every objective")
    else:
        recall(umpire, battle, objective)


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
