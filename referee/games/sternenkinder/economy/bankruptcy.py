"""Accounts below zero: covering them, selling, and the forced truce."""

from collections.abc import Iterator

from referee.engine.verbs import Verbs
from referee.games.sternenkinder.bookkeeping.endings import check_last_survivor, knock_out
from referee.games.sternenkinder.bookkeeping.income import CIVILIANS, paid_in, unit_upkeep
from referee.games.sternenkinder.bookkeeping.prices import at_hand, charge, credit
from referee.games.sternenkinder.bookkeeping.wars import end_war
from referee.games.sternenkinder.data.tables import (
    RESOURCES,
    Amounts,
    buildings,
    policies,
    spelt,
    split_building,
    worded,
)
from referee.games.sternenkinder.data.units import units
from referee.games.sternenkinder.economy.buildings import demolish, find_building
from referee.games.sternenkinder.economy.forces import add_units, own_units, take_units
from referee.games.sternenkinder.economy.sites import HELD_BUILDING
from referee.games.sternenkinder.effects.icons import GUESSED
from referee.games.sternenkinder.effects.standing import has_trait
from referee.games.sternenkinder.galaxy.pieces import piece_of, remove
from referee.games.sternenkinder.model.offers import OTHER_PLAYER, OWN_PLANET, own_piece, unit_among
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import Piece
from referee.games.sternenkinder.model.turns import any_time, outside_battle
from referee.games.sternenkinder.model.words import POLICY, RESOURCE, side_at

verbs = Verbs()
AT_PAR = "covered at par"  # in `this_round.used`, once for each AWE


def rate(resource: str) -> int:
    """How much of it makes up for one missing resource."""
    return 2 if resource == "awe" else 3


