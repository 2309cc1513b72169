"""What could be built where, and at what price."""

from collections.abc import Iterable, Iterator
from typing import Any

from referee.games.sternenkinder.bookkeeping.income import building_things
from referee.games.sternenkinder.bookkeeping.prices import Bill, extra_capacity
from referee.games.sternenkinder.data.tables import (
    buildings,
    split_building,
)
from referee.games.sternenkinder.galaxy.pieces import production_partners, surveyors
from referee.games.sternenkinder.model.offers import OWN_PLANET, At, among, hex_among, own_planets, price_covering
from referee.games.sternenkinder.model.state import Player, State
from referee.games.sternenkinder.model.systems import DANGEROUS, System
from referee.games.sternenkinder.model.words import BUILDING, NEW_BUILDING, side_at
from referee.language.slots import Number, Offer

TOP_LEVEL = 3
DANGER_SURCHARGE = 5


def printed_price(building: str, had: int = 0, upgrade_rule: str = "difference") -> Bill:
    """From nothing, or from the level that it `had`."""
    kind, level = split_building(building)
    row, index = buildings()[kind], max(0, level - 1)
    price, capacity = row.price[index], row.capacity[index]
    if had:
        price = sum(row.price[had - 1 : index]) if upgrade_rule == "printed" else price - row.price[had - 1]
        capacity -= row.capacity[had - 1]
    label, rule = (f"{kind} {had} to {level}", "upgrade") if had else (building, "buildings")
    return Bill().add(row.resource, label, price, rule).add(row.pool, label, capacity, rule)


def building_bill(state: State, player: Player, site: System, building: str) -> Bill:
    bill = printed_price(building)
    if building == "route" and site.kind in DANGEROUS:
        bill.add("awe", "a dangerous system", DANGER_SURCHARGE, "routes")
    return bill.adjusted(state, player, building_things(split_building(building)[0]))


def route_fits(state: State, player: Player, label: str) -> bool:
    beside = (state.at(near) for near in (label, *state.neighbors(label)))
    return bool(surveyors(state, player, label)) or any(it.open_route or it.owner == player.name for it in beside)


def route_sites(state: State, player: Player) -> Iterator[str]:
    routeless = (label for label, system in state.charted() if system.kind != "unknown" and not system.route)
    return (label for label in routeless if route_fits(state, player, label))


def _sites(at: At) -> list[str]:
    """The own planets, and wherever a route or a gate in space could be."""
    state, player = at.state, side_at(at)
    ships = (player.pieces[name].at for name in player.named("r"))
    return [*own_planets(at), *route_sites(state, player), *ships]


def _site(at: At) -> System:
    """In a ledger, the homeworld goes without saying."""
    return at.state.at(at.given.get("hex") or side_at(at).home)


def _to_build(at: At) -> Iterable[Offer]:
    return [NEW_BUILDING] if _site(at).owner == at.player else ["route", "gate"]


def _to_upgrade(at: At) -> list[str]:
    standing = map(split_building, _site(at).held_by(at.player))
    return [f"{kind} {level}" for kind, had in standing if had for level in range(had + 1, TOP_LEVEL + 1)]


def _held(at: At) -> list[str]:
    site = _site(at)
    held = site.buildings if site.gatekeeper == at.player else site.held_by(at.player)
    return [*held, "embassy"] if site.embassy == at.player else held


def _to_spare(at: At, bill: Bill) -> list[Offer]:
    state, player, kind = at.state, side_at(at), split_building(at.given["building"])[0]
    return extra_capacity(state, [player, *production_partners(state, player)], [(bill, buildings()[kind].pool)])


def _spare_in_building(at: At) -> list[Offer]:
    building = at.given["building"]
    if split_building(building)[1] > TOP_LEVEL:
        return []
    return _to_spare(at, building_bill(at.state, side_at(at), _site(at), building))


def _spare_in_upgrading(at: At) -> list[Offer]:
    building = at.given["building"]
    if building not in _to_upgrade(at):
        return []
    had = min(_site(at).levels(split_building(building)[0]))
    return _to_spare(at, printed_price(building, had, at.state.options.upgrade))


HELD_BUILDING = among(BUILDING, _held)
BUILD_SLOTS: dict[str, Any] = {
    "hex": hex_among(_sites),
    "building": among(NEW_BUILDING, _to_build),
    "n": among(Number(), _spare_in_building),
    "price": price_covering("food"),
}
UPGRADE_SLOTS: dict[str, Any] = {
    "hex": OWN_PLANET,
    "building": among(BUILDING, _to_upgrade),
    "n": among(Number(), _spare_in_upgrading),
    "price": price_covering("food"),
}
