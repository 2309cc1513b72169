"""The sums of an attack, before any die is rolled: the profile, the roll needed, and what damage does."""

from collections.abc import Iterable, Iterator
from functools import cache

from msgspec import Struct

from referee.games.sternenkinder.battles.blueprints import MISSILE_BASE, Blueprint
from referee.games.sternenkinder.battles.state import Battle, Combatant, Layers
from referee.games.sternenkinder.battles.weapons import Profile, Weapon, beyond
from referee.reply import Term

ASTERN = Term("from astern", 1, "stern")
COVER = Term("cover", -1, "cover")


class Shot(Struct, frozen=True):
    """Copies of one weapon, about to be rolled. `modifiers` are added to each die, and `sure` hits need none."""

    shooter: Combatant
    weapon: Weapon
    copies: int
    profile: Profile
    modifiers: list[Term]
    target: Combatant | None = None
    sure: int = 0
    parryable: bool = False
    extra: int = 0  # dice

    @property
    def dice(self) -> int:
        return self.copies * self.profile.dice + self.extra

    @property
    def need(self) -> int:
        """A 6 always hits and a 1 never does."""
        need = self.profile.hit
        for term in self.modifiers:
            need -= int(term.amount)
        return 2 if need < 2 else 6 if need > 6 else need

    def hits(self, dice: list[int]) -> int:
        need = self.need
        sixes = dice.count(6) if "he" in self.weapon.keywords else 0
        return len([die for die in dice if die >= need]) + sixes + self.sure


class Approach(Struct, frozen=True):
    """How an attack reaches its target."""

    astern: bool = False
    cover: bool = False
    nebula: bool = False


HEAD_ON, FROM_ASTERN = Approach(), Approach(astern=True)


@cache
def profile(weapon: Weapon, target: Blueprint, on_recon: bool = False, *, from_base: bool = False) -> Profile | None:
    """What the weapon rolls against that target, or None if it can't hurt it. Reconnaissance is flown.

    To a missile base, every building is a support ship.
    """
    size = "SupS" if from_base and "building" in target.keywords else target.size
    if weapon.no_effect and beyond(size, weapon.no_effect) >= 0:
        return None
    special = any(map(target.counts_as, weapon.against)) or (on_recon and "air-force" in weapon.against)
    found = weapon.special if special else weapon.against_size(size)
    return found if found and found.damage else None


def unused(battle: Battle, unit: Combatant, weapon: Weapon) -> int:
    """The copies that may still attack this round."""
    used = unit.fired.count(weapon.id) + (0 if battle.rules.pd_reuse else unit.parried.count(weapon.id))
    return unit.design.arms[weapon] - used


def attack(
    battle: Battle,
    shooter: Combatant,
    weapon: Weapon,
    copies: int,
    target: Combatant,
    approach: Approach = HEAD_ON,
    bonus: int = 0,
) -> Shot | None:
    """The volley, or None if the weapon can't hurt that target."""
    found = profile(weapon, target.design, target.on_recon, from_base=shooter.type == MISSILE_BASE)
    if found is None:
        return None
    theirs, traits, on_the_ground = target.design.keywords, weapon.keywords, battle.mode == "ground"
    modifiers = [ASTERN] if approach.astern else []
    if approach.cover and "missile" not in traits:
        modifiers.append(COVER)
    if target.hologram:
        modifiers.append(Term("hologram", -1, "keyword-hologram"))
    if battle.tiles and "black hole" in battle.tiles.values():
        modifiers.append(Term("black hole", -1, "battle-black-hole"))
    if target.evasion:
        modifiers += _evasion(battle, weapon, target.evasion)
    if on_the_ground and "swarm" in theirs and not shooter.has("cluster-attack"):
        modifiers.append(Term("swarm", -1, "keyword-swarm"))
    if shooter.stabilizers:
        modifiers.append(Term("stabilizers", 1, "keyword-stabilizers"))
    if "jammed" in shooter.marks:
        modifiers.append(Term("jammed", -1, "hidden-jammer"))
    if shooter.eyes:
        modifiers.append(Term("reconnaissance", shooter.eyes, "keyword-reconnaissance"))
    if shooter.aim + bonus:
        modifiers.append(Term("aim", shooter.aim + bonus, "hitting"))
    sure = copies * traits.get("auto-hit", 0) if "cq" in theirs or "swarm" in theirs else 0
    close = "cq" in traits or "cq" in shooter.design.keywords
    parryable = close and not on_the_ground and (battle.mode == "fast" or not approach.astern)
    return Shot(shooter, weapon, copies, found, modifiers, target, sure, parryable)


def _evasion(battle: Battle, weapon: Weapon, evasion: int) -> list[Term]:
    evasion -= weapon.keywords.get("reduce-evasion", 0)
    counts = evasion > 0 and battle.rules.evasion == "on" and "ignores-evasion" not in weapon.keywords
    return [Term("evasion", -evasion, "evasion")] if counts else []


def parries(battle: Battle, guards: Iterable[Combatant], incoming: Shot | None) -> Iterator[Shot]:
    """Each point defense copy that those units have left, against a volley or, without one, against debris."""
    for guard in guards:
        for weapon in guard.design.point_defense:
            used = guard.parried.count(weapon.id) + (0 if battle.rules.pd_reuse else guard.fired.count(weapon.id))
            if (left := guard.design.arms[weapon] - used) > 0 and (shot := parry(battle, guard, weapon, incoming)):
                yield from [shot] * left


def parry(battle: Battle, guard: Combatant, weapon: Weapon, incoming: Shot | None) -> Shot | None:
    """What one copy of a point defense weapon rolls."""
    found = weapon.special if "cq" in weapon.against else weapon.main
    if not found:
        return None
    evasion = 0
    if incoming:
        traits = incoming.weapon.keywords
        evasion = traits.get("evasion", 0) if "cq" in traits else incoming.shooter.evasion
    modifiers, target = _evasion(battle, weapon, evasion), incoming.shooter if incoming else None
    return Shot(guard, weapon, 1, found, modifiers, target, weapon.keywords.get("auto-hit", 0))


def has_decoy(incoming: Shot | None) -> bool:
    """Whether the next point defense hit against this volley is lost."""
    if incoming is None or incoming.shooter.decoy_spent or "jammed" in incoming.shooter.marks:
        return False
    return incoming.shooter.has("decoy") and "missile" in incoming.weapon.keywords


def absorb(layers: Layers, points: str, weapon: Weapon | None) -> tuple[Layers, str]:
    """What is left after those damage points, and the points to spare. Doubling never reaches the next layer."""
    shield, armor, hull = layers
    traits = weapon.keywords if weapon else {}
    for index, kind in enumerate(points):
        if shield and (kind != "h" or not hull):  # a planetary shield has no hull to skip to
            shield = max(0, shield - (3 if "shield-x3" in traits else 2 if kind == "p" else 1))
        elif not hull:
            return (0, 0, 0), points[index:]
        elif armor and kind != "h":
            armor = max(0, armor - (2 if kind == "e" else 1))
        else:
            hull = max(0, hull - (2 if "hull-x2" in traits else 1))
            if not hull:
                return (0, 0, 0), points[index + 1 :]
    return (shield, armor, hull), ""
