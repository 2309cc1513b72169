"""Taking grants. They cost no price, capacity or action."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from msgspec import Struct

from referee.errors import Invalid, Refused
from referee.games.sternenkinder.crises.cult import place_cultist
from referee.games.sternenkinder.economy.buildings import lay_route
from referee.games.sternenkinder.economy.colonies import raise_colony
from referee.games.sternenkinder.economy.forces import (
    deliver,
    destroy_units,
    for_sale,
    require_available,
    require_shipyard,
)
from referee.games.sternenkinder.economy.prices import charge, credit
from referee.games.sternenkinder.economy.technology import learn
from referee.games.sternenkinder.effects.holdings import is_warship
from referee.games.sternenkinder.effects.standing import technologies
from referee.games.sternenkinder.galaxy.movement import explore
from referee.games.sternenkinder.galaxy.pieces import require_revealed
from referee.games.sternenkinder.politics import contracts, council, governments
from referee.games.sternenkinder.politics.diplomats import open_embassy, require_no_embassy
from referee.games.sternenkinder.politics.outposts import raise_network
from referee.games.sternenkinder.powers.procedures import SLOTS
from referee.games.sternenkinder.rounds.turns import any_time, outside_battle, require_in
from referee.games.sternenkinder.state import Grant, Law, Player, State, Stern
from referee.games.sternenkinder.tables import Amounts, policies
from referee.games.sternenkinder.units import Unit, units
from referee.games.sternenkinder.words import CARD, LAW, POLICY, TECHNOLOGY, note_new_name
from referee.language.signature import Signature
from referee.language.slots import Misfit, Slot

CLANS_REQUEST = "request of clans"
_SLOTS: dict[str, Slot[Any]] = SLOTS | {
    "tech": TECHNOLOGY,
    "name": CARD,
    "policy": POLICY,
    "law": LAW,
    "kind": contracts.KIND,
}


class Kind(Struct, frozen=True):
    """`run` gets the play and the player, and `limit` a grant and the state; both then get the detail by name. A limit
    says why this one grant won't do, if it won't."""

    signature: str
    run: Callable[..., None]
    samples: Callable[[State, Player], Iterable[str]]
    limit: Callable[..., object] = lambda *_, **__: ""


def _route(play: Stern, player: Player, hex: str) -> None:
    require_revealed(play, hex, "grants")
    play.insist(not play.state.at(hex).route, "routes", f"{hex} already has a route.")
    play.instruct(f"Lay a route on {hex}.")
    lay_route(play, player, hex)


def _network(play: Stern, player: Player, hex: str) -> None:
    require_revealed(play, hex, "grants")
    raise_network(play, player, hex)


def _tech(play: Stern, player: Player, tech: str) -> None:
    play.insist(tech not in player.techs, "technologies", f"{player.name} already has {tech}.")
    note_new_name(play, tech)
    learn(play, player, tech)


def _tech_limit(grant: Grant, state: State, tech: str) -> str:
    lacks = grant.victim and tech not in technologies(state, state.player(grant.victim))
    return f"That grant is for one of {grant.victim}'s technologies." * bool(lacks)


def _counselor(play: Stern, player: Player, name: str, final: bool = False) -> None:
    governments.require_counselor(play, player, name, final)
    governments.promote(play, player, name, final)


def _counselor_limit(grant: Grant, state: State, name: str, final: bool = False) -> str:
    own = any(it.name == name for player in state.players if grant in player.grants for it in player.counselors)
    return "That grant is an upgrade of a counselor that you have." * (grant.source == "request of seele" and not own)


def _policy(play: Stern, player: Player, policy: str = "", refund: bool = False) -> None:
    if refund:
        credit(
            play,
            player,
            player.receipts.get(governments.FIRST_POLICY) or _first_price(player),
            "the first policy's price",
        )
    else:
        governments.require_policy(play, player, policy)
        governments.bring_in(play, player, policy, {})


def _first_price(player: Player) -> Amounts:
    """Of a policy that was entered with `set`."""
    unpaid = governments.FIRST_POLICY not in player.receipts and player.policies
    return policies()[player.policies[0]].price or {} if unpaid else {}


def _policy_limit(grant: Grant, state: State, policy: str = "", refund: bool = False) -> str:
    if refund:
        return "Only Himmel's request can be taken as a refund." * (grant.source not in ("", "request of himmel"))
    barred = grant.source == "expansion of the pirate state" and policies()[policy].government == "kakistocracy"
    return "That grant takes a policy of the kleptocracy, and none of the kakistocracy." * barred


def _law(play: Stern, player: Player, law: str) -> None:
    play.require(not council.is_always(play.state, law), "law-always", "An Always law can only be voted in.")
    council.require_may_pass(play, law)
    play.say(f"{law} is in force, as {player.name}'s proposal.")
    council.enact(play, Law(law, player.name))


def _unit(fits: Callable[[Unit], object], what: str) -> Callable[..., None]:
    def take(play: Stern, player: Player, unit: str, hex: str = "", *, anywhere: bool = False) -> None:
        play.insist(fits(units()[unit]), "grants", f"That grant is for {what}.")
        require_available(play, player, [unit])
        if anywhere:
            require_revealed(play, hex or player.home, "grants")
        else:
            require_shipyard(play, player, [unit], hex)
        deliver(play, player, [unit], hex or player.home)

    return take


def _civilian_limit(grant: Grant, state: State, unit: str, hex: str = "") -> str:
    return "That grant is for a research ship." * (grant.source == CLANS_REQUEST and unit != "research-ship")


def _ship_limit(grant: Grant, state: State, unit: str, hex: str = "") -> str:
    size = units()[unit].size
    if grant.source == "imperial legion" and size not in ("SS", ""):
        return "That grant is for a ship of class SS."
    return "That grant is for no ship of class MC." * (grant.source == "alpha collective" and size == "MC")


def _embassy(play: Stern, player: Player, hex: str) -> None:
    require_no_embassy(play, hex)
    open_embassy(play, player, hex)


def _tile(play: Stern, player: Player, hex: str) -> None:
    play.insist(play.state.has_tile(hex), "map", f"There is no tile at {hex}.")
    play.insist(play.state.at(hex).kind == "unknown", "grants", f"{hex} is face up already.")
    explore(play, player, hex)


def _kill(play: Stern, player: Player, other: Player, unit: str) -> None:
    outside_battle(play)
    play.insist(
        other is not player and units()[unit].kind == "ground", "hatred", "That takes another player's ground unit."
    )
    destroy_units(play, other, [unit], player)


def _revealed(state: State, player: Player) -> list[str]:
    return [label for label, _ in state.charted()]


def _units(fits: Callable[[Unit], object]) -> Callable[[State, Player], list[str]]:
    return lambda *_: [it.id for it in units().values() if for_sale(it) and fits(it)]


def _is_ground(unit: Unit) -> bool:
    return unit.kind == "ground"


def _is_civil(unit: Unit) -> bool:
    return unit.has("civil")


def _is_warship(unit: Unit) -> bool:
    return is_warship(unit.id)


KINDS = {
    "level": Kind(
        "HEX",
        lambda play, player, hex: raise_colony(play, player, hex, "grants"),
        State.colonies,
        lambda grant, state, hex: (
            "That grant is for a level 2 colony." * (grant.source == "request of form" and state.at(hex).level != 2)
        ),
    ),
    "route": Kind("HEX", _route, _revealed),
    "network": Kind("HEX", _network, _revealed),
    "tech": Kind("TECH", _tech, lambda state, _: [name for it in state.players for name in it.techs], _tech_limit),
    "counselor": Kind(
        "NAME [final]", _counselor, lambda _, player: [it.name for it in player.counselors], _counselor_limit
    ),
    "policy": Kind("POLICY", _policy, lambda *_: [*policies(), "refund"], _policy_limit),
    "law": Kind("LAW", _law, lambda *_: ()),
    "contract": Kind(
        "KIND OTHER",
        lambda play, player, kind, other: contracts.conclude(play, kind, player, other, price={}),
        lambda state, player: [f"{kind} {name}" for name in state.discovered(player) for kind in contracts.KINDS],
    ),
    "civilian": Kind("UNIT [HEX]", _unit(_is_civil, "a civilian ship"), _units(_is_civil), _civilian_limit),
    "ground": Kind("UNIT [HEX]", _unit(_is_ground, "a ground unit"), _units(_is_ground)),
    "ship": Kind("UNIT [HEX]", _unit(_is_warship, "a warship"), _units(_is_warship), _ship_limit),
    "embassy": Kind("HEX", _embassy, _revealed),
    "tile": Kind("HEX", _tile, lambda state, _: [it for it in state.tiles if state.at(it).kind == "unknown"]),
    "cultist": Kind(
        "UNIT HEX",
        lambda play, player, unit, hex: place_cultist(play, unit, hex),
        lambda state, _: [
            f"{'cultists' if state.easy else 'cult-corvette'} {at}" for at, it in state.charted() if it.cult
        ],
    ),
    "kill": Kind(
        "OTHER UNIT",
        _kill,
        lambda state, player: [f"{it.name} {unit}" for it in state.others(player.name) for unit in it.units],
        lambda grant, state, other, unit: (
            f"That grant is against {grant.victim}." * (grant.victim not in (None, other.name))
        ),
    ),
}


def take_grant(play: Stern, name: str, detail: str, price: Amounts | None) -> None:
    state, player, kind = play.state, any_time(play), KINDS[name]
    require_in(play, player)
    try:
        refund = name == "policy" and detail.lower() == "refund"
        found = {"refund": True} if refund else Signature(kind.signature, _SLOTS).read(detail, state)
    except Misfit as error:
        raise Invalid(f"{error} Type `take {name} {kind.signature}`.".strip()) from None
    held = sorted(
        (it for it in player.grants if it.kind == name), key=lambda it: (not it.lapses, not it.victim, not it.source)
    )
    if not held:
        raise Refused("grants", f"{player.name} has no {name} grant.")
    grant = next((it for it in held if not kind.limit(it, state, **found)), held[0])
    play.require(not (limit := kind.limit(grant, state, **found)), "grants", str(limit))
    player.grants.remove(grant)
    play.say(f"{player.name} takes the {name} grant{f' of {grant.source}' * bool(grant.source)}: {detail}.")
    charge(play, player, "That", "grants", instead=price)
    kind.run(
        play, player, **found, **{"anywhere": True} if name == "civilian" and grant.source == CLANS_REQUEST else {}
    )


def candidates(state: State) -> Iterator[str]:
    for player in state.players:
        for name in dict.fromkeys(it.kind for it in player.grants):
            yield from (f"{player.name}: take {name} {detail}" for detail in KINDS[name].samples(state, player))
