"""Special objectives as units on the map, and what they do unasked."""

from referee.games.sternenkinder.battles import board
from referee.games.sternenkinder.battles.blueprints import MOST_UNITS, blueprint
from referee.games.sternenkinder.battles.state import Battle, Combatant, Objective, Role, other
from referee.games.sternenkinder.battles.umpire import Umpire
from referee.games.sternenkinder.data.units import units

SHIELD_REGAINED = 2
LOST_WITH_THEIR_SUMMONER = "tear-of-the-himmel"


def take_the_field(umpire: Umpire, battle: Battle) -> None:
    """As the setup ends. Those with no printed hull stay markers."""
    for objective in battle.objectives:
        if (role := objective.owner) and objective.name in units() and units()[objective.name].hull:
            unit = summon(battle, role, objective.name, objective.at)
            objective.unit, objective.at = unit.id, unit.at
            umpire.instruct(f"{unit} is at {unit.at}. A player who is not in the battle flies it, if there is one.")
        elif role and objective.name == "pirate-hideout":
            for _ in [it for it in battle.objectives if it.owner == other(role)]:
                pirate = summon(battle, role, "pirate-fighter", objective.at, objective.name)
                umpire.instruct(f"The hideout launches {pirate} at {pirate.at}.")


def summon(battle: Battle, role: Role, kind: str, at: str, summoner: str = "") -> Combatant:
    """A unit for this battle only, as near to the hex as there is room."""
    at = board.nearest_free(battle, at)
    unit = battle.enlist(role, blueprint(kind, "", "space"), extra=True)
    unit.at, unit.facing, unit.summoner = at, "n" if role == "attacker" else "s", summoner
    return unit


def follow(umpire: Umpire, battle: Battle) -> None:
    """An objective is where its unit is, and gone with it."""
    for objective in [it for it in battle.objectives if it.unit]:
        unit = battle.unit(objective.unit)
        objective.at = unit.at
        if not unit.present:
            battle.objectives.remove(objective)
            umpire.say(f"The objective {objective.name} is out of the battle.")
            if unit.status == "withdrawn" and objective.eyes:
                battle.secured[objective.name] = objective.eyes
            _dismiss(umpire, battle, objective)


def _dismiss(umpire: Umpire, battle: Battle, objective: Objective) -> None:
    for unit in battle.units if objective.name == LOST_WITH_THEIR_SUMMONER else ():
        if unit.summoner == objective.name and unit.present:
            unit.status, unit.shield, unit.armor, unit.hull = "destroyed", 0, 0, 0
            umpire.instruct(f"{unit} goes with it, and counts as destroyed.")


def change_sides(umpire: Umpire, battle: Battle, objective: Objective, role: Role) -> None:
    """Its unit, and those that it has brought. Each gets a name of its new side, and has acted this round."""
    _dismiss(umpire, battle, objective)
    for old in [it for it in battle.enemy(role).active if objective.unit == it.id or it.summoner == objective.name]:
        old.status = "withdrawn"
        unit = summon(battle, role, old.type, old.at, old.summoner)
        unit.shield, unit.armor, unit.hull, unit.facing, unit.acted = *old.layers, old.facing, True
        old.summoner = ""
        objective.unit = unit.id if objective.unit == old.id else objective.unit
        umpire.instruct(f"{old} changes sides, and is {unit.id} from here on.")


def begin_round(umpire: Umpire, battle: Battle, objective: Objective) -> None:
    """Of one that is a unit."""
    unit = battle.unit(objective.unit)
    if objective.name == "shield-accumulator" and unit.shield < unit.design.shield:
        unit.shield = min(unit.design.shield, unit.shield + SHIELD_REGAINED)
        umpire.say(f"{unit} regenerates, to shield {unit.shield}.")
    elif objective.name == "neighborhood" and len(battle.side(unit.role).units) < MOST_UNITS:
        if board.apart(board.nearest_free(battle, unit.at), unit.at) != 1:
            return
        neighbor = summon(battle, unit.role, "neighbor", unit.at, objective.name)
        neighbor.acted = True  # it comes at initiative 0, after its own
        umpire.instruct(f"{unit.id} brings {neighbor} at {neighbor.at}: mark a bomber for it.")
