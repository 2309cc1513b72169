"""Cards for nothing or for less, and where acquired cards go."""

from referee.english import plural
from referee.games.star_realms import acquiring, market, pools
from referee.games.star_realms.abilities import Source
from referee.games.star_realms.acquiring import kind_in_english
from referee.games.star_realms.cards import EXPLORER, FACTIONS
from referee.games.star_realms.choices import choose_one, choose_word, require_card
from referee.games.star_realms.grammar import MOST, PLACES, effect
from referee.games.star_realms.happenings import What, note
from referee.games.star_realms.state import Realms
from referee.games.star_realms.tally import Discount, Offer
from referee.games.star_realms.triggers import put_into_play
from referee.language.slots import Name, Text


def _freeing(kind: str, n: int = 0, place: str = "discard") -> str:
    return f"you may acquire {kind_in_english(kind, n)} for free and put it {PLACES[place]}"


@effect("free KIND [max N] [to PLACE]", _freeing, see="free-cards", asks=True)
def _free(play: Realms, source: Source, kind: str, n: int = 0, place: str = "discard", text: str = "") -> None:
    state, player = play.state, source.player

    def fits(name: str) -> bool:
        cost = acquiring.price(state, player, name) if state.in_app else state.box[name].cost
        return state.box[name].is_a(kind) and cost <= (n or MOST)

    def check(name: str) -> None:
        require_card(play, name, "free-cards")
        card = state.box[name]
        why = f"{name} costs {card.cost}" if card.is_a(kind) else f"{name} is a {'base' if card.is_base else card.kind}"
        play.require(fits(name), "free-cards", f"{source.label} takes {kind_in_english(kind, n)}, and {why}.")
        market.require_for_sale(play, name)

    name = choose_one(
        play,
        player,
        text or f"{source.label}: {_freeing(kind, n, place)}.",
        "free-cards",
        lambda: list(filter(fits, (*market.maybe_in_row(state), EXPLORER))),
        check,
        optional=True,
        form="SHIP" if kind == "ship" else "CARD",
        if_none=f"{source.label}: no {kind} is left to take.",
        topic="acquire",
    )
    if name:
        acquiring.acquire(play, player, name, acquiring.asked_place(play, player, name, place), f"{name} goes")


@effect("free-ship", "put a ship of the row, or an Explorer, on top of your deck for free", see="free-cards", asks=True)
def _free_ship(play: Realms, source: Source) -> None:
    text = f"{source.label} may put a ship of the row, or an Explorer, on the deck for free."
    _free(play, source, "ship", place="top", text=text)


@effect(
    "explorer [N] to PLACE",
    lambda place, n=1: f"put {'an Explorer' if n == 1 else plural(n, 'Explorer')} {PLACES[place]} for free",
    see="free-cards",
)
def _explorer(play: Realms, source: Source, place: str, n: int = 1) -> None:
    for _ in range(n if play.state.in_app else min(n, play.state.explorers)):
        note(play, What.ACQUIRED, source.player, EXPLORER, "free-cards", quiet=True)
        acquiring.receive(play, source.player, EXPLORER, place, "a free Explorer goes")


@effect("top-deck", "one ship that you buy this turn may go on top of your deck", see="top-deck")
def _top_deck(play: Realms, source: Source) -> None:
    play.state.turn.topdecks += 1
    play.report(source.label, "one `buy SHIP on top`")


@effect(
    "next KIND to PLACE",
    lambda kind, place: f"one {kind.replace('/', ' or ')} that you acquire this turn may go {PLACES[place]}",
    see="offers",
)
def _next(play: Realms, source: Source, kind: str, place: str) -> None:
    if (kind, place) == ("ship", "top"):
        _top_deck(play, source)
    elif place != "discard":
        play.state.tally.offers.append(Offer(kind, place))
        play.report(source.label, f"one `{acquiring.offer_line(Offer(kind, place))}`")


