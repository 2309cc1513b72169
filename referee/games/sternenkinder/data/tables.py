"""The printed tables outside combat, read from the rulebook's data when first needed."""

from functools import cache
from typing import Literal

from msgspec import Struct

from referee.components import read_data
from referee.games.sternenkinder.data.units import GAME_ID

# Each with the id of its rule.
CRISES = {
    "cult": "cult",
    "argean": "argean",
    "competitive war": "competitive-war",
    "tor": "tor-conspiracy",
    "kraken": "kraken",
    "omega": "omega",
}
CRISIS_LAWS = {
    "cult": "network initiative",
    "argean": "allow colonization storm of the regen",
    "competitive war": "call for a competitive war",
}

RESOURCES = ("food", "awe", "research", "culture")
CAPACITIES = ("ground", "space")
ACTIONS = ("contract", "institution", "law", "government", "free")  # in the order in which "any" action is taken
ENTERPRISES = ("welle", "tor", "form", "seele")
CLANS = ("mask", "witnesses", "swan", "syndicate")
DEFENSES = ("fortress", "missile base", "planetary shield")
SHIELD_POINTS = 6
MILITIA_PER_LEVEL = 2
SOVEREIGN = "sovereign of the sea"
CHALLENGE = "challenge heaven"
AREAS = ("military", "economy", "domestic", "foreign")
SEELE_COUNSELORS = ("alpha collective", "ambassador silver")
SEELE_SHIPS = ("iron-eaters", "efrelionids", "regenpfeifer", "silk-oracle")
PIRATE_BASES = ("pirate-starbase", "pirate-base")
GRANTS = (
    *("level", "route", "network", "tech", "counselor", "policy", "law", "contract"),
    *("civilian", "ground", "ship", "embassy", "tile", "cultist", "kill"),
)
STARTING_GRANTS = ("planet", "building", "government")  # of the quick start
# The technologies that the rulebook itself names.
TECHNOLOGIES = (
    "advanced construction",
    "basic drives",
    "complete rule",
    "deep contacts",
    "defense forces",
    "expert council",
    "hybrid warfare",
    "interportal community",
    "interportal empathy",
    "jurisprudence",
    "lifeline",
    "megastructures",
    "optimized city planning",
    "political philosophy",
    "political unity",
    "political vision",
    "simple missiles",
    "strategic infiltration",
)

Amounts = dict[str, int]


class _Row(Struct, frozen=True, forbid_unknown_fields=True):
    """The head of each TOML file explains its fields."""


class Government(_Row, frozen=True):
    tier: int
    effects: tuple[str, ...]
    price: int | None = None
    after: str = ""
    special: Literal["", "enterprise", "clan"] = ""
    abilities: tuple[str, ...] = ()
    objectives: tuple[str, ...] = ()
    reminder: str = ""


class Policy(_Row, frozen=True):
    government: str = ""
    faction: str = ""
    price: Amounts | None = None
    upkeep: int = 2
    bound: bool = False
    shared: bool = False
    federal: bool = False
    lobby: bool = False
    effects: tuple[str, ...] = ()
    reminder: str = ""


class Ability(_Row, frozen=True):
    kind: Literal["ability", "objective", "faction", "move", "wonder", "mercenary"]
    effects: tuple[str, ...] = ()
    crisis: str = ""
    levels: int = 0
    points: int = 0
    price: int = 0
    upkeep: int = 0
    needs: tuple[str, ...] = ()
    reminder: str = ""


class BuildingKind(_Row, frozen=True):
    price: tuple[int, ...]
    capacity: tuple[int, ...]
    upkeep: tuple[int, ...]
    resource: str = "food"
    pool: str = "ground"


class Institution(_Row, frozen=True):
    characters: tuple[str, ...]
    text: str
    technology: str = ""
    network: int = 0
    target: Literal[
        "any", "planet", "own planet", "rival planet", "rival homeworld", "rival holding", "asteroids or route"
    ] = "any"
    price: int = 0
    per: Literal["", "level", "planet level", "resource"] = ""
    harm: bool = False
    illegal: bool = False
    casus: bool = False
    reaction: bool = False
    guess: bool = False


class Investor(_Row, frozen=True):
    request: str
    reward: str
    milestone: str
    points: int = 0
    grants: tuple[str, ...] = ()


class Names(_Row, frozen=True):
    laws: tuple[str, ...]
    counselors: tuple[str, ...]
    cards: tuple[str, ...]
    ethnicities: tuple[str, ...]
    equipment: dict[str, tuple[str, ...]]


class Layout(_Row, frozen=True):
    homes: list[str]
    rings: list[dict[str, int]]


@cache
def governments() -> dict[str, Government]:
    return read_data(GAME_ID, "governments", dict[str, Government])


@cache
def policies() -> dict[str, Policy]:
    return read_data(GAME_ID, "policies", dict[str, Policy])


@cache
def abilities() -> dict[str, Ability]:
    return read_data(GAME_ID, "abilities", dict[str, Ability])


def abilities_of_kind(kind: str) -> list[str]:
    return [name for name, it in abilities().items() if it.kind == kind]


def printed_card(name: str) -> Government | Policy | Ability | None:
    return governments().get(name) or policies().get(name) or abilities().get(name)


@cache
def buildings() -> dict[str, BuildingKind]:
    return read_data(GAME_ID, "buildings", dict[str, BuildingKind])


@cache
def institutions() -> dict[str, Institution]:
    return read_data(GAME_ID, "institutions", dict[str, Institution])


@cache
def investors() -> dict[str, Investor]:
    return read_data(GAME_ID, "investors", dict[str, Investor])


@cache
def printed_names() -> Names:
    return read_data(GAME_ID, "names", Names)


@cache
def printed_equipment() -> dict[str, str]:
    """Each with its kind of slot."""
    return {name: kind for kind, names in printed_names().equipment.items() for name in names}


@cache
def layouts() -> dict[str, Layout]:
    return read_data(GAME_ID, "layouts", dict[str, Layout])


def split_building(building: str) -> tuple[str, int]:
    """`food 2` is its kind and level. A building without a level gives 0."""
    kind, _, level = building.rpartition(" ")
    return (kind, int(level)) if level.isdecimal() else (building, 0)


def spelt(resource: str) -> str:
    return "AWE" if resource == "awe" else resource


def worded(amounts: Amounts) -> str:
    """`3 food, 2 AWE`."""
    return ", ".join(f"{amount} {spelt(resource)}" for resource, amount in amounts.items() if amount) or "nothing"
