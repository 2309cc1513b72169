"""The trade row and the Explorer pile, and where scrapped cards go."""

from referee.english import counted
from referee.games.star_realms.cards import EXPLORER
from referee.games.star_realms.state import Realms, State


def maybe_in_row(state: State) -> list[str]:
    """The named cards, then all that a blank slot could hold."""
    return state.row + list(dict.fromkeys(maybe_in_blanks(state)))


def maybe_in_blanks(state: State) -> list[str]:
    """Each copy. An event never stays in the row."""
    box = state.box
    return [name for name in state.unturned.elements() if box[name].kind != "event"] if state.blank_slots else []


def named_for_sale(state: State) -> list[str]:
    """What a prefix most likely means. While a slot is blank, that could be anything."""
    return [] if state.blank_slots else [*state.row, EXPLORER]


def require_in_row(play: Realms, card: str, count: int = 1) -> None:
    state, printed = play.state, play.state.box[card]
    play.insist(
        card != EXPLORER, "explorer-pile", "Explorers lie in their own pile, which is no part of the trade row."
    )
    kind = "starting ship" if printed.pile == "starter" and printed.is_ship else printed.kind
    play.insist(printed.kind != "event", "events", f"{card} is an event, and acts at once: `row {card}`.")
    play.insist(printed.is_for_sale, "trade-row", f"{card} is a {kind}, and is never in the trade row.")
    if (unnamed := count - state.row.count(card)) > 0:
        play.require(
            state.blank_slots, "trade-row", f"{card} is not in the trade row: {counted(state.row, 'it is empty')}."
        )
        require_unturned(play, card, unnamed)


def require_unturned(play: Realms, card: str, count: int = 1) -> None:
    """Where only one source says how many copies there are, one more is let through."""
    state, printed = play.state, play.state.box[card]
    if printed.copies - state.located[card] < count:
        text = f"The box has {printed.copies} {card}, and no more can be in the trade deck: {whereabouts(state, card)}."
        play.require(not printed.copies_confirmed, "components", text)


def whereabouts(state: State, card: str) -> str:
    places = {f"with {player.name}": player.cards + player.reserved + player.completed for player in state.players}
    places |= {"in the row": state.row, "on the scrap heap": state.scrapheap}
    return ", ".join(f"{cards.count(card)} {place}" for place, cards in places.items() if card in cards)


def require_for_sale(play: Realms, card: str) -> None:
    if card == EXPLORER:
        play.require(play.state.explorers or play.state.in_app, "explorer-pile", "The Explorer pile is empty.")
    elif card not in play.state.active.reserved:
        require_in_row(play, card)


def take(state: State, card: str) -> str:
    """Takes a card from its slot or pile, before it is put anywhere. Returns what that means for the row."""
    if card == EXPLORER:
        return ""
    refill = " Refill the row." if state.trade_deck else " The trade deck is empty, so the row shrinks."
    if card in state.row:
        state.row.remove(card)
    return refill


def put_on_scrap_heap(state: State, card: str) -> str:
    """Returns where it goes. The Explorer pile is whatever nobody owns, so it needs no entry."""
    if card == EXPLORER:
        return "back on the Explorer pile"
    state.scrapheap.append(card)
    return "on the scrap heap"


def take_off_scrap_heap(state: State, card: str) -> None:
    if card != EXPLORER:
        state.scrapheap.remove(card)


def row_text(state: State) -> str:
    blanks = [f"{state.blank_slots} not named"] if state.blank_slots else []
    return ", ".join([*(f"{name} ({state.box[name].cost})" for name in state.row), *blanks]) or "empty"
