"""The dice, the level chart and the planets, read from the rulebook's data."""

from functools import cache
from typing import Annotated

from msgspec import Meta, Struct

from referee.components import read_data
from referee.engine.state import Record

GAME_ID = "tiny-epic-galaxies"
MOVE, ENERGY, CULTURE, DIPLOMACY, ECONOMY, COLONY = "move", "energy", "culture", "diplomacy", "economy", "colony"
FACES = (MOVE, ENERGY, CULTURE, DIPLOMACY, ECONOMY, COLONY)
UNKNOWN = "unknown"  # a die that was rolled and not told
RESOURCES = (ENERGY, CULTURE)
TRACKS = (DIPLOMACY, ECONOMY)
MOST_DICE = 7
MOST_HELD = 7
CONVERTER_SLOTS = 2
FOLLOW_COST = 1
ENDING_VP = 21
PRINTED_SEATS = range(2, 5)
ROGUE_SHIPS = 4


class Level(Struct, frozen=True, forbid_unknown_fields=True):
    cost: int
    dice: int
    ships: int
    vp: int


class Planet(Record, omit_defaults=True):
    """`length` counts the advances from the start to the colony. `action` is a list of steps, as `define` takes it."""

    name: str
    resource: str
    track: str
    length: Annotated[int, Meta(ge=1)]
    vp: Annotated[int, Meta(ge=0)]
    action: str
    doubt: str = ""


LEVELS = dict(enumerate(read_data(GAME_ID, "levels", dict[str, list[Level]])["level"], 1))
TOP_LEVEL = len(LEVELS)


@cache
def retail_planets() -> dict[str, Planet]:
    return {planet.name: planet for planet in read_data(GAME_ID, "planets", dict[str, list[Planet]])["planet"]}


def in_face_order(dice: list[str]) -> list[str]:
    return sorted(dice, key=(*FACES, UNKNOWN).index)
