"""What a player has that works: policies, factions, ships, planets, buildings, contracts and laws."""

from collections.abc import Iterator

from referee.games.sternenkinder.data.tables import RESOURCES, governments, policies, split_building
from referee.games.sternenkinder.data.units import SIZES, Unit, units
from referee.games.sternenkinder.effects.icons import icon
from referee.games.sternenkinder.model.state import Player, State
from referee.games.sternenkinder.model.systems import System

PLAINEST_HULLS = {"SS": "corvette", "SupS": "destroyer", "MS": "cruiser", "CS": "battleship"}
STARBASES = {"starbase": 1, "adv-starbase": 2, "nexus": 1, "outpost": 1}  # with the space capacity that each gives


def awake(state: State, player: Player) -> list[str]:
    """The player's policies that work: a bound one needs its government, and a federal one a federation."""
    own = (player.government, governments()[player.government].after)
    federated = len(state.federation(player)) > 1
    cards = ((name, policies()[name]) for name in player.policies)
    return [name for name, it in cards if (not it.bound or it.government in own) and (not it.federal or federated)]


def factions(player: Player) -> list[str]:
    """A clan government always has the Mask."""
    return list(dict.fromkeys(["mask", *player.factions] if is_clan(player) else player.factions))


def flagship(player: Player) -> str:
    """Its unit's id, while the policy and the ship are there."""
    unit = player.named_for.get("flagship", "")
    return unit if "flagship" in player.policies and unit in player.units else ""


def ship_class(player: Player, unit_id: str) -> str:
    """The Sovereignty's is on its die."""
    if unit_id == "sovereignty":
        return SIZES[min(max(1, player.eyes.get(unit_id, 0)), len(SIZES) - 1) - 1]
    return units()[unit_id].size


def is_pirate(unit_id: str) -> bool:
    return unit_id.startswith("pirate")


def is_warship(unit_id: str) -> bool:
    unit = units()[unit_id]
    return unit.kind == "easy" or (unit.size in SIZES and not unit.has("civil"))


def working(state: State, player: Player) -> list[System]:
    """The planets that aren't blockaded."""
    return [planet for planet in state.planets(player).values() if not planet.blockade]


def producing(state: State, player: Player) -> Iterator[tuple[System, str, int]]:
    """The player's buildings that work, bought ones too, each with its planet, kind and level."""
    for planet in state.systems.values():
        for kind, level in map(split_building, () if planet.blockade else planet.held_by(player.name)):
            if "seed" not in planet.marks or kind not in RESOURCES or kind == icon(state, "argean", "food"):
                yield planet, kind, level


def contracts_held(state: State, player: Player) -> int:
    """Those that work."""
    if state.anarchy:
        return len(state.federation(player)) - 1
    return sum(len(state.contract_kinds(player, other)) for other in state.others(player.name))


def own_laws(state: State, player: Player) -> int:
    return sum(law.proposer == player.name for law in state.working_laws)


def members(state: State, player: Player) -> int:
    """For what is priced or paid per member."""
    return max(1, len(state.federation(player)) - (state.options.federation_members == "others"))


def is_clan(player: Player) -> bool:
    return governments()[player.government].special == "clan"


def holder_of(state: State, special: str) -> Player | None:
    """The one player with an `enterprise` or a `clan` government."""
    return next((it for it in state.players if governments()[it.government].special == special), None)


def is_kosme(unit: str) -> bool:
    return unit.startswith("kosme")


def sovereign_hull(player: Player) -> Unit:
    """The one last named for it, or else the plainest of its class."""
    size, named = ship_class(player, "sovereignty"), units().get(player.named_for.get("sovereignty", ""))
    return named if named and named.size == size else units()[PLAINEST_HULLS[size]]
