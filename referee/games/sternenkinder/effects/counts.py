"""What an effect can be `per`, or depend on. Each count gets the state, the player and the card that asks."""

from collections.abc import Callable

from msgspec import Struct

from referee.games.sternenkinder.galaxy.routes import connected
from referee.games.sternenkinder.state import Player, State, System
from referee.games.sternenkinder.tables import RESOURCES, governments, policies
from referee.games.sternenkinder.units import SIZES, units

STARBASES = {"starbase": 1, "adv-starbase": 2, "nexus": 1, "outpost": 1}  # with the space capacity that each gives


class Source(Struct, frozen=True):
    """A card that works for a player, with the eyes on it."""

    name: str
    rule: str
    eyes: int = 0


Counter = Callable[[State, Player, Source], int]


def awake(state: State, player: Player) -> list[str]:
    """The player's policies that work: a bound one needs its government, and a federal one a federation."""
    own = (player.government, governments()[player.government].after)
    federated = len(state.federation(player)) > 1
    cards = ((name, policies()[name]) for name in player.policies)
    return [name for name, it in cards if (not it.bound or it.government in own) and (not it.federal or federated)]


def is_warship(unit_id: str) -> bool:
    unit = units()[unit_id]
    return unit.kind == "easy" or (unit.size in SIZES and not unit.has("civil"))


def working(state: State, player: Player) -> list[System]:
    """The planets that aren't blockaded."""
    return [planet for planet in state.planets(player).values() if not planet.blockade]


def _buildings(kind: str, *, beside_center: bool = False) -> Counter:
    def count(state: State, player: Player, _: Source) -> int:
        planets = (it for it in working(state, player) if not beside_center or "center" in it.buildings)
        return sum(len(planet.levels(kind)) for planet in planets)

    return count


def _voting_colonies(level: int) -> Counter:
    return lambda state, player, _: sum(it.level >= level and not it.blockade for it in state.colonies(player).values())


def _foreign_levels(state: State, player: Player, _: Source) -> int:
    foreign = {label: it.level for other in state.others(player.name) for label, it in state.colonies(other).items()}
    return sum(foreign[label] for label in connected(state, player, foreign))


def _awe_sources(state: State, player: Player, asking: Source) -> int:
    """Planets, buildings, connected colonies and other cards, but not the government."""
    from referee.games.sternenkinder.effects.standing import lines  # effects count, and this counts effects

    planets = sum(("awe" in planet.yields) + len(planet.levels("awe")) for planet in working(state, player))
    cards = {
        source.name for source, _, amount in lines(state, player, "income", "awe", skip="awe source") if amount > 0
    }
    return planets + len(connected(state, player, state.colonies(player))) + len(cards - {player.government})


def _democratic_policies(state: State, player: Player, _: Source) -> int:
    return sum(policies()[name].government in ("democracy", "federation") for name in awake(state, player))


def contracts_held(state: State, player: Player) -> int:
    return sum(len(state.contract_kinds(player, other)) for other in state.others(player.name))


COUNTS: dict[str, Counter] = {
    "eye": lambda state, player, source: source.eyes,
    "war": lambda state, player, _: int(bool(state.enemies(player))),
    "planet": lambda state, player, _: len(state.planets(player)),
    "level 4 planet": lambda state, player, _: sum(it.level >= 4 for it in state.planets(player).values()),
    "barren planet": lambda state, player, _: sum("food" not in it.yields for it in working(state, player)),
    "colony": lambda state, player, _: len(state.colonies(player)),
    "colony level": lambda state, player, _: sum(it.level for it in state.colonies(player).values()),
    "voting colony": _voting_colonies(1),
    "voting level 3 colony": _voting_colonies(3),
    "voting level 4 colony": _voting_colonies(4),
    "connected foreign level": _foreign_levels,
    **{f"{kind} building": _buildings(kind) for kind in (*RESOURCES, "capacity")},
    **{f"central {kind} building": _buildings(kind, beside_center=True) for kind in RESOURCES},
    "capacity level": lambda state, player, _: sum(sum(it.levels("capacity")) for it in working(state, player)),
    "warship": lambda state, player, _: sum(map(is_warship, player.units)),
    "starbase": lambda state, player, _: sum(unit in STARBASES for unit in player.units),
    "research ship": lambda state, player, _: len(player.named("r")),
    "technology": lambda state, player, _: len(player.techs),
    "law": lambda state, player, _: len(state.laws),
    "contract": lambda state, player, _: contracts_held(state, player),
    "member": lambda state, player, _: len(state.federation(player)),
    "democratic policy": _democratic_policies,
    "awe source": _awe_sources,
    "culture held": lambda state, player, _: max(0, player.accounts["culture"]),
}
