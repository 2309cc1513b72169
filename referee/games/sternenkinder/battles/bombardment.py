"""Bombarding a planet: one volley from each ship, with every hit going to the first thing in line."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from referee.errors import Refused
from referee.games.sternenkinder.battles.blueprints import FORTRESS, PLANETARY_SHIELD, Blueprint
from referee.games.sternenkinder.battles.house_rules import Rules
from referee.games.sternenkinder.battles.shots import Shot, absorb
from referee.games.sternenkinder.battles.state import Combatant, Layers, combatant
from referee.games.sternenkinder.battles.umpire import Umpire
from referee.games.sternenkinder.battles.volley import score
from referee.games.sternenkinder.battles.weapons import Profile, Weapon
from referee.reply import Term

_GONE = (0, 0, 0)


class Planet(Struct, frozen=True):
    """`defenders` are in the order in which they are hit, and `layers` is what each has left."""

    defenders: tuple[Blueprint, ...]
    layers: tuple[Layers, ...]
    buildings: int
    colony: int
    eyes: int

    @classmethod
    def of(cls, defenders: Iterable[Blueprint], buildings: int, colony: int, eyes: int) -> "Planet":
        """A worn shield is `planetary-shield with shield 3`. It goes first, and then the fortress."""
        order = sorted(defenders, key=lambda it: (it.unit.id != PLANETARY_SHIELD, it.unit.id != FORTRESS))
        return cls(tuple(order), tuple((it.shield, it.armor, it.hull) for it in order), buildings, colony, eyes)

    @property
    def standing(self) -> list[str]:
        """The unit ids of the defenders that are left."""
        return [it.unit.id for it, left in zip(self.defenders, self.layers, strict=True) if left != _GONE]

    @property
    def destroyed(self) -> list[str]:
        return [it.unit.id for it, left in zip(self.defenders, self.layers, strict=True) if left == _GONE]

    @property
    def shield(self) -> int:
        pairs = zip(self.defenders, self.layers, strict=True)
        return sum(left[0] for it, left in pairs if it.unit.id == PLANETARY_SHIELD)

    def struck(self, shot: Shot) -> "Planet":
        """After one hit. Damage beyond what its target can take is lost."""
        for index, (design, left) in enumerate(zip(self.defenders, self.layers, strict=True)):
            if left != _GONE:
                left = _GONE if falls_outright(design) else absorb(left, shot.profile.damage, shot.weapon)[0]
                layers = (*self.layers[:index], left, *self.layers[index + 1 :])
                return Planet(self.defenders, layers, self.buildings, self.colony, self.eyes)
        if self.buildings:
            return Planet(self.defenders, self.layers, self.buildings - 1, self.colony, self.eyes)
        if self.eyes + 1 < self.colony:
            return Planet(self.defenders, self.layers, 0, self.colony, self.eyes + 1)
        return Planet(self.defenders, self.layers, 0, max(0, self.colony - 1), 0)


def falls_outright(design: Blueprint) -> bool:
    """Whether any one hit destroys it."""
    return "building" in design.keywords and design.unit.id not in (PLANETARY_SHIELD, FORTRESS)


def bombarding_shots(ships: Sequence[Blueprint], rules: Rules) -> list[Shot]:
    """Raises Refused if there are none."""
    fleet = [combatant(f"red{number}", design) for number, design in enumerate(ships, 1)]
    shots = [shot for ship in fleet for shot in _shots_of(ship, rules)]
    if not shots:
        needed = "a large weapon" if rules.bombard == "large" else "a weapon other than point defense"
        raise Refused("bombarding", f"Nothing can fire: it takes {needed}, or one with the keyword bombardment.")
    return shots


def may_bombard(weapon: Weapon, rules: Rules) -> bool:
    traits = weapon.keywords
    return "bombardment" in traits or "large" in traits or (rules.bombard == "all" and "pd" not in traits)


def penalties(weapon: Weapon) -> list[Term]:
    """For shooting at what stands on a planet."""
    return [] if "bombardment" in weapon.keywords else [Term("not made for bombardment", -1, "bombarding")]


def _shots_of(ship: Combatant, rules: Rules) -> Iterable[Shot]:
    for weapon, copies in ship.design.arms.items():
        found = weapon.against_size("CS")
        if not may_bombard(weapon, rules) or not found or not found.damage:
            continue
        if ship.has("massive-bombardment"):
            yield Shot(ship, weapon, copies, Profile(0, found.hit, found.damage), [], sure=copies * found.dice)
        else:
            yield Shot(ship, weapon, copies, found, penalties(weapon))


def bombard(umpire: Umpire, ships: Sequence[Blueprint], planet: Planet, rules: Rules) -> tuple[int, Planet]:
    """Returns the hits, and the planet as they leave it."""
    shots, total = bombarding_shots(ships, rules), 0
    for shot, dice in zip(shots, umpire.salvo(shots), strict=True):
        for _ in range(score(umpire, shot, dice)):
            before, planet, total = planet, planet.struck(shot), total + 1
            umpire.say(f"  {_effect(before, planet)}.")
    return total, planet


def _effect(before: Planet, after: Planet) -> str:
    for design, old, new in zip(before.defenders, before.layers, after.layers, strict=True):
        if new == _GONE != old:
            return f"{design.unit.name}: destroyed"
        if old != new:
            layers = zip(("shield", "armor", "hull"), old, new, strict=True)
            return f"{design.unit.name}: " + ", ".join(
                f"{name} {was} → {now}" for name, was, now in layers if was != now
            )
    if before.buildings:
        return "A building is destroyed"
    if after.colony < before.colony:
        return f"Colony level {before.colony} → {after.colony}, and the eyes are cleared"
    return f"Eyes {before.eyes} → {after.eyes}" if after.colony else "Nothing is left to hit"
