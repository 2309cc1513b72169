"""Mercenaries: ordinary ones, Seele's and a corporatocracy's Army for Hire, and the bidding for them."""

from collections import Counter
from collections.abc import Iterator

from referee.english import counted
from referee.games.sternenkinder.bookkeeping.income import mercenaries_of
from referee.games.sternenkinder.bookkeeping.prices import Bill, charge, credit, pay
from referee.games.sternenkinder.data.tables import SEELE_COUNSELORS, Amounts, abilities, spelt
from referee.games.sternenkinder.data.units import units
from referee.games.sternenkinder.economy.accounts import army_pay
from referee.games.sternenkinder.economy.forces import add_units, forget_lost_units, own_units, take_units
from referee.games.sternenkinder.effects.holdings import factions
from referee.games.sternenkinder.effects.icons import guessed
from referee.games.sternenkinder.effects.sources import holds, rule_of
from referee.games.sternenkinder.effects.standing import has_trait
from referee.games.sternenkinder.galaxy.pieces import lay_marker, piece_of, require_revealed, shipyards
from referee.games.sternenkinder.model.distances import apart
from referee.games.sternenkinder.model.records import Counselor, Hire
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.turns import active, during, require_in
from referee.games.sternenkinder.politics.governments import FIRST_ENTERPRISES
from referee.games.sternenkinder.powers.hiring import RULE, SEELE, for_hire, lot_of, posts, take_time, total_upkeep
from referee.language.names import slug


def offers(state: State) -> Iterator[str]:
    player = active(state)
    partner = has_trait(state, player, "seele-partner")
    if state.phase == "politics" or (state.phase == "economy" and partner):
        cheap = (it for it in units().values() if (it.cost or 0) <= 2 * player.accounts["awe"])
        yield from (f"hire {it.id}" for it in cheap if for_hire(state, it.id))
    if state.phase == "economy" and (partner or "seele" in player.factions):
        yield from (f"hire {name}" for name in SEELE)
    for other in state.others(player.name) if state.phase == "politics" else ():
        if has_trait(state, other, "army-for-hire"):
            yield from (f"hire {unit} from {other.name}" for unit in own_units(other))


def hire(play: Stern, names: list[str], piece: str, label: str, lender: Player | None, price: Amounts | None) -> None:
    player = take_time(play, names, "hiring", army=bool(lender))
    play.say(f"{player.name} hires {counted(names)}{f' from {lender.name}' if lender else ''}.")
    if lender:
        play.insist(not piece and not label, "army-for-hire", "A hired army stays where it is.")
        _hire_army(play, player, names, lender, price)
        return
    bill, label = Bill(), piece_of(play, player, piece).at if piece else label
    play.insist(piece[:1] in ("", "f"), RULE, "Mercenaries join a fleet, and no civilian ship.")
    for name in names:
        if name in SEELE:
            bill.include(_hire_seele(play, player, name, label))
        else:
            bill.include(_hire_one(play, player, name, piece, label))
    pay(play, player, f"Hiring {counted(names)}", bill.replaced(price), RULE)
    if not label and any(name not in SEELE_COUNSELORS for name in names):
        play.instruct(f"Place them on {'the homeworld' if names[0] in SEELE else 'a planet of yours'}.")


