"""Contracts and federations."""

from collections import Counter
from collections.abc import Iterator

from referee.engine.state import PLAYER
from referee.engine.verbs import Verbs
from referee.english import joined
from referee.games.sternenkinder.bookkeeping.allowances import spend_action
from referee.games.sternenkinder.bookkeeping.points import points
from referee.games.sternenkinder.bookkeeping.prices import Bill, charge, credit, pay
from referee.games.sternenkinder.bookkeeping.wars import end_war, sanction, sign_truce
from referee.games.sternenkinder.data.tables import Amounts
from referee.games.sternenkinder.effects.holdings import is_clan
from referee.games.sternenkinder.model.offers import OTHER_PLAYER, At, among, price_covering, up_to
from referee.games.sternenkinder.model.records import Contract
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.turns import active, on_turn, require_in
from referee.games.sternenkinder.model.words import PRICE, side_at
from referee.games.sternenkinder.politics.tribute import pay_tribute, tribute_of
from referee.games.sternenkinder.politics.war import require_discovered
from referee.language.slots import Name, Number, Offer

verbs = Verbs()
PRICES = {"alliance": 4, "defense": 6, "trade": 1, "truce": 0}
INVITATION_PER_POINT = 3
WITHDRAWAL_PER_POINT = 2
KINDS = (*PRICES, "intelligence", "federation")
KIND = Name("contract", KINDS, aliases={"defence": "defense"})


def price_of(state: State, kind: str, player: Player, partner: Player) -> int:
    """In culture."""
    if kind == "intelligence":
        return sum(bool(system.networks.get(it.name)) for system in state.systems.values() for it in (player, partner))
    return INVITATION_PER_POINT * max(0, points(state, partner).total) if kind == "federation" else PRICES[kind]


def _offers(state: State) -> Iterator[str]:
    for name in state.discovered(active(state)) if state.phase == "politics" else ():
        yield from (f"contract {kind} {name}" for kind in KINDS)


def _known(at: At) -> list[str]:
    known = {*at.state.discovered(side_at(at)), *at.state.enemies(side_at(at))}
    return [it.name for it in at.state.others(at.player) if it.name in known]


def _bill(state: State, kind: str, player: Player, partner: Player) -> Bill:
    bill = Bill().add("culture", kind, price_of(state, kind, player, partner), "contracts")
    return bill.adjusted(state, player, ["contract"])


def _shares(at: At) -> list[Offer]:
    partner = at.given["partner"]
    has, due = partner.accounts["culture"], _bill(at.state, at.given["treaty"], side_at(at), partner).due("culture")
    return up_to(min(has, due), has)


@verbs.add(
    "contract TREATY PARTNER [share N] [giving GIFTS] [taking DEMANDS] [for PRICE]",
    "signs an alliance, defense, trade, intelligence, truce or federation; the partner pays N",
    example="contract alliance bob share 2",
    candidates=_offers,
    treaty=KIND,
    partner=OTHER_PLAYER.offering(_known),
    n=among(Number(), _shares),
    gifts=tribute_of(side_at),
    demands=tribute_of(lambda at: at.given["partner"]),
    price=price_covering("culture"),
)
def contract(
    play: Stern,
    treaty: str,
    partner: Player,
    n: int = 0,
    gifts: list[str] | None = None,
    demands: list[str] | None = None,
    price: Amounts | None = None,
) -> None:
    player = on_turn(play, "politics")
    play.insist(treaty == "truce" or not (gifts or demands), "contracts", "Only a truce is bought with gifts.")
    if treaty == "truce" and partner is not player:
        if price and not n:  # a truce costs nothing, so its price is the partner's
            gifts, price = [*(gifts or ()), *Counter(price).elements()], None
        pay_tribute(play, player, partner, gifts or [])
        pay_tribute(play, partner, player, demands or [])
    conclude(play, treaty, player, partner, n, price)
    spend_action(play, player, "contract", treaty)


