"""The Diplomatic Relations action: treaties, war, card sales and trade."""

from collections.abc import Callable, Iterable, Iterator

from referee.engine.play import change
from referee.engine.verbs import Verbs
from referee.english import plural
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
from referee.games.galactic_senate.economy.gains_and_losses import STOCK
from referee.games.galactic_senate.inputs.naming import LEADER, PLANET, UNITS, Wanted, kind_of
from referee.games.galactic_senate.inputs.offers import OTHER_PLAYER, At, own_colonies, own_units, some_of
from referee.games.galactic_senate.model import sums
from referee.games.galactic_senate.model.pieces import Leader, Planet
from referee.games.galactic_senate.model.reference_sheet import SHEET, STATION, TOP_LEVEL
from referee.games.galactic_senate.model.state import STOCKS, Action, Player, Senate, State
from referee.language.names import UnknownName
from referee.language.slots import Number, Offer, Slot

verbs = Verbs()
TREATIES_AN_ACTION = 2
NON_CONFRONTATION = 4


def _with_each(verb: str) -> Callable[[State], Iterable[str]]:
    return in_action("diplomacy")(lambda state, name: (f"{verb} {it.name}" for it in state.others(name)))


def _facing(play: Senate, doing: str, other: Player) -> tuple[Player, Action]:
    player, action = open_action(play, doing, "diplomacy")
    require_another(play, player, other.name)
    return player, action


def shift_level(play: Senate, one: str, other: str, steps: int) -> None:
    old = play.state.relation(one, other).level
    play.state.relate(one, other, old + steps)
    new = play.state.relation(one, other).level
    rung = SHEET.treaties[new - 1] if new else "no treaty"
    play.say(f"{one} and {other}: {change('level', old, new) if old != new else f'still level {new}'}, {rung}.")


def require_hostility_allowed(play: Senate, player: Player, other: str) -> None:
    require_another(play, player, other)
    level = play.state.relation(player.name, other).level
    text = f"{player.name} and {other} are at level {level}, and non-confrontation bars attacks."
    play.require(level < NON_CONFRONTATION, "levels", text)


@verbs.add(
    "treaty PLAYER",
    "climbs one diplomatic level",
    candidates=_with_each("treaty"),
    needs="diplomacy",
    player=OTHER_PLAYER,
)
def treaty(play: Senate, player: Player) -> None:
    signer, action = _facing(play, "A treaty", player)
    require_contact(play, signer.name, player.name)
    relation = play.state.relation(signer.name, player.name)
    play.require(not relation.war, "levels", f"{signer.name} and {player.name} are at war. Make `peace` first.")
    play.insist(relation.level < TOP_LEVEL, "levels", f"{signer.name} and {player.name} are allies, the top level.")
    text = f"{signer.name} has made {TREATIES_AN_ACTION} treaties in this action, which is the most."
    play.require(action.treaties < TREATIES_AN_ACTION, "treaties", text)
    action.treaties += 1
    shift_level(play, signer.name, player.name, 1)


@verbs.add(
    "break PLAYER [N]",
    "drops one diplomatic level, or N",
    candidates=_with_each("break"),
    needs="diplomacy",
    player=OTHER_PLAYER,
    n=Number(1),
)
def break_treaty(play: Senate, player: Player, n: int = 1) -> None:
    breaker, _ = _facing(play, "Breaking a treaty", player)
    level = play.state.relation(breaker.name, player.name).level
    play.require(n <= level, "levels", f"{breaker.name} and {player.name} have {plural(level, 'treaty', 'treaties')}.")
    shift_level(play, breaker.name, player.name, -n)


@verbs.add(
    "war PLAYER",
    "declares war, which ends all treaties",
    candidates=_with_each("war"),
    needs="diplomacy",
    player=OTHER_PLAYER,
)
def war(play: Senate, player: Player) -> None:
    name = _facing(play, "Declaring war", player)[0].name
    require_contact(play, name, player.name)
    old = play.state.relation(name, player.name)
    play.require(not old.war, "war", f"{name} and {player.name} are already at war.")
    play.say(f"{name} declares war on {player.name}{f', level {old.level} → 0' if old.level else ''}.")
    play.state.relate(name, player.name, 0, war=True)


@verbs.add("peace PLAYER", "ends a war", candidates=_with_each("peace"), needs="diplomacy", player=OTHER_PLAYER)
def peace(play: Senate, player: Player) -> None:
    name = _facing(play, "Making peace", player)[0].name
    relation = play.state.relation(name, player.name)
    play.require(relation.war, "war", f"{name} and {player.name} are not at war.")
    relation.war = False
    play.say(f"{name} and {player.name} make peace.")


@verbs.add(
    "sell N", "sells cards: 4 CR, 2, then 1 each", candidates=in_action("diplomacy")(lambda *_: ["sell 1"]), n=Number(1)
)
def sell(play: Senate, n: int) -> None:
    player, action = open_action(play, "Selling cards", "diplomacy")
    price = sums.sale(n, action.sold)
    action.sold += n
    gain(play, player, "cr", price.total, f"sells {plural(n, 'card')}", "selling-cards")
    play.working[-1:] = price.terms
    play.instruct(f"{player.name}: discard {plural(n, 'card')}.")


def _giver(play: Senate, receiver: Player) -> Player:
    require_phase(play, "Trading", "diplomacy")
    giver, action = actor(play), play.state.action
    require_another(play, giver, receiver.name)
    whose = f", {action.player}" if action else ": `flip` first"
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
    candidates=_with_each("give 1 cr to"),
    n=Number(),
    stock=STOCK.offering(lambda _: ["cr"]),
    player=OTHER_PLAYER,
)
def give_credits(play: Senate, n: int, stock: str, player: Player) -> None:
    giver = _giver(play, player)
    play.require(stock == "cr", "trading", f"{STOCKS[stock]} can't be traded: only CR, units and colonies can.")
    pay(play, giver, stock, n, f"gives {n} to {player.name}", "trading")
    gain(play, player, stock, n, f"gets {n} from {giver.name}", "trading")


class _Goods(Slot[Planet | Leader | list[Wanted], State]):
    def read(self, text: str, state: State) -> Planet | Leader | list[Wanted]:
        kind = kind_of(text, state)
        if kind in ("planet", "leader"):
            return (PLANET if kind == "planet" else LEADER).read(text, state)
        try:
            return UNITS.read(text, state)
        except UnknownName as no_unit:
            try:
                return PLANET.read(text, state)
            except Invalid as no_planet:
                raise no_planet if text[0].isupper() else no_unit from None

    def options(self, at: At) -> list[Offer]:
        return [some_of(own_units), *own_colonies(at)]


@verbs.add(
    "give GOODS to PLAYER",
    "trades units, or a colony",
    example="give Dune to Bob",
    candidates=_gifts,
    goods=_Goods(),
    player=OTHER_PLAYER,
)
def give(play: Senate, goods: Planet | Leader | list[Wanted], player: Player) -> None:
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
        play.require(False, "trading", "A leader can't be traded: only CR, units and colonies can.")
        goods.owner, goods.at = player.name, None
    else:
        play.require(goods.is_colony, "trading", f"{goods.name} is an outpost, and only colonies are traded.")
        play.require(not state.is_homeworld(goods), "trade", f"{goods.name} is a homeworld, which can't be given.")
        play.require(not state.station(goods), "trade", f"{goods.name} has a station, which can't be traded.")
        hand_over(state, goods, player.name)
    play.say(f"{giver.name} gives {goods.name} to {player.name}.")
