"""Law cards: drawing them up to the hand limit, and taking a failed one back to the deck."""

from referee.engine.sums import Sum
from referee.engine.verbs import Verbs
from referee.english import joined, plural
from referee.games.sternenkinder.bookkeeping.allowances import allowance, spend_action
from referee.games.sternenkinder.model.offers import among
from referee.games.sternenkinder.model.questions import is_news
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.turns import on_turn
from referee.games.sternenkinder.model.words import ACTION, LAW

verbs = Verbs()


def hand_limit(state: State, player: Player) -> int:
    """The law and free actions of this round, with any that were bought or handed over."""
    pools = ("law", "free")
    gained = [it for pool in pools for it in player.this_round.bookings.get(pool, ()) if it.amount > 0]
    return sum(allowance(state, player, pool).total for pool in pools) + Sum(gained).total


@verbs.add(
    "act law return NAME",
    "returns a failed law; `act law` draws one",
    needs="council",
    name=among(LAW, lambda at: at.state.cards.failed_laws),
)
def return_law(play: Stern, name: str) -> None:
    player, failed = on_turn(play, "politics"), play.state.cards.failed_laws
    play.insist(name in failed, "failed-laws", f"{name} is not among the failed laws: {joined(failed) or 'none'}.")
    spend_action(play, player, "law", f"returning {name}")
    failed.remove(name)
    play.instruct(f"Put {name} back into the law deck.")


@verbs.add(
    "act ACTION",
    "spends an action unseen; `act law` draws a law",
    example="act law",
    candidates=lambda state: ["act law", "act government"] if state.phase == "politics" else [],
    action=ACTION,
)
def act(play: Stern, action: str) -> None:
    player = on_turn(play, "politics")
    spend_action(play, player, action, "drawing a law" if action == "law" else "something hidden")
    if action == "law":
        limit, held = hand_limit(play.state, player), player.law_cards + 1
        player.law_cards = min(held, limit)
        if held > limit:
            play.warn(
                f"{player.name}'s hand limit is {plural(limit, 'law card')}: draw one, and discard {held - limit}."
            )
        else:
            play.instruct(f"Draw a law. {player.name} holds {held}, with a hand limit of {limit}.")


def play_from_hand(play: Stern, player: Player, name: str) -> None:
    """A card may have come by a way that the referee doesn't see, so a doubt is only a warning."""
    state = play.state
    if name in state.cards.failed_laws:
        state.cards.failed_laws.remove(name)
        play.warn(f"{name} lay among the failed laws, from where only `act law return {name}` takes it.")
    if player.law_cards:
        player.law_cards -= 1
    elif is_news(state, f"law hand: {player.name} {name}"):
        play.warn(f"{player.name} has drawn no law card. `act law` draws one; only an Always law needs none.")