def coverable(player: Player) -> int:
    return sum(max(0, player.accounts[resource]) // rate(resource) for resource in RESOURCES)


def settle_shortfalls(play: Stern) -> None:
    """Just after income."""
    state, anarchy = play.state, play.state.anarchy
    for player in state.survivors:
        player.insolvent = coverable(player) + _gain_at_par(state, player) < sum(player.debts.values())
        if player.insolvent and anarchy and "hegemony" not in player.units:
            knock_out(play, player, f"{player.name} can't cover {worded(player.debts)} under Anarchy")
            continue
        wars = [war for war in play.state.wars if war.enemies_of(player.name)]
        if player.insolvent and wars:
            play.warn(f"{player.name} can't cover {worded(player.debts)}, and is forced into a truce.")
            credit(play, player, player.debts)
            for war in wars:
                end_war(play, war, truce=True, bankrupt=player.name)
        review_debts(play, player)
    check_last_survivor(play)


def write_off_debts(play: Stern) -> None:
    """Of anyone who has spent the last means of paying on something else."""
    for player in play.state.players:
        if player.debts and _is_destitute(play.state, player):
            review_debts(play, player)
        player.insolvent &= bool(player.debts)


def _is_destitute(state: State, player: Player) -> bool:
    return not coverable(player) and not _at_par(state, player) and not any(_sales(state, player))


def _at_par(state: State, player: Player) -> int:
    """How much of an AWE debt Just War lets the culture at hand pay 1:1."""
    if "awe" not in player.debts or not has_trait(state, player, "culture-for-arms"):
        return 0
    upkeep_left = unit_upkeep(state, player) - player.this_round.used.count(AT_PAR)
    return at_hand(player, "culture", min(player.debts["awe"], upkeep_left))


def _gain_at_par(state: State, player: Player) -> int:
    """How much more the culture account covers that way."""
    at_par, culture = _at_par(state, player), player.accounts["culture"]
    return at_par + (culture - at_par) // rate("culture") - culture // rate("culture")


def review_debts(play: Stern, player: Player) -> None:
    """Says what is still to be done about a debt."""
    if player.debts and _is_destitute(play.state, player):
        play.warn(f"{player.name} has nothing left to pay or sell, so the debt is written off.")
        credit(play, player, player.debts)
    if not player.debts:
        player.insolvent = False
        return
    short = next(iter(player.debts))
    means = next((it for it in ("awe", *RESOURCES) if player.accounts[it] >= rate(it)), None)
    if _at_par(play.state, player):
        short, means = "awe", "culture"
    ways = [f"`{player.name}: cover {short} with {means}`"] if means else []
    if player.insolvent or not means:
        ways.append("`sell` something")
    play.warn(f"{player.name} is {worded(player.debts)} short: {', or '.join(ways)}.")


def _covers(state: State) -> Iterator[str]:
    return (
        f"{it.name}: cover {short} with {means}" for it in state.players for short in it.debts for means in RESOURCES
    )


@verbs.add(
    "cover SHORT with MEANS",
    "pays a negative account from another: 2 AWE, or 3 of anything else, for each",
    "aside",
    example="cover food with awe",
    candidates=_covers,
    short=RESOURCE.offering(lambda at: side_at(at).debts),
    means=RESOURCE,
)
def cover(play: Stern, short: str, means: str) -> None:
    player = any_time(play)
    play.insist(short in player.debts, "bankruptcy", f"{player.name}'s {spelt(short)} is not below 0.")
    if (short, means) == ("awe", "culture") and (at_par := _at_par(play.state, player)):
        player.this_round.used += [AT_PAR] * at_par
        credit(play, player, {means: -at_par, short: at_par}, "just war")
        if short not in player.debts or player.accounts[means] < rate(means):
            review_debts(play, player)
            return
    covered = min(player.debts[short], player.accounts[means] // rate(means))
    text = f"Each {spelt(short)} needs {rate(means)} {spelt(means)}, {player.name} has {player.accounts[means]}."
    play.insist(covered > 0, "shortfall", text)
    credit(play, player, {means: -covered * rate(means), short: covered})
    if means != "awe":
        play.say(f"That 3:1 holds for {means} rests on {GUESSED}.")
    review_debts(play, player)


def _sales(state: State, player: Player) -> Iterator[str]:
    yield from (unit for unit in own_units(player) if units()[unit].cost)
    yield from player.named("rc")
    yield from (
        f"{label} {it}" for label, planet in state.planets(player).items() for it in planet.held_by(player.name)
    )
    yield from (name for name in player.policies if any((policies()[name].price or {}).values()))


def _sale_lines(state: State) -> Iterator[str]:
    return (f"{it.name}: sell {thing}" for it in state.players if it.debts for thing in _sales(state, it))


def _seller(play: Stern, buyer: Player | None = None) -> Player:
    player = outside_battle(play)
    play.insist(buyer is not player, "bankruptcy", "The buyer must be another player.")
    play.require(player.debts, "bankruptcy", f"Selling is only for a debt, and {player.name} has none.")
    must = player.insolvent or coverable(player) < sum(player.debts.values())
    play.require(must or not player.debts, "bankruptcy", f"{player.name}'s accounts can `cover` the debt.")
    return player


def _settle(play: Stern, player: Player, what: str, price: Amounts, buyer: Player | None = None) -> None:
    play.say(f"{player.name} sells {what}{f' to {buyer.name}' if buyer else ''}, for {worded(price)}.")
    if buyer:
        credit(play, player, charge(play, buyer, what.capitalize(), "bankruptcy", instead=price))
    else:
        value = sum(price.values())
        for resource, debt in player.debts.items():
            credit(play, player, {resource: min(debt, value)})
            value -= min(debt, value)
    review_debts(play, player)


def _price_of(unit: str) -> Amounts:
    return {paid_in(units()[unit]): units()[unit].cost or 0}


@verbs.add("sell PIECE [to BUYER]", "sells a civilian ship for a debt", piece=own_piece("rc"), buyer=OTHER_PLAYER)
def sell_piece(play: Stern, piece: str, buyer: Player | None = None) -> None:
    player = _seller(play, buyer)
    ship = piece_of(play, player, piece)
    play.insist(piece[0] in CIVILIANS, "bankruptcy", "A fleet marker has no price: sell its units.")
    remove(play, player, piece)
    if buyer:
        buyer.pieces[buyer.free_name(piece[0])] = Piece(ship.at, ship.character)
    _settle(play, player, piece, _price_of(CIVILIANS[piece[0]]), buyer)


@verbs.add("sell HEX BUILDING", "gives up a building for a debt", hex=OWN_PLANET, building=HELD_BUILDING)
def sell_building(play: Stern, hex: str, building: str) -> None:
    player = _seller(play)
    play.insist(play.state.at(hex).owner == player.name, "bankruptcy", f"{hex} is not {player.name}'s planet.")
    building = find_building(play, hex, building, player)
    demolish(play.state.systems[hex], building)
    kind, level = split_building(building)
    price = {buildings()[kind].resource: buildings()[kind].price[max(0, level - 1)]}
    _settle(play, player, f"{building} on {hex}", price)


@verbs.add(
    "sell UNIT [to BUYER]",
    "gives up a unit for a debt that your accounts can't cover, or sells it to a player",
    candidates=_sale_lines,
    unit=unit_among(lambda at: own_units(side_at(at)) if side_at(at).debts else []),
    buyer=OTHER_PLAYER,
)
def sell_unit(play: Stern, unit: str, buyer: Player | None = None) -> None:
    player = outside_battle(play)
    if ships := [name for name in player.named("rc") if CIVILIANS[name[0]] == unit]:
        sell_piece(play, ships[-1], buyer)
        return
    play.require(unit in own_units(player) or unit not in player.units, "mercenaries", "A mercenary can't be sold.")
    take_units(play, _seller(play, buyer), [unit], own=True)
    if buyer:
        add_units(play, buyer, [unit], placed=False)
    _settle(play, player, unit, _price_of(unit), buyer)


@verbs.add("sell POLICY", "gives up a policy for a debt", policy=POLICY.offering(lambda at: side_at(at).policies))
def sell_policy(play: Stern, policy: str) -> None:
    player = _seller(play)
    play.insist(policy in player.policies, "bankruptcy", f"{player.name} doesn't have {policy}.")
    player.policies.remove(policy)
    _settle(play, player, policy, policies()[policy].price or {})
