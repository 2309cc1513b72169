"""Acquiring cards, and telling the referee the trade row."""

from collections.abc import Iterator

from msgspec import Struct

from referee.engine.seats import Sender
from referee.engine.verbs import Verbs
from referee.english import counted, plural
from referee.games.star_realms import market, pools
from referee.games.star_realms.cards import EXPLORER
from referee.games.star_realms.naming import CARD, besides
from referee.games.star_realms.state import Realms, State
from referee.games.star_realms.turn import require_main_phase
from referee.language.cursor import Cursor
from referee.language.signature import Phrase
from referee.language.slots import ListOf

verbs = Verbs()


class Purchase(Struct, frozen=True):
    card: str
    on_top: bool = False


def _purchases(state: State) -> Iterator[str]:
    for card in (*market.maybe_in_row(state), EXPLORER):
        yield f"buy {card}"
        if state.turn.topdecks:
            yield f"buy {card} on top"


def _affordable(at: Cursor[State]) -> list[str]:
    """A purchase leaves a blank slot, so that the next may be any card of the trade deck."""
    state, bought = at.state, [purchase.card for purchase in at.items]
    refilled = state.blank_slots or set(bought) - {EXPLORER}
    cards = besides([*state.row, *(state.unturned.elements() if refilled else ())], bought)
    trade = state.turn.trade - sum(state.box[card].cost for card in bought)
    return [card for card in (*cards, EXPLORER) if state.box[card].cost <= trade]


@verbs.add(
    "buy CARDS",
    "pays Trade for cards; `CARD on top` uses a top-deck offer",
    example="buy cutter, explorer on top",
    candidates=_purchases,
    cards=ListOf(Phrase("CARD [on top]", Purchase, card=CARD.preferring(market.named_for_sale).offering(_affordable))),
)
def buy(play: Realms, cards: list[Purchase]) -> None:
    require_main_phase(play)
    state, player = play.state, play.state.active
    for purchase in cards:
        card = state.box[purchase.card]
        market.require_for_sale(play, card.name)
        pools.spend(play, "trade", card.cost, f"Buying {card.name}", "acquiring")
        if purchase.on_top:
            play.require(state.turn.topdecks, "top-deck", f"No ability lets {player.name} put a purchase on top now.")
            play.require(not card.is_base, "top-deck", f"Only a ship can go on top, and {card.name} is a base.")
            state.turn.topdecks = max(0, state.turn.topdecks - 1)
        refill = market.take(state, card.name)
        (player.top if purchase.on_top else player.discard).append(card.name)
        place = "on top of your deck" if purchase.on_top else "in your discard pile"
        play.instruct(f"{player.name}: {card.name} for {card.cost} Trade goes {place}.{refill}")


def _for_a_blank_slot(at: Cursor[State]) -> list[str]:
    return besides(at.state.unturned.elements(), at.items) if len(at.items) < at.state.blank_slots else []


@verbs.add(
    "row CARDS",
    "names cards of the trade row, if you care to",
    "aside",
    sent_by=Sender.TABLE,
    example="row cutter, ram",
    cards=ListOf(CARD.offering(_for_a_blank_slot)),
)
def row(play: Realms, cards: list[str]) -> None:
    state = play.state
    for card in cards:
        play.insist(card in state.trade_cards, "trade-row", f"{card} is not a card of the trade deck.")
    text = f"The row has {plural(state.blank_slots, 'blank slot')}, beside {counted(state.row, 'no named card')}."
    play.insist(len(cards) <= state.blank_slots, "trade-row", f"{text} `set row CARDS` replaces it.")
    for card in cards:
        market.require_unturned(play, card)
        state.row.append(card)
    play.say(f"Trade row: {market.row_text(state)}.")
