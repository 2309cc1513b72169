"""The keys of `referee battle` and `referee odds`, mode by mode."""

from typing import Annotated

from referee.chance.methods import METHODS, MOST_RUNS, Method
from referee.games.sternenkinder.battles.blueprints import Arena, Blueprint, suits
from referee.games.sternenkinder.battles.house_rules import Rules
from referee.games.sternenkinder.battles.policy import MOST_ROUNDS
from referee.games.sternenkinder.battles.unit_lists import UnitList
from referee.games.sternenkinder.data.units import UnitName
from referee.language.keys import Key
from referee.language.slots import ListOf, Number, Slot, Text

HIGHEST_COLONY = 20
SIDES = ("attackers", "defenders")


class Faces(Slot[list[int], object]):
    def read(self, text: str, state: object) -> list[int]:
        return [Number(1, 6).read(word, state) for word in text.replace(",", " ").split()]


def _side(who: str, arena: Arena) -> Key:
    example = {"space": "2 k1, cruiser with 2 torpedo", "ground": "3 tank, artillery", "easy": "2 fleet with energy 1"}
    return Key(f'the {who}, like "{example[arena]}", or none', UnitList(arena))


def _priorities(whose: str, arena: Arena) -> Key:
    return Key(
        f"unit types that the {whose} shoots at first",
        ListOf(UnitName(lambda unit: suits(unit, arena)), may_be_empty=True),
    )


class Keys(Rules, kw_only=True):
    """What every mode takes. `battle` leaves out FOR_ODDS, and `odds` FOR_BATTLES."""

    seed: Annotated[int | None, Key("makes the referee's dice repeatable", Number(-(10**17), 10**17))] = None
    dice: Annotated[list[int] | None, Key("real dice, in the order rolled; also --dice", Faces())] = None
    rounds: Annotated[int | None, Key("stops after that many rounds", Number(1, MOST_ROUNDS))] = None
    method: Annotated[Method, Key(METHODS)] = "best"
    runs: Annotated[int | None, Key("how many battles a simulation fights", Number(1, MOST_RUNS))] = None


FOR_BATTLES, FOR_ODDS = ("dice",), ("method", "runs")


class EasyKeys(Keys, kw_only=True):
    attackers: Annotated[list[Blueprint], _side("attacking fleets", "easy")]
    defenders: Annotated[list[Blueprint], _side("defending fleets", "easy")]


class GroundKeys(Keys, kw_only=True):
    attackers: Annotated[list[Blueprint], _side("invaders", "ground")]
    defenders: Annotated[list[Blueprint], _side("garrison", "ground")]
    colony: Annotated[int, Key("the colony's level, which adds 2 militia each", Number(0, HIGHEST_COLONY))] = 0
    attacker_targets: Annotated[list[str] | None, _priorities("attacker", "ground")] = None
    defender_targets: Annotated[list[str] | None, _priorities("defender", "ground")] = None


class FastKeys(Keys, kw_only=True):
    attackers: Annotated[list[Blueprint], _side("attacking ships", "space")]
    defenders: Annotated[list[Blueprint], _side("defending ships", "space")]
    attacker_targets: Annotated[list[str] | None, _priorities("attacker", "space")] = None
    defender_targets: Annotated[list[str] | None, _priorities("defender", "space")] = None


class ShotKeys(Keys, kw_only=True):
    attackers: Annotated[list[Blueprint], Key("the one ship that fires", UnitList("space"))]
    defenders: Annotated[list[Blueprint], Key("the one ship that it fires at", UnitList("space"))]
    weapon: Annotated[str | None, Key("only this weapon fires", Text())] = None
    range: Annotated[int, Key("the distance in hexes", Number(1, 100))] = 1
    mod: Annotated[int, Key("added to each attack die", Number(-99, 99))] = 0
    stern: Annotated[bool, Key("the attack comes from astern")] = False
    cover: Annotated[bool, Key("it passes an asteroid or wreck")] = False
    nebula: Annotated[bool, Key("it passes a nebula")] = False
    pd: Annotated[bool, Key("the target uses its point defense")] = True


class BombardKeys(Keys, kw_only=True):
    attackers: Annotated[list[Blueprint], _side("bombarding ships", "space")]
    defenders: Annotated[list[Blueprint], _side("ground units and defenses", "ground")]
    buildings: Annotated[int, Key("the colony's other buildings", Number(0, 100))] = 0
    colony: Annotated[int, Key("the colony's level", Number(0, HIGHEST_COLONY))] = 1
    eyes: Annotated[int, Key("eyes from earlier bombardments", Number(0, HIGHEST_COLONY))] = 0
    attacker_targets: Annotated[list[str] | None, _priorities("attacker", "ground")] = None
    defender_targets: Annotated[list[str] | None, Key("no effect: nobody fires back", ListOf(UnitName()))] = None


MODES: dict[str, tuple[type[Keys], str]] = {
    "easy": (EasyKeys, "easy combat, between whole fleets"),
    "ground": (GroundKeys, "a ground battle"),
    "fast": (FastKeys, "a space battle without the map"),
    "shot": (ShotKeys, "one ship's attack on another"),
    "bombard": (BombardKeys, "one bombardment of a planet"),
}
