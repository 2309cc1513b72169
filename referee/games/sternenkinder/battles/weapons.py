"""Weapons as a battle uses them: the printed ones, and guns that players describe."""

import re
from functools import cache

from msgspec import Struct

from referee.games.sternenkinder.battles.keywords import levels
from referee.games.sternenkinder.data.units import SIZES, weapons

RANKS = {size.lower(): rank for rank, size in enumerate(SIZES)}
DAMAGE_KINDS = {"p": "projectile", "e": "energy", "h": "hull"}


class Profile(Struct, frozen=True):
    """`damage` has a letter of DAMAGE_KINDS for each point of one hit."""

    dice: int
    hit: int
    damage: str

    @classmethod
    def read(cls, text: str) -> "Profile":
        """From `2d6 4+ 2p+1e`."""
        dice, hit, damage = text.split()
        points = "".join(kind * int(count) for count, kind in re.findall(r"(\d+)([peh])", damage))
        return cls(int(dice.removesuffix("d6")), int(hit.removesuffix("+")), points)


class Weapon(Struct, frozen=True, eq=False, kw_only=True):
    """`special` replaces `main` for a target with a keyword in `against`."""

    id: str
    range: int
    main: Profile | None
    keywords: dict[str, int]
    scale: str = ""
    against: tuple[str, ...] = ()
    special: Profile | None = None
    no_effect: str = ""

    def against_size(self, size: str) -> Profile | None:
        """The main profile, one easier for each class beyond that of its scale."""
        if not self.main or not self.scale:
            return self.main
        return Profile(self.main.dice, self.main.hit - max(0, beyond(size, self.scale)), self.main.damage)


def beyond(size: str, bound: str) -> int:
    """How many classes a size lies past a bound such as `sups+` or `ms-`. Negative if it falls short of it."""
    steps = RANKS[size.lower()] - RANKS[bound[:-1]]
    return steps if bound.endswith("+") else -steps


@cache
def printed_weapon(key: str) -> Weapon:
    printed = weapons()[key]
    return Weapon(
        id=key,
        range=printed.range,
        main=Profile.read(printed.attack) if printed.attack else None,
        keywords=levels(printed.keywords),
        scale=printed.scale,
        against=printed.against,
        special=Profile.read(printed.attack_against) if printed.attack_against else None,
        no_effect=printed.no_effect,
    )


def damage_in_words(points: str) -> str:
    """`2 projectile and 1 energy`."""
    return " and ".join(f"{points.count(kind)} {DAMAGE_KINDS[kind]}" for kind in dict.fromkeys(points)) or "no"
