"""From the keys of `battle` or `odds` to what is fought: a battle, one ship's attack, or a planet."""

from msgspec.structs import replace

from referee.errors import Invalid, Refused
from referee.games.sternenkinder.battles.blueprints import MOST_UNITS, PLANETARY_SHIELD, blueprint
from referee.games.sternenkinder.battles.bombardment import Planet
from referee.games.sternenkinder.battles.keys import BombardKeys, EasyKeys, FastKeys, GroundKeys, ShotKeys
from referee.games.sternenkinder.battles.naming import WeaponName, weapon_of
from referee.games.sternenkinder.battles.shots import Approach, Shot, attack
from referee.games.sternenkinder.battles.state import Battle, lined_up
from referee.games.sternenkinder.battles.umpire import Umpire
from referee.games.sternenkinder.battles.volley import volley
from referee.games.sternenkinder.battles.weapons import Weapon
from referee.games.sternenkinder.data.tables import MILITIA_PER_LEVEL

SidesKeys = EasyKeys | GroundKeys | FastKeys


def battle_for(keys: SidesKeys) -> Battle:
    """Not yet started."""
    if isinstance(keys, EasyKeys):
        return lined_up("easy", keys, keys.attackers, keys.defenders)
    if isinstance(keys, FastKeys):
        battle = lined_up("fast", keys, keys.attackers, keys.defenders)
    else:
        defenders = keys.defenders + [blueprint("militia", "", "ground")] * (MILITIA_PER_LEVEL * keys.colony)
        if len(defenders) > MOST_UNITS:
            raise Invalid(f"With the militia the defender has {len(defenders)} units, and the most is {MOST_UNITS}.")
        if any(design.unit.id == PLANETARY_SHIELD for design in keys.attackers + defenders):
            raise Refused(PLANETARY_SHIELD, "Nobody lands while a planetary shield stands. Bombard it away first.")
        battle = lined_up("ground", keys, keys.attackers, defenders)
    battle.attacker.priorities, battle.defender.priorities = keys.attacker_targets or [], keys.defender_targets or []
    return battle


def planet_for(keys: BombardKeys) -> Planet:
    first = keys.attacker_targets or []
    ordered = sorted(keys.defenders, key=lambda it: first.index(it.unit.id) if it.unit.id in first else len(first))
    return Planet.of(ordered, keys.buildings, keys.colony, keys.eyes)


def duel_for(keys: ShotKeys) -> tuple[Battle, list[Shot]]:
    """The two ships, and the volleys that can be fired. Raises Refused if there are none."""
    if len(keys.attackers) != 1 or len(keys.defenders) != 1:
        raise Invalid("A shot is one ship's attack on one other. For whole fleets, the mode is `fast`.")
    battle = lined_up("fast", keys, keys.attackers, keys.defenders)
    ship = battle.attacker.units[0]
    named = WeaponName(lambda _: ship).read(keys.weapon, None) if keys.weapon else None
    shots, refusals = [], []
    for weapon in [weapon_of(ship, named)] if named else ship.design.arms:
        try:
            shots.append(_shot(battle, weapon, keys))
        except Refused as refusal:
            refusals.append(refusal)
    if not shots:
        reasons = " ".join(map(str, refusals)) or f"{ship.type} has no weapon."
        raise Refused(refusals[0].rule if refusals else "attack-action", f"Nothing can fire. {reasons}")
    return battle, shots


def _shot(battle: Battle, weapon: Weapon, keys: ShotKeys) -> Shot:
    ship, target = battle.units
    if keys.range > weapon.range:
        raise Refused("weapon-range", f"{weapon.id} reaches {weapon.range}, not {keys.range}.")
    if keys.nebula and "light" in weapon.keywords:
        raise Refused("keyword-light", f"{weapon.id} is a light weapon, and useless in a nebula.")
    astern = keys.stern and not target.has("no-stern")
    shot = attack(battle, ship, weapon, ship.design.arms[weapon], target, Approach(astern, keys.cover), keys.mod)
    if shot is None:
        raise Refused("weapon-profiles", f"{weapon.id} can't hurt {target.type}.")
    return replace(shot, parryable=shot.parryable and keys.pd and not astern)


def fire_all(umpire: Umpire, battle: Battle, shots: list[Shot]) -> list[tuple[int, int]]:
    """The volleys in turn, until the target is destroyed. Returns the hits and parries of each."""
    return [volley(umpire, battle, shot) for shot in shots if battle.defender.active]
