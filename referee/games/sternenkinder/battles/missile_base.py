"""A missile base in a battle: what it loads, and what can hit it."""

from referee.english import joined
from referee.games.sternenkinder.battles.blueprints import MISSILE_BASE
from referee.games.sternenkinder.battles.state import Battle, Combatant, Fighting
from referee.games.sternenkinder.data.units import weapons

RULE = "missile-base-in-battle"


def missiles() -> list[str]:
    return [key for key, weapon in weapons().items() if "missile" in weapon.keywords]


def load(play: Fighting, base: Combatant, chosen: list[str]) -> None:
    """It may pick another missile each round, and keeps the last one otherwise."""
    if set(chosen) == {weapon.id for weapon in base.design.arms}:
        return
    play.require(len(chosen) == 1 and not base.fired, RULE, "A missile base launches one missile a round.")
    play.insist(chosen[0] in missiles(), RULE, f"{chosen[0]} is no missile. Those are {joined(missiles())}.")
    base.refit(chosen[0])
    play.say(f"{base.id} loads {chosen[0]}, which its owner must have researched.")


def is_on_a_planet(battle: Battle, unit: Combatant) -> bool:
    """Then it can only be bombarded."""
    return unit.type == MISSILE_BASE and "planet" in battle.tiles.values()


def is_out_of_reach(battle: Battle) -> bool:
    """Whether only a base still defends, and the attacker has nothing that could hit it."""
    from referee.games.sternenkinder.battles.bombardment import may_bombard

    left = [unit for unit in battle.defender.active if not unit.is_bystander]
    arms = (weapon for unit in battle.attacker.active for weapon in unit.design.arms)
    only_bases = bool(left) and all(is_on_a_planet(battle, unit) for unit in left)
    return only_bases and not any(may_bombard(weapon, battle.rules) for weapon in arms)
