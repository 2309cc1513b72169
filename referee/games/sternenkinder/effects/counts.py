"""What an effect can be `per`, or depend on. Each count gets the state, the player and the card that asks."""

from collections.abc import Callable

from msgspec import Struct

from referee.games.sternenkinder.data.tables import (
    CAPACITIES,
    CLANS,
    ENTERPRISES,
    RESOURCES,
    SEELE_SHIPS,
    Amounts,
    policies,
    split_building,
)
from referee.games.sternenkinder.data.units import SIZES
from referee.games.sternenkinder.effects.holdings import (
    STARBASES,
    awake,
    contracts_held,
    factions,
    flagship,
    is_pirate,
    is_warship,
    members,
    own_laws,
    producing,
    ship_class,
    working,
)
from referee.games.sternenkinder.model.distances import charted_to_everyone, influenced
from referee.games.sternenkinder.model.state import Player, State
from referee.games.sternenkinder.model.systems import NEUTRAL, System

SMALLEST_HORDE = 4


class Occasion(Struct, frozen=True):
    """What an event is about. `counted` is its figure, such as the damage dealt."""

    victim: Player | None = None
    counted: int = 0
    amounts: Amounts = {}


class Source(Struct, frozen=True):
    """A card that works for a player, with its `printed` effects and the eyes on it: a faction's favor, a wonder's
    level. A `shared` one is a federation partner's, and only stands. A repeated law counts several `times`."""

    name: str
    rule: str
    eyes: int = 0
    printed: tuple[str, ...] = ()
    kind: str = "card"
    shared: bool = False
    times: int = 1
    occasion: Occasion = Occasion()


Counting = Callable[[State, Player, Source], int]


def count_buildings(kind: str, *, beside_center: bool = False) -> Counting:
    return lambda state, player, _: sum(
        its == kind and (planet.centered or not beside_center) for planet, its, _ in producing(state, player)
    )


def _levels(*kinds: str) -> Counting:
    """Of buildings, whether they work or not."""

    def count(state: State, player: Player, _: Source) -> int:
        held = (split_building(it) for planet in state.systems.values() for it in planet.held_by(player.name))
        return sum(level for kind, level in held if kind in kinds)

    return count


def _voting_colonies(level: int) -> Counting:
    return lambda state, player, _: sum(it.level >= level and not it.blockade for it in state.colonies(player).values())


def _democratic_policies(state: State, player: Player, _: Source) -> int:
    return sum(policies()[name].government in ("democracy", "federation") for name in awake(state, player))


def _with_everyone(holds: Callable[[State, Player, Player], object]) -> Counting:
    return lambda state, player, _: all(holds(state, player, it) for it in state.others(player.name) if not it.out)


def _paid_warships(state: State, player: Player, _: Source) -> int:
    """Without the flagship, the Sovereignty and hired armies."""
    free = {flagship(player), "sovereignty"} & {*player.units}
    lent = sum(is_warship(it.unit) for it in player.hired if it.lender)
    return max(0, sum(map(is_warship, player.units)) - len(free) - lent)


def _ship_classes(state: State, player: Player, source: Source) -> int:
    owned = {ship_class(player, unit) for unit in player.units if is_warship(unit)}
    return max(source.eyes, len({*player.classes, *owned} & {*SIZES}))


