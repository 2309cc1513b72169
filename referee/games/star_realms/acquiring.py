"""What a card costs now, and where an acquired card goes."""

from referee.games.star_realms import market
from referee.games.star_realms.choices import choose_word
from referee.games.star_realms.grammar import PLACES
from referee.games.star_realms.hand import shuffle_in
from referee.games.star_realms.happenings import What, note
from referee.games.star_realms.powers import powers
from referee.games.star_realms.state import Player, Realms, State
from referee.games.star_realms.tally import Discount, Offer
from referee.games.star_realms.triggers import put_into_play

AS_TYPED = {"top": "on top", "hand": "to hand", "play": "into play", "deck": "into deck"}
KINDS_NAMED = ("ship", "base", "ship/base", "card")  # the narrowest first


def kind_in_english(kind: str, most: int = 0) -> str:
    return f"a {kind.replace('/', ' or ')}" + (f" of cost {most} or less" if most else "")


def offer_line(offer: Offer) -> str:
    return f"buy {offer.kind.upper()} {AS_TYPED[offer.place]}"


def discounts_for(state: State, name: str) -> list[Discount]:
    return [it for it in state.turn.tally.discounts if it.faction in ("", *state.box[name].factions)]


def price(state: State, player: Player, name: str) -> int:
    card = state.box[name]
    less = len(discounts_for(state, name)) if state.turn.tally.discounts else 0
    if card.other and "discount" in powers(card).traits:
        less += sum(not state.factions(it).isdisjoint(card.factions) for it in player.in_play)
        less += sum(it in card.factions for it in state.turn.tally.stand_ins)
    return max(0, card.cost - less)


def offers(state: State) -> list[Offer]:
    return [Offer("ship", "top")] * state.turn.topdecks + state.turn.tally.offers


def _goes_to_hand_by_itself(state: State, name: str) -> bool:
    card, turn = state.box[name], state.turn
    if not (card.other and "to-hand" in powers(card).traits):
        return False
    played = {*turn.tally.chosen, *(faction for it in turn.played for faction in state.box[it].factions)}
    return not played.isdisjoint(card.factions)


def places_open(state: State, name: str) -> list[str]:
    """Where the card may go instead of the discard pile. Heroes and tech go nowhere but into play."""
    card = state.box[name]
    fitting = (it for it in offers(state) if card.is_a(it.kind) and (card.is_base or it.place != "play"))
    own = ["hand"] if _goes_to_hand_by_itself(state, name) else []
    return list(dict.fromkeys([*own, *(it.place for it in fitting)])) if card.is_held_in_hand else []


def use_offer(play: Realms, name: str, place: str) -> None:
    """Spends the narrowest offer that serves."""
    state, card = play.state, play.state.box[name]
    if place == "hand" and _goes_to_hand_by_itself(state, name):
        return
    rule, there = ("top-deck" if place == "top" else "offers"), [it for it in offers(state) if it.place == place]
    play.require(there, rule, f"No ability lets {state.active.name} put a purchase {AS_TYPED[place]} now.")
    kind = there[0].kind.replace("/", " or ") if there else "ship"
    text = f"Only a {kind} can go {AS_TYPED[place]}, and {name} is a {'base' if card.is_base else card.kind}."
    play.require(place in places_open(state, name) or not there, rule, text)
    offer = min(there, key=lambda it: (not card.is_a(it.kind), KINDS_NAMED.index(it.kind)), default=None)
    if offer == Offer("ship", "top"):
        state.turn.topdecks -= 1
    elif offer:
        state.turn.tally.offers.remove(offer)


def asked_place(play: Realms, player: Player, name: str, place: str) -> str:
    """For a free card: one that would go to the discard pile may take an offer instead."""
    if place != "discard" or player is not play.state.active:
        return place
    places = {AS_TYPED[it]: it for it in places_open(play.state, name)}
    text = f"{name} may go elsewhere than the discard pile."
    if typed := choose_word(play, player, text, "offers", list(places), optional=True):
        use_offer(play, name, places[typed])
    return places[typed] if typed else place


def acquire(play: Realms, player: Player, name: str, place: str, subject: str) -> None:
    """Takes the card from wherever it is for sale."""
    refill = ""
    if name in player.reserved:
        player.reserved.remove(name)
    else:
        refill = market.take(play.state, name)
    note(play, What.ACQUIRED, player, name, "acquiring", quiet=not refill and play.state.box[name].is_in_trade_deck)
    receive(play, player, name, place, subject, refill)


def receive(
    play: Realms, player: Player, name: str, place: str, subject: str, then: str = "", *, quiet: bool = False
) -> None:
    card = play.state.box[name]
    if not card.is_held_in_hand:
        place = "play"
    elif place == "play" and card.is_ship:
        place = "hand"
    play.instruct(f"{player.name}: {subject} {PLACES[place]}.{then}")
    if place == "play":
        put_into_play(play, player, name)
    elif place == "deck":
        shuffle_in(player, [name])
    else:
        {"discard": player.discard, "top": player.top, "hand": player.certain}[place].append(name)
    if place in ("top", "deck", "hand"):
        note(play, What.TO_HAND if place == "hand" else What.TO_DECK, player, name, "offers", quiet=quiet)
