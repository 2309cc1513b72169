"""Building, upgrading and demolishing."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from referee.engine.remembering import only_reading
from referee.engine.verbs import Verbs
from referee.english import counted, joined, plural
from referee.errors import Invalid
from referee.games.sternenkinder.bookkeeping.allowances import from_next_round
from referee.games.sternenkinder.bookkeeping.prices import Bill, Payment, afford, settle, use_capacity
from referee.games.sternenkinder.data.tables import (
    CAPACITIES,
    RESOURCES,
    SHIELD_POINTS,
    Amounts,
    buildings,
    split_building,
)
from referee.games.sternenkinder.economy.colonies import own_planet
from referee.games.sternenkinder.economy.sites import (
    BUILD_SLOTS,
    HELD_BUILDING,
    TOP_LEVEL,
    UPGRADE_SLOTS,
    building_bill,
    printed_price,
    route_fits,
    route_sites,
)
from referee.games.sternenkinder.economy.unlocks import require_building, warn_of
from referee.games.sternenkinder.effects.counts import Occasion
from referee.games.sternenkinder.effects.events import connecting, fire
from referee.games.sternenkinder.effects.research import has_lifeline
from referee.games.sternenkinder.effects.standing import total
from referee.games.sternenkinder.galaxy.pieces import production_partners
from referee.games.sternenkinder.model.offers import hex_where
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import System
from referee.games.sternenkinder.model.turns import action, active, outside_battle
from referee.games.sternenkinder.model.words import point_to_buying
from referee.language.names import fitting
from referee.language.signature import Signature
from referee.language.slots import Misfit

verbs = Verbs()
BUILT = "built"  # in `this_round.used`


def slots(state: State, player: Player, planet: System) -> int:
    return planet.level + total(state, player, "slots")


def builds(state: State) -> Iterator[str]:
    if state.phase == "economy":
        player = active(state)
        kinds = [kind for kind in buildings() if kind not in ("route", "embassy")]
        yield from (f"build {label} {kind}" for label in state.planets(player) for kind in kinds)
        yield from (f"build {label} route" for label in route_sites(state, player))


@verbs.add(
    "build HEX BUILDING [using N] [for PRICE]",
    "builds food, awe, research, culture or capacity (with a level), center, gate, a defense or a route",
    example="build 5.1 research 2",
    candidates=builds,
    **BUILD_SLOTS,
)
def build(play: Stern, hex: str, building: str, n: int = 0, price: Amounts | None = None) -> None:
    with action(play, "economy") as player:
        state, (kind, level) = play.state, split_building(building)
        play.insist(level <= TOP_LEVEL, "buildings", f"Buildings go up to level {TOP_LEVEL}.")
        play.insist(kind != "embassy", "embassies", "A diplomat builds an embassy, in politics: `ia r1 embassy`.")
        with only_reading():
            if kind == "route":
                _require_route(play, player, hex)
            else:
                require_site(play, player, hex, building)
            doubts = require_building(play, player, building)
            bill = building_bill(state, player, state.at(hex), building).replaced(price)
            payment = _afford(play, player, building, bill, n)
        play.let_stand()
        warn_of(play, doubts)
        play.say(f"{player.name} builds {building} on {hex}.")
        _pay(play, payment)
        if kind == "route":
            lay_route(play, player, hex)
            return
        system = state.chart(hex)
        if kind == "capacity" and not system.levels("capacity"):
            system.this_round.append("new shipyard")
        with from_next_round(state, player, CAPACITIES, f"{building} on {hex}", "new-capacity"):
            system.buildings.append(building)
        if kind == "planetary shield":
            system.shield = SHIELD_POINTS
        if not system.owner:
            system.gatekeeper = player.name


class _SiteFirst(Signature):
    """Says what was meant by a line without its hex, such as `build food` or `build 2 corvette`."""

    def read(self, text: str, state: State) -> dict[str, Any]:
        try:
            return super().read(text, state)
        except Misfit:
            thing = self.without_small_words(text)
            if thing and fitting(split_building(thing)[0], buildings()):
                raise Invalid(f"Name the hex first, like `build {active(state).home} {thing}`.") from None
            point_to_buying(thing, state)
            raise


verbs[-1] = replace(verbs[-1], signature=_SiteFirst(verbs[-1].signature.text, verbs[-1].signature.slots))


def _afford(play: Stern, player: Player, building: str, bill: Bill, using: int) -> Payment:
    kind, level = split_building(building)
    use_capacity(play, [(bill, buildings()[kind].pool)], using)
    what = f"The {kind} building" if level else f"The {kind}"
    return afford(play, player, what, bill, "paying", production_partners(play.state, player))


def _pay(play: Stern, payment: Payment) -> None:
    player = payment.payer
    fire(play, player, "building", Occasion(amounts=settle(play, payment)))
    if BUILT not in player.this_round.used:
        player.this_round.used.append(BUILT)


def require_site(play: Stern, player: Player, label: str, building: str) -> None:
    state, (kind, level) = play.state, split_building(building)
    in_space = kind == "gate" and player.pieces_at(label, "r") and not state.at(label).owner
    system = state.at(label) if in_space else own_planet(play, player, label, "buildings")
    play.insist(level or building not in system.buildings, "buildings", f"{label} already has its {kind}.")
    if kind in RESOURCES:
        text = f"{label} yields no {kind}, only {counted(system.yields, 'nothing')}."
        play.require(kind in system.yields, "resource-buildings", text)
    if level:
        room = slots(state, player, system)
        play.require(system.slots_filled < room, "buildings", f"{label} has {plural(room, 'slot')}, and none is free.")
    if kind == "center":
        centers = [at for at, planet in state.planets(player).items() if "center" in planet.buildings]
        play.require(not centers, "center-building", f"{player.name}'s one center is on {joined(centers)}.")


def _require_route(play: Stern, player: Player, label: str) -> None:
    state = play.state
    play.insist(state.has_tile(label), "map", f"There is no tile at {label}.")
    play.insist(not state.at(label).route, "routes", f"{label} already has a route.")
    play.require(state.at(label).kind != "unknown", "routes", f"{label} is still face down.")
    text = f"{label} is beside no route and no planet of {player.name}'s, and has no research ship of theirs."
    play.require(route_fits(state, player, label), "routes", text)


def lay_route(play: Stern, builder: Player, label: str) -> None:
    state = play.state
    with connecting(play, always=True) as connected:
        state.chart(label).route, state.chart(label).builder = True, builder.name
    for at in connected:
        owner, level = state.player(state.at(at).owner or builder.name), state.at(at).level
        bonus = 2 * level if has_lifeline(state, owner) else level
        play.say(f"{owner.name}'s {at} is now connected: +{bonus} AWE income.")


def upgrades(state: State) -> Iterator[str]:
    for label, planet in state.planets(active(state)).items() if state.phase == "economy" else ():
        yield from (
            f"upgrade {label} {kind} {level + 1}" for kind, level in map(split_building, planet.buildings) if level
        )


@verbs.add(
    "upgrade HEX BUILDING [using N] [for PRICE]",
    "raises the lowest such building to the level named",
    example="upgrade 5.1 food 2",
    candidates=upgrades,
    **UPGRADE_SLOTS,
)
def upgrade(play: Stern, hex: str, building: str, n: int = 0, price: Amounts | None = None) -> None:
    with action(play, "economy") as player:
        planet, (kind, level) = own_planet(play, player, hex, "buildings"), split_building(building)
        old = find_building(play, hex, kind, player)
        had = split_building(old)[1]
        play.insist(had, "upgrade", f"The {kind} has no levels.")
        level = level or had + 1
        play.insist(level <= TOP_LEVEL, "upgrade", f"Buildings go up to level {TOP_LEVEL}.")
        play.insist(level > had, "upgrade", f"The lowest {kind} building on {hex} is already level {had}.")
        building = f"{kind} {level}"
        warn_of(play, require_building(play, player, building))
        play.say(f"{hex}: {old} → {building}.")
        bill = printed_price(building, had, play.state.options.upgrade).replaced(price)
        payment = _afford(play, player, building, bill, n)
        play.let_stand()
        _pay(play, payment)
        with from_next_round(play.state, player, CAPACITIES, f"{building} on {hex}", "new-capacity"):
            planet.buildings[planet.buildings.index(old)] = building


def find_building(play: Stern, label: str, building: str, holder: Player | None = None) -> str:
    """The building meant: without a level, the lowest of its kind. With a `holder`, one that works for them."""
    play.insist(building != "route", "routes", "A trade route is never demolished.")
    system = play.state.at(label)
    standing = system.held_by(holder.name) if holder and system.leases else system.buildings
    found = sorted(it for it in standing if building in (it, split_building(it)[0]))
    play.insist(found, "buildings", f"{label} has no {building}. Its buildings: {counted(standing)}.")
    return found[0]


def demolish(system: System, building: str) -> None:
    system.buildings.remove(building)
    system.settle_leases()
    if building == "planetary shield":
        system.shield = 0
    if building == "gate":
        system.gatekeeper = None


@verbs.add(
    "drop HEX BUILDING",
    "demolishes a building, for nothing",
    hex=hex_where(lambda system: system.buildings or system.embassy),
    building=HELD_BUILDING,
)
def drop(play: Stern, hex: str, building: str) -> None:
    player, system = outside_battle(play), play.state.at(hex)
    if building == "embassy":
        play.insist(system.embassy == player.name, "embassies", f"{player.name} has no embassy on {hex}.")
        system.embassy = None
    else:
        building = find_building(play, hex, building, player)
        lease = next((it for it in system.leases if (it.building, it.holder) == (building, player.name)), None)
        play.require(
            lease or (system.owner or system.gatekeeper) == player.name, "buildings", f"{hex} is not {player.name}'s."
        )
        if lease:
            system.leases.remove(lease)
        demolish(system, building)
    play.say(f"{player.name} demolishes {building} on {hex}.")
