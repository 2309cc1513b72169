"""The tables that the reference sheet prints."""

from typing import Literal

from msgspec import Struct

from referee.components import read_data

GAME_ID = "galactic-senate"


class Penalty(Struct, frozen=True, forbid_unknown_fields=True):
    ga: int = 0
    levels: int = 0
    casus: Literal["yellow", "red"] | None = None
    ban: int = 0


class Mission(Struct, frozen=True, forbid_unknown_fields=True):
    """One intel action at one stake."""

    action: str
    target: Literal["system", "player", "units", "leader", "pair", "colony"]
    effect: Literal["look", "rp-each", "reduce", "rp-roll", "tech", "damage", "bribe", "kill", "levels", "morale"]
    intel: int | None = None
    amount: int = 0
    look: str = ""
    caught: Penalty | None = None


class Sheet(Struct, frozen=True, forbid_unknown_fields=True):
    treaties: list[str]
    revenue: dict[str, int]
    supply: dict[str, int]
    demand: dict[str, int]
    bribe: list[int]
    spy: list[Mission]


SHEET = read_data(GAME_ID, "sheet", Sheet)
SHIPS = tuple(SHEET.demand)
TROOP, STATION, TRANSPORT = "troop", "station", "transport"
UNIT_TYPES = (*SHIPS, TROOP, STATION)
TOP_LEVEL = len(SHEET.treaties)
INTEL_ACTIONS = tuple(dict.fromkeys(mission.action for mission in SHEET.spy))
