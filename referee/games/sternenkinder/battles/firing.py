"""The attack action, in every mode: the verb `fire`."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from referee.engine.seats import Sender
from referee.engine.verbs import Verbs
from referee.errors import Refused
from referee.games.sternenkinder.battles import board, hazards, rounds
from referee.games.sternenkinder.battles.asking import TableUmpire
from referee.games.sternenkinder.battles.blueprints import MISSILE_BASE
from referee.games.sternenkinder.battles.missile_base import is_on_a_planet, load, missiles
from referee.games.sternenkinder.battles.naming import (
    UNIT,
    WeaponName,
    current,
    during,
    on_turn,
    speaking_side,
    weapon_of,
)
from referee.games.sternenkinder.battles.shots import HEAD_ON, Approach, Shot, attack, unused
from referee.games.sternenkinder.battles.state import Battle, BattleState, Combatant, Fighting, battle_of
from referee.games.sternenkinder.battles.targets import (
    default_shot,
    fast_bears,
    fast_shot,
    ground_shots,
    ground_targets,
    screening,
)
from referee.games.sternenkinder.battles.volley import volley
from referee.games.sternenkinder.battles.weapons import Profile, Weapon
from referee.language.cursor import Cursor
from referee.language.signature import Phrase
from referee.language.slots import ListOf, Misfit, Number, Slot

verbs = Verbs(needs="battles")
Require = Callable[[object, str, str], None]
Target = Combatant | str | None  # a unit, a mine's hex, or the default


class Named(Struct, frozen=True):
    """`[N] WEAPON`. Without N, all the unused copies."""

    weapon: str
    n: int | None = None


class TargetName(Slot[Combatant | str, BattleState[Any]]):
    most_words = UNIT.most_words

    def read(self, text: str, state: BattleState[Any]) -> Combatant | str:
        battle = battle_of(state)
        try:
            at = board.HEX.read(text, state)
        except Misfit:
            return UNIT.read(text, state)
        is_unit = not board.on_map(battle.rules, at) and any(unit.type == at for unit in battle.units)  # such as k1
        return UNIT.read(text, state) if is_unit or battle.mode != "space" else at

    def completions(self, start: str, state: BattleState[Any]) -> list[str]:
        return UNIT.completions(start, state)

    def options(self, at: Cursor[BattleState[Any]]) -> list[str]:
        return _targets(battle_of(at.state))


def strictly(holds: object, rule: str, otherwise: str) -> None:
    """Like `play.require`, where nothing is waived."""
    if not holds:
        raise Refused(rule, otherwise)


def aim(
    battle: Battle, ship: Combatant, weapon: Weapon, copies: int, target: Target, require: Require = strictly
) -> Shot:
    """A ship's volley, on the map or in fast mode. Raises Refused if the weapon doesn't bear."""
    require(not ship.hologram, "keyword-hologram", f"{ship.id} can't attack while its hologram field is on.")
    if isinstance(target, str):
        _approach(battle, ship, weapon, target, None, require)
        main = weapon.main
        shot = Shot(ship, weapon, copies, Profile(main.dice, 6, main.damage), []) if main and main.damage else None
    elif target is None:
        shot = default_shot(battle, ship, weapon, copies)
    else:
        require_enemy(ship, target, require)
        if battle.mode == "space":
            approach = _approach(battle, ship, weapon, target.at, target, require)
            shot = attack(battle, ship, weapon, copies, target, approach)
            if shot and is_on_a_planet(battle, target):
                from referee.games.sternenkinder.battles.bombardment import may_bombard, penalties

                text = f"{target} stands on the planet, where only bombs and large weapons hit, and not {weapon.id}."
                require(may_bombard(weapon, battle.rules), "battle-planet", text)
                shot = replace(shot, modifiers=shot.modifiers + penalties(weapon))
        else:
            astern = f"{target} sits astern of {ship.id}, where only point defense weapons reach."
            require(fast_bears(ship, weapon, target), "fast-combat", astern)
            shot = fast_shot(battle, ship, weapon, copies, target)
    if shot is None:
        raise Refused("weapon-profiles", f"{weapon.id} can't hurt {target or 'any enemy'}.")
    return shot


def _approach(
    battle: Battle, ship: Combatant, weapon: Weapon, goal: str, target: Combatant | None, require: Require
) -> Approach:
    from referee.games.sternenkinder.battles.routes import best_approach

    try:
        return best_approach(battle, ship, weapon, goal, target)
    except Refused as refusal:
        require(False, refusal.rule, str(refusal))
        return HEAD_ON


def require_enemy(shooter: Combatant, target: Combatant, require: Require) -> None:
    strictly(target.status == "active", "attack-action", f"{target} is {target.status}, and no target.")
    strictly(target is not shooter, "attack-action", f"{shooter} can't fire at itself.")
    require(target.role != shooter.role, "attack-action", f"{target} is on the same side as {shooter}.")


def bearing(battle: Battle, ship: Combatant, target: Target) -> tuple[list[Shot], list[Refused]]:
    """The volleys of the unused weapons that bear, and why the other unused ones don't."""
    shots, refusals = [], []
    for weapon in ship.design.arms:
        if (copies := unused(battle, ship, weapon)) > 0:
            try:
                shots.append(aim(battle, ship, weapon, copies, target))
            except Refused as refusal:
                refusals.append(refusal)
    return shots, refusals