def conclude(
    play: Stern, treaty: str, player: Player, partner: Player, share: int = 0, price: Amounts | None = None
) -> None:
    state = play.state
    both, war = f"{player.name} and {partner.name}", state.war_between(player, partner)
    play.insist(partner is not player, "contracts", "A contract takes another player.")
    play.require(not state.anarchy, "anarchy", "Under Anarchy there is no new contract, not even a truce.")
    require_in(play, partner)
    if not war:
        require_discovered(play, player, partner)
    play.insist(treaty == "truce" or not war, "contracts", f"{both} are at war, and can only sign a truce.")
    twice = treaty in state.contract_kinds(player, partner) and treaty not in ("trade", "truce")
    play.insist(not twice, "contracts", f"{both} already have that contract.")
    if treaty == "federation":
        _require_invitation(play, player, partner)
    bill = _bill(state, treaty, player, partner).replaced(price)
    play.insist(share <= bill.due("culture"), "contracts", f"It costs only {bill.due('culture')} culture, not {share}.")
    play.say(f"{both} sign: {treaty}.")
    pay(play, player, "That contract", bill.add("culture", f"{partner.name}'s share", -share, "contracts"), "contracts")
    charge(play, partner, "That share", "contracts", instead={"culture": share})
    if war:
        end_war(play, war, truce=True)
    sign(state, treaty, player, partner)
    for one, other in ((player, partner), (partner, player)):
        if is_clan(other):
            sanction(play, one)


def _require_invitation(play: Stern, player: Player, partner: Player) -> None:
    state, rule = play.state, "federations"
    members, most = state.federation(player), len(state.players) // 2
    play.require(player.government == "federation", rule, "Only a federation government can invite.")
    play.insist(len(state.federation(partner)) == 1, rule, f"{partner.name} is already in a federation.")
    play.require(len(members) < most, rule, f"A federation holds at most half the players, here {most}.")
    play.insist({*members}.isdisjoint(state.enemies(partner)), rule, f"{partner.name} is at war with a member.")


def sign(state: State, kind: str, player: Player, partner: Player) -> None:
    if kind == "truce":
        sign_truce(state, player, partner)
    elif kind == "federation":
        members = [*state.federation(player), partner.name]
        withdraw(state, partner)
        state.federations = [it for it in state.federations if player.name not in it] + [members]
    else:
        until = state.round if state.options.contract_term == "round" else None
        state.contracts.append(Contract(kind, [player.name, partner.name], until))


def withdraw(state: State, player: Player) -> None:
    """From any federation."""
    rest = ([name for name in members if name != player.name] for members in state.federations)
    state.federations = [members for members in rest if len(members) > 1]


def leave_federation(play: Stern, player: Player, price: Amounts | None) -> None:
    state = play.state
    play.insist(len(state.federation(player)) > 1, "withdrawal", f"{player.name} is in no federation.")
    play.require(not state.options.teams, "teams", "A team can't be left.")
    founder, due = state.player(state.federation(player)[0]), WITHDRAWAL_PER_POINT * points(state, player).total
    if founder is not player:
        credit(play, founder, charge(play, player, "Leaving", "withdrawal", {"culture": due}, "contract", price))
    withdraw(state, player)
    play.say(f"{player.name} leaves the federation.")


def _cancellations(state: State) -> Iterator[str]:
    for other in state.players if state.phase == "politics" else ():
        yield from (f"cancel {kind} {other.name}" for kind in state.contract_kinds(active(state), other))


def _parties(at: At) -> list[str]:
    return [it.name for it in at.state.players if at.given["treaty"] in at.state.contract_kinds(side_at(at), it)]


@verbs.add(
    "cancel TREATY PARTNER [for PRICE]",
    "cancels a contract from the end of the round, for its price plus 1; leaves a federation at once",
    candidates=_cancellations,
    treaty=KIND,
    partner=PLAYER.offering(_parties),
    price=PRICE,
)
def cancel(play: Stern, treaty: str, partner: Player, price: Amounts | None = None) -> None:
    state, player = play.state, on_turn(play, "politics")
    both = f"{player.name} and {partner.name}"
    play.insist(treaty in state.contract_kinds(player, partner), "cancelling", f"{both} have no such contract.")
    spend_action(play, player, "contract", "cancelling")
    if treaty == "federation":
        leave_federation(play, player, price)
        return
    play.require(treaty != "truce", "truce", "A truce can't be cancelled.")
    running = [it for it in state.contracts_between(player, partner, treaty) if it.until != state.round]
    play.insist(running, "cancelling", "That contract already lapses this round.")
    due = price_of(state, treaty, player, partner) + 1
    charge(play, player, "Cancelling it", "cancelling", {"culture": due}, "contract", price)
    running[0].until = state.round
    play.say("It holds until the end of this round.")


def lapse_contracts(play: Stern) -> None:
    state = play.state
    for lapsed in [it for it in state.contracts if it.until is not None and it.until <= state.round]:
        state.contracts.remove(lapsed)
        play.instruct(f"Discard the {lapsed.kind} contract of {joined(lapsed.parties)}.")
