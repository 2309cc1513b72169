"""The Diplomatic Relations action: card sales and trade."""

from collections.abc import Iterator
from typing import NamedTuple

from referee.engine.sealing import break_seal
from referee.engine.verbs import Verbs
from referee.engine.visibility import OWNER
from referee.english import joined, plural
from referee.errors import Invalid
from referee.games.galactic_senate.actions import (
    actor,
    gain,
    in_action,
    open_action,
    pay,
    require_another,
    require_own,
    require_phase,
)
from referee.games.galactic_senate.board.galaxy import require_contact
from referee.games.galactic_senate.board.placing import hand_over, listed, pick_own
from referee.games.galactic_senate.diplomacy.relations import with_each
from referee.games.galactic_senate.economy.gains_and_losses import STOCK
from referee.games.galactic_senate.economy.research import OWN_TECH, finished_tech, learn
from referee.games.galactic_senate.inputs.naming import LEADER, PLANET, UNITS, Wanted, is_a_name, kind_of
from referee.games.galactic_senate.inputs.offers import OTHER_PLAYER, At, own_colonies, own_units, some_of
from referee.games.galactic_senate.model import sums
from referee.games.galactic_senate.model.pieces import Leader, Planet
from referee.games.galactic_senate.model.reference_sheet import STATION
from referee.games.galactic_senate.model.state import STOCKS, Player, Senate, State
from referee.language.names import UnknownName, spelt
from referee.language.slots import Number, Offer, Slot

verbs = Verbs()


@verbs.add(
    "sell N", "sells cards: 4 CR, 2, then 1 each", candidates=in_action("diplomacy")(lambda *_: ["sell 1"]), n=Number(1)
)
def sell(play: Senate, n: int) -> None:
    player, action = open_action(play, "Selling cards", "diplomacy")
    sell_cards(play, player, n, action.sold)
    action.sold += n


def sell_cards(play: Senate, player: Player, n: int, sold_before: int) -> None:
    price = sums.sale(n, sold_before)
    gain(play, player, "cr", price.total, f"sells {plural(n, 'card')}", "selling-cards")
    play.working[-1:] = price.terms
    play.instruct(f"{player.name}: discard {plural(n, 'card')}.")


def _giver(play: Senate, receiver: Player) -> Player:
    require_phase(play, "Trading", "diplomacy")
    giver, acting = actor(play), joined((it.player for it in play.state.open_actions), "or")
    require_another(play, giver, receiver.name)
    whose = f", {acting}" if acting else ": `flip` first"
    text = f"A trade goes to or from the player whose action is open{whose}."
    play.require(any(play.state.action_of(it.name, "diplomacy") for it in (giver, receiver)), "trade", text)
    require_contact(play, giver.name, receiver.name)
    return giver


@in_action("diplomacy")
def _gifts(state: State, name: str) -> Iterator[str]:
    goods = [*(it.name for it in state.colonies_of(name)), *(it.type for it in state.units_of(name))]
    return (f"give {it} to {other.name}" for other in state.others(name) for it in goods)


@verbs.add(
    "give N STOCK to PLAYER",
    "trades CR",
    example="give 3 cr to Bob",
    candidates=with_each("give 1 cr to"),
    n=Number(),
    stock=STOCK.offering(lambda _: ["cr"]),
    player=OTHER_PLAYER,
)
def give_credits(play: Senate, n: int, stock: str, player: Player) -> None:
    giver = _giver(play, player)
    play.require(stock == "cr", "trading", f"{STOCKS[stock]} can't be traded: only CR, techs, units and colonies can.")
    pay(play, giver, stock, n, f"gives {n} to {player.name}", "trading")
    gain(play, player, stock, n, f"gets {n} from {giver.name}", "trading")


class _Unseen(NamedTuple):
    """A name that nothing on the board has. Techs are secret, so only the rule can tell whether it is one."""

    name: str
    otherwise: Invalid


Goods = Planet | Leader | list[Wanted] | _Unseen


class _Goods(Slot[Goods, State]):
    def read(self, text: str, state: State) -> Goods:
        kind = kind_of(text, state)
        if kind in ("planet", "leader"):
            return (PLANET if kind == "planet" else LEADER).read(text, state)
        try:
            return UNITS.read(text, state)
        except UnknownName as no_unit:
            try:
                return PLANET.read(text, state)
            except Invalid as no_planet:
                complaint = no_planet if text[0].isupper() else no_unit
                if kind or not is_a_name(text) or not isinstance(no_planet, UnknownName):
                    raise complaint from None
                return _Unseen(text, complaint)

    def options(self, at: At) -> list[Offer]:
        return [some_of(own_units), *own_colonies(at), *(at.state.player(at.player).techs if at.private else ())]


@verbs.add(
    "give tech TECH to PLAYER",
    "trades a tech, which the giver keeps too",
    seen_by=OWNER.only("TECH"),
    tech=OWN_TECH,
    player=OTHER_PLAYER,
)
def give_tech(play: Senate, tech: str, player: Player) -> None:
    giver = _giver(play, player)
    learn(player, finished_tech(play, giver, tech, "trade"))
    play.instruct(f"{player.name}: mark {giver.name}'s tech complete. By our ruling {giver.name} keeps it too.")


def _give_unseen(play: Senate, goods: _Unseen, player: Player) -> None:
    """Only the host learns that nobody has heard of the name."""
    if not play.seat:
        break_seal(play, of="whether that is a tech")
        heard_of = [*play.state.defs, *(tech for it in play.state.players for tech in (*it.techs, *it.projects))]
        if not spelt(goods.name, heard_of):
            raise goods.otherwise
    give_tech(play, goods.name, player)


@verbs.add(
    "give GOODS to PLAYER",
    "trades units, a colony or a tech",
    seen_by=OWNER.when(lambda _, *given: any(isinstance(it, _Unseen) for it in given)).only("GOODS"),
    example="give Dune to Bob",
    candidates=_gifts,
    goods=_Goods(),
    player=OTHER_PLAYER,
)
def give(play: Senate, goods: Goods, player: Player) -> None:
    if isinstance(goods, _Unseen):
        _give_unseen(play, goods, player)
        return
    state, giver = play.state, _giver(play, player)
    if isinstance(goods, list):
        play.insist(all(it.type != STATION for it in goods), "trading", "A station can't be traded.")
        units = pick_own(play, giver, goods)
        for unit in units:
            unit.owner = player.name
        play.say(f"{giver.name} gives {listed(units)} to {player.name}.")
        return
    require_own(play, giver, goods)
    if isinstance(goods, Leader):
        play.require(False, "trading", "A leader can't be traded: only CR, techs, units and colonies can.")
        goods.owner, goods.at = player.name, None
    else:
        play.require(goods.is_colony, "trading", f"{goods.name} is an outpost, and only colonies are traded.")
        play.require(not state.is_homeworld(goods), "trade", f"{goods.name} is a homeworld, which can't be given.")
        play.require(not state.station(goods), "trade", f"{goods.name} has a station, which can't be traded.")
        hand_over(state, goods, player.name)
    play.say(f"{giver.name} gives {goods.name} to {player.name}.")
