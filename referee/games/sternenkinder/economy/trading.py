"""Trading with the bank and with other players."""

from collections.abc import Iterator

from referee.engine.state import PLAYER
from referee.engine.verbs import Verbs
from referee.english import joined
from referee.errors import Invalid, Refused
from referee.games.sternenkinder.bookkeeping.points import award
from referee.games.sternenkinder.bookkeeping.prices import charge, credit
from referee.games.sternenkinder.data.tables import RESOURCES, Amounts, spelt
from referee.games.sternenkinder.effects.counts import Occasion
from referee.games.sternenkinder.effects.events import fire
from referee.games.sternenkinder.effects.icons import own_up
from referee.games.sternenkinder.effects.standing import lines
from referee.games.sternenkinder.model.offers import At, adding_up_to, among
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.turns import active, any_time, during
from referee.games.sternenkinder.model.words import AMOUNTS, RESOURCE, for_players, side_at
from referee.language.signature import Parts
from referee.language.slots import ListOf, Number, Offer

verbs = Verbs()
BEST_INVESTED_RATIO = 2
WAR_MODE_RATIO = 2
WAR_MODE_POINT = 30
MULTIPLES_LISTED = 40


def ratios(state: State, player: Player) -> dict[tuple[str, str], int]:
    """How much of the first resource buys one of the second."""
    found: dict[tuple[str, str], int] = {}
    for _, effect, ratio in lines(state, player, "trade"):
        there, back = (effect.of, effect.thing), (effect.thing, effect.of)
        for pair in (there, back) if effect.both_ways else (there,):
            invested = sum({*pair} == {resource, "awe"} for resource in player.invested)
            better = max(1, min(ratio, BEST_INVESTED_RATIO), ratio - invested)
            found[pair] = min(better, found.get(pair, better))
    if state.options.mode == "war":
        found |= {("culture", other): WAR_MODE_RATIO for other in RESOURCES if other != "culture"}
    return found


def worded_ratios(state: State, player: Player) -> str:
    found, parts = ratios(state, player), []
    for (one, other), ratio in found.items():
        both = found.get((other, one)) == ratio
        if not (both and one == "awe"):
            parts.append(f"{spelt(one)} {'↔' if both else '→'} {spelt(other)} {ratio}:1")
    return ", ".join(parts) or "none"


def _trades(state: State) -> Iterator[str]:
    return (f"trade {ratio} {one} to {other}" for (one, other), ratio in ratios(state, active(state)).items())


def _multiples(at: At) -> list[Offer]:
    """Of the ratios, as far as the accounts go. Those beyond any usual account are typed."""
    player, listed, beyond = side_at(at), set[int](), list[Offer]()
    for (means, _), ratio in ratios(at.state, player).items():
        multiples = range(ratio, player.accounts[means] + 1, ratio)
        listed.update(multiples[:MULTIPLES_LISTED])
        if rest := multiples[MULTIPLES_LISTED:]:
            beyond.append(Number(rest[0], rest[-1]))
    return [*map(str, sorted(listed)), *beyond]


def _bought_with(at: At) -> list[str]:
    return [bought for means, bought in ratios(at.state, side_at(at)) if means in at.given["given"]]


def _treaty_partners(at: At) -> list[str]:
    player = side_at(at)
    return [] if player is at.state.neutral else [partner.name for partner in at.state.partners(player, "trade")]


def _price_of_a_point(at: At) -> list[Offer]:
    accounts = {resource: max(0, amount) for resource, amount in side_at(at).accounts.items()}
    able = at.state.options.mode == "war" and sum(accounts.values()) >= WAR_MODE_POINT
    return [adding_up_to(WAR_MODE_POINT, accounts)] if able else []


