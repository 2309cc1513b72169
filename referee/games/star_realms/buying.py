"""Buying cards, and telling the referee the trade row."""

from collections.abc import Iterator

from msgspec import Struct

from referee.engine.seats import Sender
from referee.engine.verbs import Verbs
from referee.english import counted, plural
from referee.games.star_realms import acquiring, events, market, pools
from referee.games.star_realms.acquiring import AS_TYPED, price
from referee.games.star_realms.cards import EXPLORER
from referee.games.star_realms.naming import CARD, Exactly, acting, besides
from referee.games.star_realms.state import Realms, State
from referee.games.star_realms.triggers import catch_up
from referee.games.star_realms.turn import require_main_phase
from referee.language.cursor import Cursor
from referee.language.signature import Phrase
from referee.language.slots import ListOf

verbs = Verbs()
_PLACES = {typed: place for place, typed in AS_TYPED.items()}


class Purchase(Struct, frozen=True):
    card: str
    on_top: bool = False
    place: str = ""


def _purchases(state: State) -> Iterator[str]:
    for card in (*state.active.reserved, *market.maybe_in_row(state), EXPLORER):
        yield f"buy {card}"
        yield from (f"buy {card} {AS_TYPED[place]}" for place in acquiring.places_open(state, card))


def _affordable(at: Cursor[State]) -> list[str]:
    """A purchase leaves a blank slot, so that the next may be any card of the trade deck."""
    state, player, bought = at.state, acting(at), [purchase.card for purchase in at.items]
    refilled = state.blank_slots or set(bought) - {EXPLORER}
    cards = besides([*player.reserved, *state.row, *(state.unturned.elements() if refilled else ())], bought)
    trade, box = state.turn.trade - sum(price(state, player, card) for card in bought), state.box
    return [card for card in (*cards, EXPLORER) if box[card].is_for_sale and price(state, player, card) <= trade]


def _places(at: Cursor[State]) -> list[str]:
    return [AS_TYPED[place] for place in acquiring.places_open(at.state, at.given["card"])]


FOR_SALE = CARD.preferring(market.named_for_sale).offering(_affordable)


@verbs.add(
    "buy CARDS",
    "pays Trade for cards; `CARD on top`, `to hand`, `into play` or `into deck` uses an offer",
    example="buy cutter, explorer on top",
    candidates=_purchases,
    when=lambda state: not state.box.is_plain,
    must_finish=True,
    cards=ListOf(Phrase("CARD [PLACE]", Purchase, card=FOR_SALE, place=Exactly(_PLACES).offering(_places))),
)
@verbs.add(
    "buy CARDS",
    "pays Trade for cards; `CARD on top` uses a top-deck offer",
    example="buy cutter, explorer on top",
    candidates=_purchases,
    cards=ListOf(Phrase("CARD [on top]", Purchase, card=FOR_SALE)),
)
def buy(play: Realms, cards: list[Purchase]) -> None:
    require_main_phase(play)
    state, player = play.state, play.state.active
    for purchase in cards:
        name, place = purchase.card, "top" if purchase.on_top else _PLACES.get(purchase.place, "discard")
        market.require_for_sale(play, name)
        cost = price(state, player, name)
        pools.spend(play, "trade", cost, f"Buying {name}", "acquiring")
        for discount in acquiring.discounts_for(state, name):
            if discount.once:
                state.turn.tally.discounts.remove(discount)
        if place != "discard":
            acquiring.use_offer(play, name, place)
        acquiring.acquire(play, player, name, place, f"{name} for {cost} Trade goes")
        catch_up(play)


def _for_a_blank_slot(at: Cursor[State]) -> list[str]:
    return besides(at.state.unturned.elements(), at.items) if len(at.items) < at.state.blank_slots else []


@verbs.add(
    "row CARDS",
    "names cards of the trade row, if you care to; an event acts at once",
    "aside",
    sent_by=Sender.TABLE,
    must_finish=True,
    example="row cutter, ram",
    cards=ListOf(CARD.offering(_for_a_blank_slot)),
)
def row(play: Realms, cards: list[str]) -> None:
    state = play.state
    for card in cards:
        play.insist(card in state.trade_cards, "trade-row", f"{card} is not a card of the trade deck.")
    staying = [card for card in cards if state.box[card].kind != "event"]
    text = f"The row has {plural(state.blank_slots, 'blank slot')}, beside {counted(state.row, 'no named card')}."
    play.insist(max(1, len(staying)) <= state.blank_slots, "trade-row", f"{text} `set row CARDS` replaces it.")
    for card in cards:
        market.require_unturned(play, card)
        if card in staying:
            state.row.append(card)
        else:
            events.turn_up(play, card)
            catch_up(play)
    play.say(f"Trade row: {market.row_text(state)}.")
