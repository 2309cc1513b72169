"""What odds are made of: the chances of a volley's hits, and of a battle's endings."""

from collections.abc import Iterable, Sequence
from functools import cache

from msgspec import Struct

from referee.games.sternenkinder.battles.shots import Shot

Chances = tuple[float, ...]  # by number of hits
Punch = tuple[str, bool, bool]
QUIET = 1 - 1e-9  # a round likelier than this to hurt nobody is a stalemate, since any die hits 1 time in 6


class Tally(Struct):
    """Chances of endings, and expected values. A simulation adds its battles up in one, and divides."""

    attacker: float = 0.0
    holds: float = 0.0  # the defender wins, and has something left
    mutual: float = 0.0
    draw: float = 0.0
    attacker_left: float = 0.0
    defender_left: float = 0.0

    def add(self, chance: float, attackers: int, defenders: int) -> None:
        """An ending with that many survivors."""
        if attackers and defenders:
            self.draw += chance
        elif attackers:
            self.attacker += chance
        elif defenders:
            self.holds += chance
        else:
            self.mutual += chance
        self.attacker_left += chance * attackers
        self.defender_left += chance * defenders


def punch_of(shot: Shot) -> Punch:
    """Equal for shots whose hits do the same."""
    return shot.profile.damage, "hull-x2" in shot.weapon.keywords, "shield-x3" in shot.weapon.keywords


def hit_chances(shot: Shot) -> Chances:
    return (0.0,) * shot.sure + _rolled(shot.dice, shot.need, "he" in shot.weapon.keywords)


@cache
def _rolled(dice: int, need: int, explosive: bool) -> Chances:
    miss, hit = (need - 1) / 6, (7 - need) / 6
    die = (miss, (6 - need) / 6, 1 / 6) if explosive else (miss, hit)
    return summed([_rolled(dice - 1, need, explosive), die]) if dice else (1.0,)


def summed(parts: Iterable[Sequence[float]]) -> Chances:
    """The chances of each total of independent counts."""
    total = [1.0]
    for part in parts:
        before, total = total, [0.0] * (len(total) + len(part) - 1)
        for extra, weight in enumerate(part):
            for count, chance in enumerate(before, extra):
                total[count] += chance * weight
    return tuple(total)
