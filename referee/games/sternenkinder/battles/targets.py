"""Whom a unit may attack without a map, and whom the default policy picks."""

from collections.abc import Iterator

from referee.errors import Refused
from referee.games.sternenkinder.battles.blueprints import ANTIORBITAL_GUN, FORTRESS
from referee.games.sternenkinder.battles.shots import FROM_ASTERN, HEAD_ON, Shot, attack, profile, unused
from referee.games.sternenkinder.battles.state import Battle, Combatant, Side
from referee.games.sternenkinder.battles.weapons import RANKS, Weapon


def by_priority(battle: Battle, shooter: Combatant) -> list[Combatant]:
    """The living enemies in listed order, with the side's priorities moved to the front."""
    first, enemies = battle.side(shooter.role).priorities, battle.enemy(shooter.role).active
    if first:
        enemies.sort(key=lambda unit: first.index(unit.type) if unit.type in first else len(first))
    return enemies


def screening(shooter: Combatant, target: Combatant, side: Side) -> Refused | None:
    """What on the ground keeps the shooter from that unit of the side."""
    if target.type != FORTRESS and any(unit.type == FORTRESS and unit.status == "active" for unit in side.units):
        return Refused("fortress", f"The fortress must fall before {target} can be attacked.")
    behind = target.has("rear") and not shooter.has("reach")
    hidden = target.on_recon and shooter.type != ANTIORBITAL_GUN and not shooter.has("air-force")
    if not (behind or hidden) or not any(unit.status == "active" and unit.has("frontline") for unit in side.units):
        return None
    if behind:
        return Refused("keyword-rear", f"{target} stands behind a front line, and {shooter} has no reach.")
    return Refused(
        "keyword-reconnaissance",
        f"{target} is on reconnaissance: while its front line holds, only an air force or antiorbital gun can hit it.",
    )


def ground_targets(battle: Battle, shooter: Combatant) -> Iterator[Combatant]:
    """Those that it may attack and can damage, the default one first."""
    side, arms = battle.enemy(shooter.role), shooter.design.arms
    for target in by_priority(battle, shooter) if arms else ():
        if any(profile(it, target.design, target.on_recon) for it in arms) and not screening(shooter, target, side):
            yield target


def ground_shots(battle: Battle, shooter: Combatant, target: Combatant) -> list[Shot]:
    """All of a ground unit's dice go to one target."""
    arms = shooter.design.arms.items()
    return [shot for weapon, copies in arms if (shot := attack(battle, shooter, weapon, copies, target))]


def sits_astern(small: Combatant, large: Combatant) -> bool:
    """In fast mode, fighters and bombers are behind every capital ship or megastructure that has a stern."""
    return small.has("small") and large.design.rank >= RANKS["cs"] and not large.has("no-stern")


def fast_bears(shooter: Combatant, weapon: Weapon, target: Combatant) -> bool:
    return "pd" in weapon.keywords or not sits_astern(target, shooter)


def fast_shot(battle: Battle, shooter: Combatant, weapon: Weapon, copies: int, target: Combatant) -> Shot | None:
    return attack(battle, shooter, weapon, copies, target, FROM_ASTERN if sits_astern(shooter, target) else HEAD_ON)


def default_shot(battle: Battle, shooter: Combatant, weapon: Weapon, copies: int) -> Shot | None:
    """In fast mode: at the first enemy that the weapon may attack and can damage."""
    for target in by_priority(battle, shooter):
        if profile(weapon, target.design) and fast_bears(shooter, weapon, target):
            return fast_shot(battle, shooter, weapon, copies, target)
    return None


def next_shot(battle: Battle, shooter: Combatant) -> Shot | None:
    """In fast mode: the volley of its first unused weapon that has a target."""
    for weapon in () if shooter.hologram else shooter.design.arms:
        if (copies := unused(battle, shooter, weapon)) > 0 and (shot := default_shot(battle, shooter, weapon, copies)):
            return shot
    return None