def _hire_one(play: Stern, player: Player, unit: str, piece: str, label: str) -> Bill:
    state = play.state
    offer = "In easy combat only `mercenary` is" if state.easy else "Only standard blueprints below class MC are"
    play.insist(for_hire(state, unit), RULE, f"{offer} for hire.")
    cost = units()[unit].cost or 0
    if state.easy:
        play.require("mercenary" not in player.units, "easy-mercenary", "A player has one at most.")
        bill = Bill().add("awe", unit, cost, "easy-mercenary")
    else:
        bill = Bill().guess(state, RULE, "awe", -(-cost // 2), RULE)
        player.hired.append(Hire(unit))
    if piece:
        flash = has_trait(state, player, "flash-contracts")
        play.require(flash, "flash-contracts", "Joining a fleet needs Flash Contracts.")
        away = min((apart(label, yard) for yard in shipyards(state, player)), default=0)
        bill.add("awe", f"steps from {label} to a shipyard", away, "flash-contracts")
    else:
        play.require(not label or state.at(label).owner == player.name, RULE, f"{label} is not {player.name}'s planet.")
    add_units(play, player, [unit])
    return bill.adjusted(state, player, ["mercenary"])


def _hire_seele(play: Stern, player: Player, unit: str, label: str) -> Bill:
    state, name = play.state, unit.replace("-", " ")
    card, rule, partner = abilities()[name], rule_of(name), has_trait(state, player, "seele-partner")
    play.require(partner or "seele" in factions(player), "seele", "That needs Seele active, or its partnership.")
    for need in card.needs:
        met = holds(state, player, need) or (partner and need in FIRST_ENTERPRISES)
        play.require(met, rule, f"{name.capitalize()} needs {need}.")
    holder = next((it.name for it in state.players if unit in mercenaries_of(it)), "")
    play.insist(not holder, "seele", f"There is only one, and {holder} has it.")
    play.require(slug(name) not in state.gone, "seele", f"{name.capitalize()} has been destroyed.")
    if unit in SEELE_COUNSELORS:
        player.counselors.append(Counselor(name))
    else:
        add_units(play, player, [unit])
        if label:
            _post(play, player, unit, label)
    bill = Bill().guess(state, name, "culture", card.price, rule)
    return bill.adjusted(state, player, ["mercenary", "seele mercenary"])


def _post(play: Stern, player: Player, ship: str, label: str) -> None:
    """Lays the marker for one of Seele's ships."""
    state = play.state
    if ship == "regenpfeifer":
        require_revealed(play, label, ship)
        for other in (*state.others(player.name), state.neutral):
            play.require(not other.pieces_at(label, "f"), ship, f"{other.name} has a fleet in {label}.")
        player.pieces[lay_marker(play, player, label, apart=True)].surveyor = True
        return
    posted = label == player.home or (holds(state, player, "veterans council") and label in posts(state, player))
    text = "It starts at home, or with the Veterans Council at a fleet or colony of yours."
    play.insist(posted, "veterans-council", text)
    lay_marker(play, player, label)


def _hire_army(play: Stern, player: Player, names: list[str], lender: Player, price: Amounts | None) -> None:
    rule = "army-for-hire"
    play.insist(lender is not player, rule, "That takes another player.")
    text = f"Only a corporatocracy's units are for hire, and {lender.name} has none."
    play.require(has_trait(play.state, lender, "army-for-hire"), rule, text)
    lacking = counted((Counter(names) - Counter(own_units(lender))).elements(), "")
    play.insist(not lacking, rule, f"{lender.name} has no {lacking} of their own.")
    due = {"awe": sum(map(army_pay, names))}
    credit(play, lender, charge(play, player, "Their pay", rule, instead=due if price is None else price))
    take_units(play, lender, names, own=True)
    player.hired += [Hire(unit, lender.name) for unit in names]
    add_units(play, player, names, placed=False)
    play.say(f"That is due again at every income. Splitting them up or risking them needs {lender.name}'s consent.")


def dismiss(play: Stern, names: list[str], price: Amounts | None) -> None:
    player = take_time(play, names, "dismissing")
    lacking = counted((Counter(names) - Counter(mercenaries_of(player))).elements(), "")
    play.insist(
        not lacking, RULE, f"{player.name}'s mercenaries are {counted(mercenaries_of(player))}, without {lacking}."
    )
    play.say(f"{player.name} dismisses {counted(names)}.")
    charge(play, player, "That", RULE, instead=price)
    player.counselors = [it for it in player.counselors if it.name not in names]
    for unit in (name for name in names if name not in SEELE_COUNSELORS):
        lender = next((it.lender for it in player.hired if it.unit == unit), None)
        take_units(play, player, [unit])
        if lender:
            play.say(f"The {unit} returns to {lender}.")
            add_units(play, play.state.player(lender), [unit], placed=False)


def auction(play: Stern, owner: Player, bids: list[tuple[Player, int, str]], price: Amounts | None) -> None:
    state, rule = play.state, "mercenary-bidding"
    during(play, "battle")
    lot = lot_of(owner)
    play.insist(lot, rule, f"{owner.name} has no mercenaries that can be bid for.")
    expected = guessed(play, RULE, "awe")
    resource, *others = {its or expected for _, _, its in bids}
    play.insist(not others, rule, "All bids are in one resource.")
    play.require(resource == expected, rule, f"The bids are in {spelt(expected)}.")
    least, why = total_upkeep(state, owner, expected), "their upkeep"
    for number, (bidder, amount, _) in enumerate(bids, 1):
        require_in(play, bidder)
        in_order = bidder is not owner or 1 < number == len(bids)
        play.require(in_order, rule, f"{owner.name} bids only at the end, after another.")
        play.require(amount >= least, rule, f"{bidder.name}'s bid must be at least {least}, {why}.")
        has = bidder.accounts[resource]
        play.require(amount <= has or price is not None, rule, f"{bidder.name} bids {amount}, and has {has}.")
        least, why = amount + 1, "more than the last"
    winner, amount, _ = bids[-1]
    play.say(f"{winner.name} {'keeps' if winner is owner else 'takes over'} {counted(lot)}.")
    charge(play, winner, "The bid", rule, instead={resource: amount} if price is None else price)
    if winner is not owner:
        second = "mercenary" in lot and "mercenary" in winner.units
        play.require(not second, "easy-mercenary", "A player has one at most.")
        winner.hired += [it for it in owner.hired if it.lender != winner.name]
        take_units(play, owner, lot)
        add_units(play, winner, lot, placed=False)
        forget_lost_units(winner)
