"""Taking grants. They cost no price, capacity or action."""

from collections.abc import Callable, Iterator
from typing import Any

from referee.errors import Invalid
from referee.games.sternenkinder.bookkeeping.prices import charge, credit
from referee.games.sternenkinder.crises.cult import place_cultist
from referee.games.sternenkinder.data.tables import Amounts, policies
from referee.games.sternenkinder.data.units import Unit, units
from referee.games.sternenkinder.economy.buildings import lay_route
from referee.games.sternenkinder.economy.buying import require_available, require_shipyard
from referee.games.sternenkinder.economy.colonies import raise_colony
from referee.games.sternenkinder.economy.forces import deliver, destroy_units
from referee.games.sternenkinder.economy.technology import UNRESEARCHED, learn, require_prerequisites
from referee.games.sternenkinder.economy.unlocks import require_researched, warn_of
from referee.games.sternenkinder.effects.holdings import is_warship
from referee.games.sternenkinder.galaxy.exploring import YIELD, explore
from referee.games.sternenkinder.galaxy.pieces import require_revealed
from referee.games.sternenkinder.institutions.diplomats import open_embassy, require_no_embassy
from referee.games.sternenkinder.institutions.outposts import raise_network
from referee.games.sternenkinder.model.offers import OWN_PLANET, among, hex_among, hex_where
from referee.games.sternenkinder.model.records import Grant, Law
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.turns import any_time, outside_battle, require_in
from referee.games.sternenkinder.model.words import GOVERNMENT, NEW_BUILDING, note_new_name
from referee.games.sternenkinder.politics import contracts, council, governments
from referee.games.sternenkinder.powers import grant_slots, quick_start
from referee.games.sternenkinder.powers.grant_limits import CLANS_REQUEST, Detail, objection
from referee.games.sternenkinder.procedures.declaring import OWN_COLONY, REVEALED, F, Procedure, Samples, adding
from referee.language.slots import Misfit, Slot

RULE = "grants"
KINDS: dict[str, list[Procedure]] = {}


def _kind(name: str, signature: str, samples: Samples | None = None, /, **slots: Slot[Any]) -> Callable[[F], F]:
    """Declares one way to `take`. It gets the play, the player and the grant, and then the detail by name."""
    return adding(KINDS.setdefault(name, []), signature, slots, samples)


def _is_ground(unit: Unit) -> bool:
    return unit.kind == "ground"


def _is_civil(unit: Unit) -> bool:
    return unit.has("civil")


def _is_warship(unit: Unit) -> bool:
    return is_warship(unit.id)


@_kind("level", "HEX", hex=OWN_COLONY)
def _level(play: Stern, player: Player, grant: Grant, hex: str) -> None:
    raise_colony(play, player, hex, RULE)


@_kind("route", "HEX", hex=hex_where(lambda system: system.kind != "unknown" and not system.route))
def _route(play: Stern, player: Player, grant: Grant, hex: str) -> None:
    require_revealed(play, hex, RULE)
    play.insist(not play.state.at(hex).route, "routes", f"{hex} already has a route.")
    play.instruct(f"Lay a route on {hex}.")
    lay_route(play, player, hex)


@_kind("network", "HEX", hex=REVEALED)
def _network(play: Stern, player: Player, grant: Grant, hex: str) -> None:
    require_revealed(play, hex, RULE)
    raise_network(play, player, hex)


@_kind("tech", "TECH", lambda state, _: [name for it in state.players for name in it.techs], tech=UNRESEARCHED)
def _tech(play: Stern, player: Player, grant: Grant, tech: str) -> None:
    play.insist(tech not in player.techs, "technologies", f"{player.name} already has {tech}.")
    if not grant.victim:
        require_prerequisites(play, player, tech)
    note_new_name(play, tech)
    learn(play, player, tech)


@_kind(
    "counselor", "NAME [final]", lambda _, player: [it.name for it in player.counselors], name=grant_slots.ANY_COUNSELOR
)
def _counselor(play: Stern, player: Player, grant: Grant, name: str, final: bool = False) -> None:
    governments.require_counselor(play, player, name, final)
    governments.promote(play, player, name, final)


@_kind("policy", "refund")
def _refund(play: Stern, player: Player, grant: Grant) -> None:
    """A first policy that was entered with `set` has no receipt, and counts at its printed price."""
    printed = policies()[player.policies[0]].price if player.policies else None
    credit(play, player, player.receipts.get(governments.FIRST_POLICY, printed or {}), "the first policy's price")


@_kind("policy", "POLICY", policy=grant_slots.NEW_POLICY)
def _policy(play: Stern, player: Player, grant: Grant, policy: str) -> None:
    governments.require_policy(play, player, policy)
    governments.bring_in(play, player, policy, {})


@_kind("law", "LAW", lambda *_: (), law=grant_slots.ANY_LAW)
def _law(play: Stern, player: Player, grant: Grant, law: str) -> None:
    play.require(not council.is_always(play.state, law), "law-always", "An Always law can only be voted in.")
    council.require_may_pass(play, law)
    play.say(f"{law} is in force, as {player.name}'s proposal.")
    council.enact(play, Law(law, player.name))


@_kind("contract", "KIND OTHER", kind=contracts.KIND)
def _contract(play: Stern, player: Player, grant: Grant, kind: str, other: Player) -> None:
    contracts.conclude(play, kind, player, other, price={})