@verbs.add(
    "trade GIVEN to vp",
    "in war mode, any 30 resources buy a victory point",
    "aside",
    example="trade 20 food, 10 awe to vp",
    given=among(AMOUNTS, _price_of_a_point),
)
def buy_points(play: Stern, given: Amounts) -> None:
    rule, total = "war-mode", sum(given.values())
    play.require(play.state.options.mode == "war", rule, "Points are bought only in war mode.")
    player = during(play, "economy")
    text = f"A point takes {WAR_MODE_POINT} resources, and {total} is no multiple of that."
    play.insist(total and total % WAR_MODE_POINT == 0, rule, text)
    charge(play, player, "That trade", rule, instead=given)
    award(play, player, total // WAR_MODE_POINT, f"bought for {total} resources", rule)


@verbs.add(
    "trade GIVEN to RESOURCE",
    "trades at your government's ratio, at any time",
    "aside",
    example="trade 10 food to awe",
    candidates=_trades,
    given=AMOUNTS.offering(lambda _: [AMOUNTS.listed(among(Number(), for_players(_multiples)))]),
    resource=RESOURCE.offering(for_players(_bought_with)),
)
def trade(play: Stern, given: Amounts, resource: str) -> None:
    player, gained = any_time(play), 0
    known = ratios(play.state, player)
    if not given:
        raise Invalid("Say what you give, like `trade 10 food to awe`.")
    for means, amount in given.items():
        if not (ratio := known.get((means, resource))):
            text = f"{player.name} has no ratio from {spelt(means)} to {spelt(resource)}."
            raise Refused("trading", f"{text} The ratios: {worded_ratios(play.state, player)}.")
        text = f"{player.name} trades {spelt(means)} {ratio}:1, and {amount} is no multiple of {ratio}."
        play.require(amount % ratio == 0, "trading", text)
        gained += amount // ratio
    charge(play, player, "That trade", "trading", instead=given)
    credit(play, player, {resource: gained})
    traded = {*given, resource}
    if any(it.guess and {it.of, it.thing} <= traded for _, it, _ in lines(play.state, player, "trade")):
        own_up(play, "That ratio", [f"ratios of the {player.government}"])


def _to_exchange(at: At) -> list[Offer]:
    accounts = side_at(at).accounts

    def covering(at: At) -> list[str]:
        named = AMOUNTS.amounts_so_far(at)
        return [resource for resource in RESOURCES if resource not in named and accounts[resource] >= at.given["n"]]

    amount = Parts("N KIND", n=Number(1, max(1, *accounts.values())), kind=RESOURCE.offering(covering))
    return [ListOf(amount, counts=False), Number(0, 0)] if _treaty_partners(at) else []


@verbs.add(
    "trade GIVEN to TAKEN with PARTNER",
    "one exchange a round for each trade treaty, in the economy phase",
    "aside",
    example="trade 3 food to 2 awe with bob",
    given=among(AMOUNTS, _to_exchange),
    taken=AMOUNTS,
    partner=PLAYER.offering(_treaty_partners),
)
def exchange(play: Stern, given: Amounts, taken: Amounts, partner: Player) -> None:
    state, player = play.state, during(play, "economy")
    play.insist(partner is not player, "trade-treaty", "That takes another player.")
    treaties, both = state.contracts_between(player, partner, "trade"), joined([player.name, partner.name])
    unused = [treaty for treaty in treaties if treaty.used != state.round]
    lack = "have had this round's exchange" if treaties else "have no trade treaty"
    play.require(not state.anarchy, "anarchy", "Under Anarchy, trade treaties do nothing.")
    play.require(unused, "trade-treaty", f"{both} {lack}.")
    play.require(min(len(given), len(taken)) <= 1, "trade-treaty", "One side gives a single kind of resource.")
    for treaty in unused[:1]:
        treaty.used = state.round
    given = charge(play, player, "That trade", "trade-treaty", instead=given)
    taken = charge(play, partner, "That trade", "trade-treaty", instead=taken)
    credit(play, partner, given)
    credit(play, player, taken)
    for trader in () if partner.name in state.federation(player) else (player, partner):
        fire(play, trader, "trade", Occasion(counted=len(treaties)))
