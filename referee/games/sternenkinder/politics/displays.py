"""The counselors' and the black market's displays, as far as the table names their cards."""

from referee.engine.verbs import Verbs
from referee.english import joined
from referee.games.sternenkinder.bookkeeping.allowances import spend_action
from referee.games.sternenkinder.model.offers import named_or_new
from referee.games.sternenkinder.model.state import Player, Stern
from referee.games.sternenkinder.model.turns import any_time, on_turn
from referee.games.sternenkinder.model.words import CARD, COUNSELOR, note_new_name
from referee.language.slots import ListOf

verbs = Verbs(needs="council")
DISPLAY_SIZE = 3


def lay_out(play: Stern, display: list[str], name: str) -> None:
    display.append(name)
    if len(display) > DISPLAY_SIZE:
        play.instruct(f"Put {display.pop(0)} under its deck.")
    play.say(f"The display: {joined(display)}.")


@verbs.add(
    "market NAME",
    "names the black market card drawn for the display: the end phase's, or one for a political action",
    example="market odd relic",
    name=named_or_new(CARD, lambda _: ()),
)
def market(play: Stern, name: str) -> None:
    state, cards = play.state, play.state.cards
    play.require(state.options.mode != "war", "war-mode", "War mode has no black market.")
    if cards.market_due:
        any_time(play)
        cards.market_due = False
    elif state.phase == "end":
        play.require(False, "market-display", "The end phase draws one card for the display, and it has been named.")
    else:
        spend_action(play, on_turn(play, "politics"), "any", "a black market card")
    note_new_name(play, name, quietly=True)
    lay_out(play, cards.market, name)


def settle_lot(play: Stern, seller: Player, name: str, *, sold: bool) -> None:
    """A card that is neither on display nor the seller's came from the deck. Unsold, it joins the display."""
    display = play.state.cards.market
    if name in seller.cards:
        return
    if sold and name in display:
        display.remove(name)
    elif not sold and name not in display:
        lay_out(play, display, name)


@verbs.add(
    "counselor draw NAMES",
    "draws two counselors; name the one that goes to the display, and one more if you held one already",
    example="counselor draw old friend",
    names=ListOf(named_or_new(COUNSELOR, lambda _: ()), counts=False),
)
def draw_counselors(play: Stern, names: list[str]) -> None:
    player, rule = on_turn(play, "politics"), "counselor-draw"
    text = "One of the two goes to the display."
    if player.counselor_cards:
        text = f"{player.name} holds a counselor already, so two go to the display: name both."
    play.require(len({*names}) == len(names) == 1 + bool(player.counselor_cards), rule, text)
    spend_action(play, player, "government", "drawing counselors")
    player.counselor_cards = 1
    for name in names:
        in_play = any(it.name == name for other in play.state.players for it in other.counselors)
        play.require(not in_play and name not in play.state.cards.counselors, rule, f"{name} is face up already.")
        note_new_name(play, name, quietly=True)
        lay_out(play, play.state.cards.counselors, name)


def take_counselor(play: Stern, player: Player, name: str) -> None:
    """From the display, or else from the hand."""
    display = play.state.cards.counselors
    if name in display:
        display.remove(name)
    elif player.counselor_cards:
        player.counselor_cards -= 1
    elif display or any(it.counselor_cards for it in play.state.players):
        play.warn(f"{name} is not on display, and {player.name} has drawn no counselor that the referee knows of.")
