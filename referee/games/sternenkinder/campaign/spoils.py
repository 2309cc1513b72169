"""Spending loot points on loot cards."""

from referee.engine.play import change
from referee.engine.verbs import Verbs
from referee.english import counted
from referee.games.sternenkinder.model.offers import At, among
from referee.games.sternenkinder.model.state import State, Stern
from referee.games.sternenkinder.model.turns import outside_battle
from referee.games.sternenkinder.model.words import side_at
from referee.language.slots import ListOf, Number

verbs = Verbs(needs="battles")
PRICES = {1: 1, 2: 2, 3: 4}  # by the card's level


def _affordable(at: At) -> list[str]:
    left = side_at(at).loot - sum(PRICES[level] for level in at.items)
    return [str(level) for level, price in PRICES.items() if price <= left]


def _purchases(state: State) -> list[str]:
    return [f"{it.name}: loot {level}" for it in state.players for level, price in PRICES.items() if price <= it.loot]


@verbs.add(
    "loot LEVELS",
    "buys loot cards of those levels, for 1, 2 or 4 loot points",
    example="loot 2, 1",
    candidates=_purchases,
    levels=ListOf(among(Number(1, len(PRICES)), _affordable), counts=False),
)
def loot(play: Stern, levels: list[int]) -> None:
    player, due = outside_battle(play), sum(PRICES[level] for level in levels)
    rich = [it for it in play.state.players if it.loot]
    if not play.speaker and len(rich) == 1:
        player = rich[0]
        play.act_for(player.name)
    play.require(due <= player.loot, "loot", f"That takes {due} loot, and {player.name} has {player.loot}.")
    left = max(0, player.loot - due)
    play.report(player.name, change("loot", player.loot, left))
    player.loot = left
    cards = counted(f"level {'I' * level}" for level in levels)
    then = (
        "Buy the rest before you look."
        if left
        else "Reveal them, enter each with `gain` or `card`, and shuffle them back."
    )
    play.instruct(f"Draw loot cards face down: {cards}. {then}")