def _targets(battle: Battle) -> list[str]:
    """For the unit on turn: its enemies, and the mines' hexes."""
    if not battle.current:
        return []
    mines = (at for at in sorted(battle.tiles) if battle.tiles[at] == "mine")
    return [*(enemy.id for enemy in battle.enemy(battle.current.role).active), *mines]


def _attacks(state: BattleState[Any]) -> list[str]:
    battle = battle_of(state)
    return ["fire"] if battle.mode == "easy" else [f"fire {target}" for target in _targets(battle)]


def _copies_left(at: Cursor[Any]) -> dict[str, int]:
    """Of each weapon of the unit on turn, once those already named have fired."""
    battle = battle_of(at.state)
    ship = battle.current
    left = {weapon.id: unused(battle, ship, weapon) for weapon in ship.design.arms} if ship else {}
    if ship and ship.type == MISSILE_BASE and not ship.fired:
        left = dict.fromkeys(missiles(), 1) | left
    for named in at.items:
        left[named.weapon] = left.get(named.weapon, 0) - named.n if named.n else 0
    return {weapon: copies for weapon, copies in left.items() if copies > 0}


_VOLLEY = Phrase(
    "[N] WEAPON",
    Named,
    n=Number(1).offering(lambda at: [Number(1, max(_copies_left(at).values(), default=1))]),
    weapon=WeaponName(current).offering(_copies_left),
)


@verbs.add(
    "fire [TARGET] [with WEAPONS]",
    "attacks a unit or a mine's hex; in easy combat, plays a round",
    sent_by=Sender.TURN,
    example="fire blue1 with 1 torpedo, laser gun",
    when=during(),
    candidates=_attacks,
    target=TargetName(),
    weapons=ListOf(_VOLLEY, counts=False),
)
def fire(play: Fighting, target: Target = None, weapons: list[Named] | None = None) -> None:
    battle = battle_of(play.state)
    if battle.mode == "easy" and battle.stage == "combat":
        from referee.games.sternenkinder.battles import easy

        speaking_side(play)
        play.insist(not target and not weapons, "easy-combat", "Nobody picks a target in easy combat: type `fire`.")
        easy.play_round(TableUmpire(play), battle)
        return
    battle, unit = on_turn(play)
    if unit.type == MISSILE_BASE and weapons:
        load(play, unit, [it.weapon for it in weapons for _ in range(min(it.n or 1, 2))])
        weapons = None if battle.mode == "ground" else weapons
    hint = " Name its missile, like `fire with torpedo`." if unit.type == MISSILE_BASE else ""
    play.insist(unit.design.arms, "attack-action", f"{unit} has no weapon.{hint}")
    if battle.mode == "ground":
        play.insist(not weapons, "ground-battle", "A ground unit fires all that it has.")
        _fire_on_the_ground(play, battle, unit, target if isinstance(target, Combatant) else None)
        return
    play.insist(target or battle.mode == "fast", "attack-action", "Name the target. `moves` lists those in range.")
    play.require(battle.turn.attack != "spent", "battle-turn", f"{unit.id}'s attack action is over.")
    if isinstance(target, str):
        instead = "".join(f" To attack {it}, type `fire {it.id}`." for it in board.occupants(battle, target))
        play.insist(battle.tiles.get(target) == "mine", "battle-mines", f"There is no mine at {target}.{instead}")
    shots = _named(play, battle, unit, target, weapons) if weapons else _all_that_bear(play, battle, unit, target)
    battle.turn.attack = "open"
    for shot in shots:
        _resolve(play, battle, shot, target)


