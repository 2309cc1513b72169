"""A missile base gives each die of its missile a target of its own."""

from typing import Any

from msgspec.structs import replace

from referee.engine.seats import Sender
from referee.engine.verbs import Verbs
from referee.english import plural
from referee.errors import Refused
from referee.games.sternenkinder.battles import hazards, rounds
from referee.games.sternenkinder.battles.asking import TableUmpire
from referee.games.sternenkinder.battles.blueprints import MISSILE_BASE
from referee.games.sternenkinder.battles.firing import aim, require_enemy
from referee.games.sternenkinder.battles.missile_base import RULE, load, missiles
from referee.games.sternenkinder.battles.naming import WeaponName, current, on_turn, unit_where
from referee.games.sternenkinder.battles.shots import Shot, attack
from referee.games.sternenkinder.battles.state import Battle, BattleState, Combatant, Fighting, ongoing
from referee.games.sternenkinder.battles.targets import screening
from referee.games.sternenkinder.battles.volley import volley
from referee.games.sternenkinder.battles.weapons import Weapon, printed_weapon
from referee.language.cursor import Cursor
from referee.language.slots import ListOf

verbs = Verbs(needs="battles")


def _dice(missile: Weapon) -> int:
    return missile.main.dice if missile.main else 0


def _base_is_on_turn(state: BattleState[Any]) -> bool:
    battle = ongoing(state)
    return bool(battle and battle.current and battle.current.type == MISSILE_BASE)


def _is_next_target(unit: Combatant, at: Cursor[BattleState[Any]]) -> bool:
    base = current(at.state)
    return bool(base and base.role != unit.role and len(at.items) < _dice(printed_weapon(at.given["missile"])))


@verbs.add(
    "fire split MISSILE at TARGETS",
    "a missile base launches one missile, and names a target for each of its dice",
    sent_by=Sender.TURN,
    example="fire split macro torpedo at red1, red2",
    when=_base_is_on_turn,
    missile=WeaponName(current).offering(lambda _: [it for it in missiles() if _dice(printed_weapon(it)) > 1]),
    targets=ListOf(unit_where(_is_next_target), counts=False),
)
def split(play: Fighting, missile: str, targets: list[Combatant]) -> None:
    battle, base = on_turn(play)
    play.require(battle.turn.attack != "spent" and not base.fired, RULE, "A missile base launches one missile a round.")
    load(play, base, [missile])
    weapon, umpire = next(iter(base.design.arms)), TableUmpire(play)
    play.insist(len(targets) <= _dice(weapon), RULE, f"{missile} has {plural(_dice(weapon), 'attack')} to share out.")
    dice = [*targets, *targets[-1:] * (_dice(weapon) - len(targets))]  # the last one named takes the rest
    shots = [_one_die(play, battle, base, weapon, target) for target in dice]
    base.fired.append(weapon.id)
    battle.turn.attack = "spent"
    for shot in shots:
        if shot.target and shot.target.status == "active" and base.present:
            volley(umpire, battle, shot, uses_up=False)
            hazards.leave_wrecks(umpire, battle)
    if battle.mode == "ground":
        rounds.end_turn(umpire, battle, base)


def _one_die(play: Fighting, battle: Battle, base: Combatant, weapon: Weapon, target: Combatant) -> Shot:
    shot: Shot | None
    if battle.mode == "ground":
        require_enemy(base, target, play.require)
        if screen := screening(base, target, battle.side(target.role)):
            play.require(False, screen.rule, str(screen))
        shot = attack(battle, base, weapon, 1, target)
    else:
        shot = aim(battle, base, weapon, 1, target, play.require)
    if shot is None:
        raise Refused("weapon-profiles", f"{weapon.id} can't hurt {target}.")
    return replace(shot, profile=replace(shot.profile, dice=1))
