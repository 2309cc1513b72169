"""One volley, from the roll to the damage. The table and `battle` both resolve it here."""

from collections.abc import Iterable

from referee.games.sternenkinder.battles import board
from referee.games.sternenkinder.battles.shots import Shot, absorb, has_decoy, parries
from referee.games.sternenkinder.battles.state import Battle, Combatant
from referee.games.sternenkinder.battles.umpire import Umpire


def volley(umpire: Umpire, battle: Battle, shot: Shot, *, uses_up: bool = True) -> tuple[int, int]:
    """Returns the hits, and how many of them were parried."""
    assert shot.target is not None
    if uses_up:
        shot.shooter.fired += [shot.weapon.id] * shot.copies
    landing = hits = score(umpire, shot, umpire.dice(shot))
    if hits and shot.parryable:
        landing = defend(umpire, battle, shot.target, hits, shot)
    if landing:
        inflict(umpire, battle, shot.target, shot.profile.damage * landing, shot)
    umpire.volley_ends(battle, shot, hits, landing)
    return hits, hits - landing


def score(umpire: Umpire, shot: Shot, dice: list[int]) -> int:
    hits = shot.hits(dice)
    umpire.attacked(shot, dice, hits)
    return hits


def guards(battle: Battle, target: Combatant) -> Iterable[Combatant]:
    """Whose point defense covers the target: its own first, then that of its neighbors. Without a map all are near."""
    armed = [unit for unit in battle.side(target.role).units if unit.status == "active" and unit.design.point_defense]
    near = (unit for unit in armed if battle.mode != "space" or board.apart(unit.at, target.at) <= 1)
    return sorted(near, key=lambda unit: unit is not target)


def defend(umpire: Umpire, battle: Battle, target: Combatant, hits: int, incoming: Shot | None = None) -> int:
    """Offers point defense one copy at a time, while hits remain. Returns those that get through."""
    for parry in parries(battle, guards(battle, target), incoming):
        reaction, dice = umpire.react(parry, hits)
        if reaction == "hold":
            continue
        parry.shooter.parried.append(parry.weapon.id)
        scored = parry.hits(dice)
        if reaction == "counter" and parry.target:
            umpire.defended(parry, dice, reaction, scored, False)
            inflict(umpire, battle, parry.target, parry.profile.damage * scored, parry)
            continue
        decoyed = scored > 0 and has_decoy(incoming)
        if decoyed and incoming:
            incoming.shooter.decoy_spent = True
        stopped = min(hits, scored - decoyed)
        umpire.defended(parry, dice, reaction, stopped, decoyed)
        hits -= stopped
        if not hits:
            break
    return hits


def inflict(umpire: Umpire, battle: Battle, target: Combatant, points: str, shot: Shot | None = None) -> None:
    """Deals damage points, which a rolling barrage carries on to the next units of the same type."""
    victims = [target]
    if shot and shot.shooter.has("rolling-barrage"):
        side = battle.side(target.role).units
        place = next(index for index, unit in enumerate(side) if unit is target)
        victims += [unit for unit in side[place + 1 :] + side[:place] if unit.type == target.type]
    for victim in victims:
        if points and victim.status == "active":
            before = victim.layers
            (victim.shield, victim.armor, victim.hull), spare = absorb(before, points, shot.weapon if shot else None)
            if shot:
                battle.side(shot.shooter.role).dealt += len(points) - len(spare)
            if victim.layers == (0, 0, 0):
                fall(battle, victim, shot.shooter if shot else None)
            umpire.damaged(victim, before, points)
            points = spare


def fall(battle: Battle, victim: Combatant, destroyer: Combatant | None) -> None:
    """A unit that is still to act at its destroyer's initiative takes that turn first."""
    if destroyer and destroyer.design.initiative == victim.design.initiative and victim.id in battle.queue[1:]:
        victim.status = "doomed"
    else:
        remove(battle, victim)


def remove(battle: Battle, unit: Combatant) -> None:
    unit.status = "destroyed"
    if battle.mode == "space":
        battle.fallen.append(unit.id)
