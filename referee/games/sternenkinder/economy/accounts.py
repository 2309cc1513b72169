"""The accounts: collecting income and plunder, and the one-off gains and payments that cards cause."""

from collections.abc import Iterator
from itertools import chain

from referee.engine.questions import Choice
from referee.engine.verbs import Verbs
from referee.english import joined, plural
from referee.games.sternenkinder.bookkeeping.income import income, net, size, skips_income, upkeep
from referee.games.sternenkinder.bookkeeping.points import award, points
from referee.games.sternenkinder.bookkeeping.prices import at_hand, charge, credit, transfer
from referee.games.sternenkinder.data.tables import RESOURCES, Amounts, governments
from referee.games.sternenkinder.data.units import units
from referee.games.sternenkinder.effects.icons import guessed_rules, own_up
from referee.games.sternenkinder.model.offers import At, among
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.turns import any_time
from referee.games.sternenkinder.model.words import AMOUNTS, RESOURCE, AmountsOf, side_at
from referee.language.slots import Name, Number, Offer
from referee.reply import Term

verbs = Verbs()
KOSME_FUNDS = "kosme"  # in `this_round.bookings`
INTEREST = (1, 2, 4, 8)  # for each 5 of a debt
GAINS = AmountsOf(Name("resource", (*RESOURCES, "vp"), aliases={"victory points": "vp", "points": "vp"}))


def collect_income(play: Stern) -> None:
    state = play.state
    due = [(it, skips_income(state, it), {of: net(state, it, of) for of in RESOURCES}) for it in state.survivors]
    play.say("Income less upkeep:")
    doubts: dict[str, list[str]] = {}
    for player, skips, amounts in due:
        credit(play, player, amounts)
        earned = [line for of in RESOURCES for line in income(state, player, of).terms]
        spent = [line for of in RESOURCES for line in upkeep(state, player, of).terms]
        if guesses := guessed_rules(earned + spent):
            doubts[player.name] = guesses
        player.skipped_income = skips
        player.named_for.pop("seele plus program", None)
        if skips:
            over = f"{plural(len(state.planets(player)), 'planet')} and state size {size(state, player).total}"
            play.warn(f"{player.name} has {over}, so only paid upkeep.")
        lost = -sum(
            line.amount for line in earned if line.rule == "blockade" and line.label.endswith(f" {player.home}")
        )
        if lost and not governments()[player.government].special:
            player.this_round.bookings[KOSME_FUNDS] = [
                Term("the blockaded homeworld's income", lost, "kosme-protection")
            ]
            play.say(f"{player.name} may spend the blockaded homeworld's {lost} income on `cabinet kosme UNITS`, now.")
    for label, planet in state.charted():
        if planet.strained:
            planet.strained = False
            play.instruct(f"Take the red die off {label}'s event card: it gave no income this time.")
    if doubts:
        own_up(play, f"Part of that, for {joined(doubts)},", chain(*doubts.values()))


def pay_lenders(play: Stern) -> None:
    """Hired armies, and then interest. Both may overdraw an account."""
    state = play.state
    for player in state.survivors:
        for lender in state.others(player.name):
            if due := sum(army_pay(it.unit) for it in player.hired if it.lender == lender.name):
                transfer(play, player, lender, {"awe": due}, "army for hire")
    for player in state.survivors:
        for lender in state.others(player.name):
            if debt := player.loans.get(lender.name):
                transfer(play, player, lender, {"awe": INTEREST[min((debt - 1) // 5, len(INTEREST) - 1)]}, "interest")


def army_pay(unit: str) -> int:
    return max(1, units()[unit].upkeep_of(1))


@verbs.add("gain AMOUNTS", "a card's one-off gain; also `gain 1 vp`", "aside", example="gain 2 awe", amounts=GAINS)
def gain(play: Stern, amounts: Amounts) -> None:
    player = any_time(play)
    award(play, player, amounts.pop("vp", 0), "gained by the table's word", "victory-points")
    credit(play, player, amounts)


@verbs.add("pay AMOUNTS", "a card's one-off cost", "aside", example="pay 2 food", amounts=GAINS)
def pay(play: Stern, amounts: Amounts) -> None:
    player, lost = any_time(play), amounts.pop("vp", 0)
    has = points(play.state, player).total
    text = f"That needs {plural(lost, 'victory point')}, {player.name} has {has}."
    play.require(not lost or lost <= has, "victory-points", text)
    award(play, player, -lost, "lost by the table's word", "victory-points")
    charge(play, player, "That", "paying", instead=amounts)


def _takes(state: State) -> Iterator[str]:
    return (f"{it.name}: take {it.owed} {resource}" for it in state.players if it.owed for resource in RESOURCES)


def _owed(at: At) -> Iterator[Offer]:
    if owed := side_at(at).owed:
        yield AMOUNTS.listed(Number(1, owed))


@verbs.add(
    "take AMOUNTS",
    "claims the resources of your choice that you are owed",
    "aside",
    example="take 3 food, 2 awe",
    candidates=_takes,
    amounts=among(AMOUNTS, _owed),
)
def take(play: Stern, amounts: Amounts) -> None:
    player, wanted = any_time(play), sum(amounts.values())
    play.require(0 < wanted <= player.owed, "owed", f"{player.name} is owed {player.owed}, not {wanted}.")
    research, free = amounts.get("research", 0), max(0, player.owed - player.owed_but_no_research)
    play.require(research <= free, "reach-welle-standard", f"Only {free} of what is owed can be taken as research.")
    player.owed = max(0, player.owed - wanted)
    player.owed_but_no_research = max(0, min(player.owed, player.owed_but_no_research - wanted + research))
    credit(play, player, amounts)
    play.report(player.name, f"{player.owed or 'nothing'} still owed")


def collect_plunder(play: Stern) -> None:
    for player in play.state.players:
        for victim in play.state.players:
            while player.plunder.get(victim.name):
                _collect(play, player, victim)
            player.plunder.pop(victim.name, None)


def _collect(play: Stern, player: Player, victim: Player) -> None:
    def stocked() -> list[str]:
        return [resource for resource in RESOURCES if victim.accounts[resource] > 0]

    due = player.plunder[victim.name]
    text = f"{victim.name} owes you {due} more. Of which resource?"
    if sum(victim.accounts[resource] for resource in stocked()) <= due:
        chosen = next(iter(stocked()), None)
    else:
        chosen = play.ask(Choice(player.name, text, "rival", RESOURCE, stocked, take_sole=True))
    taken = at_hand(victim, chosen, due) if chosen else 0
    transfer(play, victim, player, {chosen or "culture": taken}, "rival")
    player.plunder[victim.name] = due - taken if taken else 0