def _launch(play: Stern, player: Player, unit: str, label: str, *, anywhere: bool = False) -> None:
    require_available(play, player, [unit])
    warn_of(play, require_researched(play, player, [unit]))
    if anywhere:
        require_revealed(play, label or player.home, RULE)
    else:
        require_shipyard(play, player, [unit], label)
    deliver(play, player, [unit], label or player.home)


@_kind("civilian", "UNIT [HEX]", unit=grant_slots.on_sale("civilian", _is_civil), hex=grant_slots.CIVILIAN_LAUNCH)
def _civilian(play: Stern, player: Player, grant: Grant, unit: str, hex: str = "") -> None:
    play.insist(_is_civil(units()[unit]), RULE, "That grant is for a civilian ship.")
    _launch(play, player, unit, hex, anywhere=grant.source == CLANS_REQUEST)


@_kind("ground", "UNIT [HEX]", unit=grant_slots.on_sale("ground", _is_ground), hex=OWN_PLANET)
def _ground(play: Stern, player: Player, grant: Grant, unit: str, hex: str = "") -> None:
    play.insist(_is_ground(units()[unit]), RULE, "That grant is for a ground unit.")
    _launch(play, player, unit, hex)


@_kind("ship", "UNIT [HEX]", unit=grant_slots.on_sale("ship", _is_warship), hex=grant_slots.WARSHIP_LAUNCH)
def _ship(play: Stern, player: Player, grant: Grant, unit: str, hex: str = "") -> None:
    play.insist(is_warship(unit), RULE, "That grant is for a warship.")
    _launch(play, player, unit, hex)


@_kind("embassy", "HEX", hex=hex_where(lambda system: system.owner))
def _embassy(play: Stern, player: Player, grant: Grant, hex: str) -> None:
    require_no_embassy(play, hex)
    open_embassy(play, player, hex)


@_kind("tile", "HEX", hex=grant_slots.FACE_DOWN)
def _tile(play: Stern, player: Player, grant: Grant, hex: str) -> None:
    play.insist(play.state.has_tile(hex), "map", f"There is no tile at {hex}.")
    play.insist(play.state.at(hex).kind == "unknown", RULE, f"{hex} is face up already.")
    explore(play, player, hex)


def _cult_corvettes(state: State, player: Player) -> list[str]:
    ship = "cultists" if state.easy else "cult-corvette"
    return [f"{ship} {label}" for label, system in state.charted() if system.cult]


@_kind("cultist", "UNIT HEX", _cult_corvettes, unit=grant_slots.CULT_SHIP, hex=hex_where(lambda system: system.cult))
def _cultist(play: Stern, player: Player, grant: Grant, unit: str, hex: str) -> None:
    place_cultist(play, unit, hex)


@_kind("kill", "OTHER UNIT", unit=grant_slots.OTHERS_GROUND_UNIT)
def _kill(play: Stern, player: Player, grant: Grant, other: Player, unit: str) -> None:
    outside_battle(play)
    play.insist(other is not player and _is_ground(units()[unit]), "hatred", "That takes another player's ground unit.")
    destroy_units(play, other, [unit], player)


_kind(
    "planet",
    "HEX YIELDS",
    lambda state, player: [f"{it} food" for it in quick_start.sites(state, player)[:1]],
    hex=hex_among(quick_start.offered_sites),
    yields=YIELD,
)(quick_start.settle)
_kind(
    "building",
    "HEX BUILDING",
    lambda _, player: [f"{player.home} {it}" for it in quick_start.BASIC_BUILDINGS],
    hex=OWN_PLANET,
    building=among(NEW_BUILDING, lambda _: quick_start.BASIC_BUILDINGS),
)(quick_start.build)
_kind(
    "government",
    "GOVERNMENT [ENTERPRISE]",
    lambda *_: quick_start.first_governments(),
    government=among(GOVERNMENT, lambda _: quick_start.first_governments()),
    enterprise=governments.ENTERPRISE,
)(quick_start.govern)


def _read(state: State, name: str, typed: str) -> tuple[Procedure, Detail]:
    """By the first of that grant's forms that fits."""
    for kind in KINDS[name]:
        try:
            return kind, kind.form.signature.read(typed, state)
        except Misfit as error:
            complaint = f"{error} Type `take {name} {kind.form.signature.text}`.".strip()
    raise Invalid(complaint)


def take_grant(play: Stern, name: str, typed: str, price: Amounts | None) -> None:
    """Of several that would do, the one that lapses goes first, and then the narrowest."""
    state, player = play.state, any_time(play)
    require_in(play, player)
    kind, detail = _read(state, name, typed)
    held = [it for it in player.grants if it.kind == name]
    play.insist(held, RULE, f"{player.name} has no {name} grant.")
    held.sort(key=lambda it: (not it.lapses, not it.victim, not it.source))
    grant = next((it for it in held if not objection(state, player, it, detail)), held[0])
    complaint = objection(state, player, grant, detail)
    play.require(not complaint, RULE, complaint)
    player.grants.remove(grant)
    origin = f" of {grant.source}" if grant.source else ""
    play.say(f"{player.name} takes the {name} grant{origin}: {typed}.")
    charge(play, player, "That", RULE, instead=price)
    kind.run(play, player, grant, **detail)


def candidates(state: State) -> Iterator[str]:
    for player in state.players:
        for name, kinds in KINDS.items():
            for kind in kinds if any(it.kind == name for it in player.grants) else ():
                yield from (f"{player.name}: take {name} {detail}" for detail in kind.details(state, player))
