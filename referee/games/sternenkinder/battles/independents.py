"""The four independent objectives of distant wars, and the eyes that they earn as units."""

from referee.engine.play import change
from referee.games.sternenkinder.battles import board
from referee.games.sternenkinder.battles.blueprints import MOST_UNITS
from referee.games.sternenkinder.battles.shots import Shot
from referee.games.sternenkinder.battles.specials import summon
from referee.games.sternenkinder.battles.state import MOST_EYES, Battle, Combatant, Objective, Role
from referee.games.sternenkinder.battles.umpire import Umpire

CORRESPONDENT, SCAVENGERS, SATELLITE, TOURISTS = "war-correspondent", "scavengers", "spy-satellite", "war-tourists"
RANGES = {CORRESPONDENT: 3, SCAVENGERS: 1, SATELLITE: 5, TOURISTS: 2}
SALVAGE, HEAVY_DAMAGE, HITS_FOR_A_STORY = 2, 4, 2


def _watching(battle: Battle, name: str, *scene: Combatant) -> Objective | None:
    """That objective, if it is a living unit near enough to any of those."""
    for objective in battle.objectives:
        if objective.name == name and objective.unit and (unit := battle.unit(objective.unit)).status == "active":
            return objective if any(it.at and board.apart(unit.at, it.at) <= RANGES[name] for it in scene) else None
    return None


def earn(umpire: Umpire, objective: Objective, eyes: int, why: str) -> None:
    had, objective.eyes = objective.eyes, min(MOST_EYES, objective.eyes + eyes)
    umpire.instruct(f"The {objective.name}, {why}: {change('eyes', had, objective.eyes)}.")


def see_loss(umpire: Umpire, battle: Battle, unit: Combatant) -> None:
    for name, eyes in ((CORRESPONDENT, 1), (SCAVENGERS, SALVAGE)):
        if objective := _watching(battle, name, unit):
            earn(umpire, objective, eyes, f"for the end of {unit.id}")


def see_volley(umpire: Umpire, battle: Battle, shot: Shot, hits: int, landed: int) -> None:
    scene, damage = (shot.shooter, shot.target or shot.shooter), landed * len(shot.profile.damage)
    if correspondent := _watching(battle, CORRESPONDENT, scene[1]):
        if damage >= HEAVY_DAMAGE:
            earn(umpire, correspondent, 1, "for a heavy hit")
        elif hits >= HITS_FOR_A_STORY and not landed:
            earn(umpire, correspondent, 1, "for a full parry")
    if damage and (tourists := _watching(battle, TOURISTS, *scene)) and tourists.owner:
        _bring_tourists(umpire, battle, tourists.owner)


def _bring_tourists(umpire: Umpire, battle: Battle, role: Role) -> None:
    zone = (at for at in board.names(battle.rules).values() if board.zone(battle, at) == role)
    free = next((at for at in zone if not board.occupants(battle, at) and at != board.black_hole(battle)), None)
    if free and len(battle.side(role).units) < MOST_UNITS:
        unit = summon(battle, role, TOURISTS, free, TOURISTS)
        unit.acted = True
        umpire.instruct(f"That draws more tourists: put a corvette on {unit.at}, as {unit.id}.")


def begin_round(umpire: Umpire, battle: Battle, objective: Objective) -> None:
    """The scavengers work a wreck, and the satellite loses a target that has got away."""
    if objective.name == SCAVENGERS:
        if any(tile == "wreck" and board.apart(at, objective.at) <= 1 for at, tile in battle.tiles.items()):
            earn(umpire, objective, SALVAGE, "beside a wreck")
    elif objective.name == SATELLITE and objective.tracked:
        target = battle.unit(objective.tracked[0])
        if not (target.present and can_track(battle, battle.unit(objective.unit), target)):
            objective.tracked = []
            umpire.instruct(f"The {SATELLITE} has lost {target.id}: take its blue eyes off.")


def can_track(battle: Battle, satellite: Combatant, target: Combatant) -> bool:
    from referee.games.sternenkinder.battles.routes import is_in_sight

    return board.apart(satellite.at, target.at) <= RANGES[SATELLITE] and is_in_sight(battle, satellite, target.at)


def halve(umpire: Umpire, battle: Battle, objective: Objective, captor: Role) -> None:
    """The captors take the larger half."""
    if objective.name in RANGES and objective.eyes:
        taken, seized = objective.eyes - objective.eyes // 2, battle.side(captor).seized
        seized[objective.name] = min(MOST_EYES, seized.get(objective.name, 0) + taken)
        earn(umpire, objective, -taken, f"as {battle.side(captor).player} takes {taken}")


def earnings(battle: Battle) -> dict[str, int]:
    """What each has to show once the battle is over."""
    left = (it for it in battle.objectives if not it.unit or battle.unit(it.unit).status != "destroyed")
    eyes = {it.name: it.eyes for it in left if it.name in RANGES} | battle.secured
    eyes[TOURISTS] = sum(unit.summoner == TOURISTS and unit.status != "destroyed" for unit in battle.units)
    return {name: count for name, count in eyes.items() if count}