def _favor_pairs(state: State, player: Player, _: Source) -> int:
    pairs = [player.favor.get(name, 0) // 2 for name in ENTERPRISES if name in player.factions or name in player.favor]
    return sum(pairs) if state.options.big_game == "each" else min(pairs, default=0)


def _influenced_planets(state: State, player: Player) -> list[System]:
    return [it for it in map(state.at, influenced(state, player)) if it.owner not in (None, player.name)]


def _held(resource: str) -> Counting:
    return lambda state, player, _: max(0, player.accounts[resource])


PLAIN_COUNTS: dict[str, Counting] = {
    "eye": lambda state, player, source: max(0, source.eyes),
    "red eye": lambda state, player, source: max(0, -source.eyes),
    "favor": lambda state, player, source: player.favor.get(source.name, 0),
    "favor pair": _favor_pairs,
    "favor spent": lambda state, player, source: player.this_round.used.count(f"favor of {source.name}"),
    "clan": lambda state, player, _: sum(name in CLANS for name in factions(player)),
    "rival eye": lambda state, player, _: player.eyes.get("rival", 0) if player.rival else 0,
    "achieved": lambda state, player, source: source.name in player.achieved,
    "counted": lambda state, player, source: source.occasion.counted,
    "neutral victim": lambda state, player, it: bool(it.occasion.victim and it.occasion.victim.name == NEUTRAL),
    "enemy victim": lambda state, player, it: bool(
        it.occasion.victim and it.occasion.victim.name in state.enemies(player)
    ),
    "player": lambda state, player, _: len(state.players),
    "other player": lambda state, player, _: len(state.players) - 1,
    "easy combat": lambda state, player, _: state.easy,
    "peace": lambda state, player, _: not state.enemies(player),
    "war": lambda state, player, _: int(bool(state.enemies(player))),
    "planet": lambda state, player, _: len(state.planets(player)),
    "level 4 planet": lambda state, player, _: sum(it.level >= 4 for it in state.planets(player).values()),
    "barren planet": lambda state, player, _: sum("food" not in it.yields for it in working(state, player)),
    "colony": lambda state, player, _: len(state.colonies(player)),
    "colony level": lambda state, player, _: sum(it.level for it in state.colonies(player).values()),
    "voting colony": _voting_colonies(1),
    "voting level 3 colony": _voting_colonies(3),
    "voting level 4 colony": _voting_colonies(4),
    **{f"{kind} building": count_buildings(kind) for kind in (*RESOURCES, "capacity")},
    **{f"central {kind} building": count_buildings(kind, beside_center=True) for kind in RESOURCES},
    "capacity level": lambda state, player, _: sum(sum(it.levels("capacity")) for it in working(state, player)),
    "warship": lambda state, player, _: sum(map(is_warship, player.units)),
    "starbase": lambda state, player, _: sum(unit in STARBASES for unit in player.units),
    "research ship": lambda state, player, _: len(player.named("r")),
    "paid warship": _paid_warships,
    "ship class": _ship_classes,
    "seele ship": lambda state, player, _: sum(unit in SEELE_SHIPS for unit in player.units),
    "pirate horde": lambda state, player, _: (
        sum(map(is_pirate, player.units + state.neutral.units)) >= max(SMALLEST_HORDE, len(state.players))
    ),
    "law": lambda state, player, _: len(state.working_laws),
    "own law": lambda state, player, _: own_laws(state, player),
    "bounty ballot": lambda state, player, _: bool(state.proposal and state.proposal.name == "bounty"),
    "contract": lambda state, player, _: contracts_held(state, player),
    "contract with everyone": _with_everyone(State.contract_kinds),
    "trade treaty": lambda state, player, _: sum(
        it.kind == "trade" and player.name in it.parties for it in state.contracts
    ),
    "trade treaty with everyone": _with_everyone(
        lambda state, one, other: state.contracts_between(one, other, "trade")
    ),
    "embassy": lambda state, player, _: sum(it.embassy == player.name for it in state.systems.values()),
    "embassy with everyone": _with_everyone(lambda state, one, other: state.at(other.home).embassy == one.name),
    "charted way to everyone": lambda state, player, _: charted_to_everyone(state, player),
    "route": lambda state, player, _: sum(it.route for it in state.systems.values()),
    "route built": lambda state, player, _: sum(
        it.route and it.builder == player.name for it in state.systems.values()
    ),
    "influenced homeworld": lambda state, player, _: sum(
        it.kind == "homeworld" and it.owner not in state.federation(player) for it in _influenced_planets(state, player)
    ),
    "influenced level": lambda state, player, _: sum(it.level for it in _influenced_planets(state, player)),
    "member": lambda state, player, _: members(state, player),
    "democratic policy": _democratic_policies,
    "awe level": _levels("awe"),
    "resource level": _levels(*RESOURCES),
    **{f"{resource} held": _held(resource) for resource in RESOURCES},
}
# These depend on the cards' own effects, so `standing` works them out.
CARD_COUNTS = ("technology", "connected foreign level", "awe source")
# Sums that effects add to, in `bookkeeping.counts`. No standing effect counts them, as it might count itself.
SUMS = (
    *(f"{resource} income" for resource in RESOURCES),
    *(f"{resource} received" for resource in RESOURCES),
    *(f"{pool} capacity" for pool in CAPACITIES),
)
COUNTS = (*PLAIN_COUNTS, *CARD_COUNTS, *SUMS)