@effect("cheaper FACTION", "the next {faction} card that you buy this turn costs 1 less", see="discounts")
def _cheaper(play: Realms, source: Source, faction: str) -> None:
    play.state.tally.discounts.append(Discount(faction, once=True))
    play.report(source.label, f"the next {faction} card costs 1 less")


@effect("cheaper-chosen", "cards of a faction that you choose cost 1 less this turn", see="discounts", asks=True)
def _cheaper_chosen(play: Realms, source: Source) -> None:
    if faction := choose_word(play, source.player, f"{source.label}: which faction?", "discounts", FACTIONS):
        note(play, What.FACTION, source.player, faction, "discounts", quiet=True)
        play.state.tally.discounts.append(Discount(faction, once=False))
        play.report(source.label, f"{faction} cards cost 1 less")


@effect("cheaper-once", "pay 1 less for a card from the extra slot: use this, then buy it", see="discounts", timed=True)
def _cheaper_once(play: Realms, source: Source) -> None:
    play.state.tally.discounts.append(Discount("", once=True))
    play.report(source.label, "the next card costs 1 less, if it is the extra slot's")


@effect(
    "buy-back PILE",
    lambda pile: (
        f"you may pay for a card of {'your discard pile' if pile == 'discard' else 'the scrap heap'} "
        "and put it in your hand (starting ships cost nothing)"
    ),
    see="recalling",
    asks=True,
    pile=Name("pile", ("discard", "scrap-heap")),
)
def _buy_back(play: Realms, source: Source, pile: str) -> None:
    state, player = play.state, source.player

    def cards() -> list[str]:
        lying = player.discard if pile == "discard" else state.scrapheap
        return [name for name in lying if state.box[name].is_held_in_hand and player is state.active]

    def check(name: str) -> None:
        play.insist(name in cards(), "recalling", f"{source.label} finds no ship or base {name} there.")
        cost = state.box[name].cost
        play.require(cost <= state.turn.trade, "acquiring", f"{name} costs {cost} Trade, which is too much.")

    text = f"{source.label}: you may buy a card of the {'discard pile' if pile == 'discard' else 'scrap heap'}."
    if name := choose_one(play, player, text, "recalling", cards, check, optional=True, topic="pick"):
        pools.spend(play, "trade", state.box[name].cost, f"Buying {name}", "acquiring")
        (player.discard if pile == "discard" else state.scrapheap).remove(name)
        for what in (What.PICKED, What.ACQUIRED):
            note(play, what, player, name, "recalling", quiet=True)
        acquiring.receive(play, player, name, "hand", f"{name} goes", quiet=True)


@effect("reserve", "you may set aside a card of the trade row, which only you can buy later", see="events", asks=True)
def _reserve(play: Realms, source: Source) -> None:
    state, player = play.state, source.player

    def check(name: str) -> None:
        require_card(play, name, "events")
        market.require_in_row(play, name)

    text = f"{source.label}: you may set aside a card of the row, to buy it on any turn."
    options = lambda: market.maybe_in_row(state)  # noqa: E731
    if name := choose_one(play, player, text, "events", options, check, optional=True, form="CARD", topic="scrap"):
        refill = market.take(state, name)
        player.reserved.append(name)
        note(play, What.SCRAPPED, player, name, "events")  # as the app words it
        play.instruct(f"{player.name}: set {name} aside.{refill}")


@effect("token CARD", "put {card} into play", see="tokens", card=Text())
def _token(play: Realms, source: Source, card: str) -> None:
    box = play.state.box
    play.insist(card in box and box[card].is_base, "tokens", f"{source.label} needs a base {card}. `define` it first.")
    play.instruct(f"{source.player.name}: put {card} into play.")
    put_into_play(play, source.player, card)


@effect("swap-gambit", "take an undealt gambit in its place (we lack the card's details)", see="gambits")
def _swap_gambit(play: Realms, source: Source) -> None:
    source.player.face_down += 1
    play.instruct(f"{source.player.name}: take another gambit face down, as the card says.")