def _named(play: Fighting, battle: Battle, ship: Combatant, target: Target, weapons: list[Named]) -> list[Shot]:
    shots: list[Shot] = []
    for named in weapons:
        weapon = weapon_of(ship, named.weapon)
        carried = ship.design.arms[weapon]
        left = unused(battle, ship, weapon) - sum(shot.copies for shot in shots if shot.weapon is weapon)
        copies = named.n or (left if left > 0 else carried)
        play.insist(copies <= carried, "attack-action", f"{ship} carries only {carried} {weapon.id}.")
        spent = f"{ship.id} has {max(0, left) or 'no'} unused {weapon.id}: each attacks or parries once a round."
        play.require(copies <= left, "attack-action", spent)
        shots.append(aim(battle, ship, weapon, copies, target, play.require))
    return shots


def _all_that_bear(play: Fighting, battle: Battle, ship: Combatant, target: Target) -> list[Shot]:
    shots, refusals = bearing(battle, ship, target)
    if shots:
        return shots
    if refusals:
        play.require(False, refusals[0].rule, " ".join(dict.fromkeys(map(str, refusals))))
    else:
        play.require(False, "attack-action", f"{ship.id} has used all its weapons this round, to attack or to parry.")
    for weapon, carried in ship.design.arms.items():  # overruled: whatever can hurt the target fires
        if (copies := unused(battle, ship, weapon) if refusals else carried) > 0:
            try:
                shots.append(aim(battle, ship, weapon, copies, target, lambda *_: None))
            except Refused as refusal:
                refusals.insert(0, refusal)
    if not shots:
        raise refusals[0]
    return shots


def _resolve(play: Fighting, battle: Battle, planned: Shot, target: Target) -> None:
    """Aims again, since earlier volleys and corrections may have changed things. A fallen target is spared."""
    umpire, ship = TableUmpire(play), planned.shooter
    if battle.current is not ship or not ship.present:
        return
    try:
        shot = aim(battle, ship, planned.weapon, planned.copies, target, (lambda *_: None) if play.forced else strictly)
    except Refused:
        return
    if "ammunition" in ship.marks and shot.dice:
        ship.marks.remove("ammunition")
        shot = replace(shot, extra=1)
    if not isinstance(target, str):
        volley(umpire, battle, shot)
        hazards.leave_wrecks(umpire, battle)
    elif battle.tiles.get(target) == "mine":
        ship.fired += [shot.weapon.id] * shot.copies
        dice = umpire.dice(shot)
        umpire.attacked(shot, dice, dice.count(6))
        if 6 in dice and target in battle.tiles:
            del battle.tiles[target]
            play.instruct(f"The mine at {target} is destroyed. Remove the tile.")


def _fire_on_the_ground(play: Fighting, battle: Battle, unit: Combatant, target: Combatant | None) -> None:
    from referee.games.sternenkinder.battles.policy import ground_attack

    target = target or next(ground_targets(battle, unit), None)
    if target is None:
        raise Refused("ground-battle", f"{unit} has nothing that it may attack and can hurt. `end` passes.")
    require_enemy(unit, target, play.require)
    if screen := screening(unit, target, battle.side(target.role)):
        play.require(False, screen.rule, str(screen))
    play.insist(ground_shots(battle, unit, target), "weapon-profiles", f"{unit} can't hurt {target}.")
    umpire = TableUmpire(play)
    ground_attack(umpire, battle, unit, target)
    rounds.end_turn(umpire, battle, unit)
