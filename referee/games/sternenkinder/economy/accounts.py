"""The accounts: collecting income, and the one-off gains and payments that cards cause."""

from collections.abc import Iterator

from referee.engine.verbs import Verbs
from referee.games.sternenkinder.economy.income import income, net, size, skips_income
from referee.games.sternenkinder.economy.prices import charge, credit
from referee.games.sternenkinder.rounds.points import award, points
from referee.games.sternenkinder.rounds.turns import any_time
from referee.games.sternenkinder.state import State, Stern
from referee.games.sternenkinder.tables import RESOURCES, Amounts
from referee.games.sternenkinder.words import AMOUNTS, AmountsOf
from referee.language.slots import Name

verbs = Verbs()
GAINS = AmountsOf(Name("resource", (*RESOURCES, "vp"), aliases={"victory points": "vp", "points": "vp"}))


def collect_income(play: Stern) -> None:
    state = play.state
    due = [(it, skips_income(state, it), {of: net(state, it, of) for of in RESOURCES}) for it in state.in_turn_order]
    play.say("Income less upkeep:")
    for player, skips, amounts in due:
        credit(play, player, amounts)
        player.skipped_income = skips
        if skips:
            over = f"{len(state.planets(player))} planets and state size {size(state, player).total}"
            play.warn(f"{player.name} has {over}, so only paid upkeep.")
        if state.at(player.home).blockade and player.home in state.planets(player):
            lines = (line for of in RESOURCES for line in income(state, player, of).terms if line.rule == "blockade")
            lost = -sum(line.amount for line in lines if line.label.endswith(f" {player.home}"))
            play.instruct(f"{player.name} may spend the blockaded homeworld's {lost} income on Kosme ships, now.")


@verbs.add("gain AMOUNTS", "a card's one-off gain; also `gain 1 vp`", "aside", example="gain 2 awe", amounts=GAINS)
def gain(play: Stern, amounts: Amounts) -> None:
    player = any_time(play)
    award(play, player, amounts.pop("vp", 0), "gained by the table's word", "victory-points")
    credit(play, player, amounts)


@verbs.add("pay AMOUNTS", "a card's one-off cost", "aside", example="pay 2 food", amounts=GAINS)
def pay(play: Stern, amounts: Amounts) -> None:
    player, lost = any_time(play), amounts.pop("vp", 0)
    has = points(play.state, player).total
    play.require(
        not lost or lost <= has, "victory-points", f"That needs {lost} victory points, {player.name} has {has}."
    )
    award(play, player, -lost, "lost by the table's word", "victory-points")
    charge(play, player, "That", "paying", instead=amounts)


def _takes(state: State) -> Iterator[str]:
    return (f"{it.name}: take {it.owed} {resource}" for it in state.players if it.owed for resource in RESOURCES)


@verbs.add(
    "take AMOUNTS",
    "claims the resources of your choice that you are owed",
    "aside",
    example="take 3 food, 2 awe",
    candidates=_takes,
    amounts=AMOUNTS,
)
def take(play: Stern, amounts: Amounts) -> None:
    player, wanted = any_time(play), sum(amounts.values())
    play.require(0 < wanted <= player.owed, "owed", f"{player.name} is owed {player.owed}, not {wanted}.")
    player.owed = max(0, player.owed - wanted)
    credit(play, player, amounts)
    play.report(player.name, f"{player.owed or 'nothing'} still owed")
