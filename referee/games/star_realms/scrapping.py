"""Effects that scrap other cards: from the hand, the discard pile or the trade row."""

from collections import Counter
from collections.abc import Iterator, Sequence

from referee.engine.state import clone
from referee.english import plural
from referee.games.star_realms import market
from referee.games.star_realms.choices import ZONE, Pick, cards_from_hand, choose, choose_one, require_card
from referee.games.star_realms.hand import likely_first, still_in_hand, take_from_hand
from referee.games.star_realms.naming import CARD
from referee.games.star_realms.state import Player, Realms, State
from referee.language.cursor import Cursor
from referee.language.signature import Parts
from referee.language.slots import Offer

ZONES = {"hand": "your hand", "discard": "your discard pile"}


def scrap_own(play: Realms, source: str, most: int = 1) -> int:
    """Offers to scrap from the hand or the discard pile. Returns how many cards went."""
    player = play.state.active

    def check(picks: list[Pick]) -> None:
        play.require(len(picks) <= most, "scrapping", f"{source} scraps at most {plural(most, 'card')}.")
        _remove(play, clone(player), picks)

    picks = choose(
        play,
        f"{source} may scrap {'a card' if most == 1 else f'up to {most} cards'} from hand or discard pile.",
        "scrapping",
        lambda: _scrappable(player),
        check,
        likely=lambda: player.discard + player.maybe_in_hand,
        following=lambda picks: _further_scraps(player, picks),
        most=most,
        if_none=f"{source}: no card in hand or discard pile to scrap.",
        optional=True,
        form="CARD [from hand]" if most == 1 else "CARD [from hand], ...",
    )
    _put_away(play, _remove(play, player, picks))
    return len(picks)


def scrap_from_hand(play: Realms, source: str) -> None:
    player = play.state.active

    def check(picks: list[Pick]) -> None:
        play.insist(len(picks) == 1, "may", f"{source} scraps exactly one card.")
        take_from_hand(play, clone(player), *cards_from_hand(play, picks, "scrapping"))

    text = f"{source} must scrap a card from the hand."
    picks = choose(
        play,
        text,
        "may",
        lambda: likely_first(player),
        check,
        likely=lambda: player.maybe_in_hand,
        if_none=f"{source}: no card in hand to scrap.",
    )
    _put_away(play, _remove(play, player, [Pick(pick.name, "hand") for pick in picks]))


def _scrappable(player: Player) -> Iterator[str]:
    yield from sorted(player.discard, key=player.discard.count, reverse=True)
    yield from (f"{card} from hand" for card in likely_first(player))


def _further_scraps(player: Player, picks: Sequence[Pick]) -> list[Offer]:
    """A card's name alone means the discard pile for as long as that has a copy."""
    unplaced = Counter(pick.name for pick in picks if pick.zone != "hand")
    from_hand = [
        *(pick.name for pick in picks if pick.zone == "hand"),
        *(unplaced - Counter(player.discard)).elements(),
    ]
    discards = [card for card, _ in (Counter(player.discard) - unplaced).most_common()]
    in_hand = still_in_hand(player, from_hand)
    either = CARD.offering(lambda _: [*discards, *in_hand])

    def zones(at: Cursor[State]) -> list[str]:
        return [zone for zone, cards in (("hand", in_hand), ("discard", discards)) if at.given["card"] in cards]

    return [Parts("CARD [from ZONE]", card=either, zone=ZONE.offering(zones))]


def _remove(play: Realms, player: Player, picks: list[Pick]) -> list[tuple[str, str]]:
    """Takes the cards from the player, and returns each with its zone. Those whose zone was told go first."""
    removed = []
    for pick in sorted(picks, key=lambda pick: pick.zone is None):
        require_card(play, pick.name, "scrapping")
        zone = pick.zone or ("discard" if pick.name in player.discard else "hand")
        if zone == "hand":
            if pick.name not in player.maybe_in_hand and any(it.name == pick.name for it in player.in_play):
                play.require(False, "scrap-zone", f"{pick.name} is in play, where no other card can scrap it.")
            take_from_hand(play, player, pick.name)
        else:
            play.insist(pick.name in player.discard, "scrap-zone", f"{player.name}'s discard pile has no {pick.name}.")
            player.discard.remove(pick.name)
        removed.append((pick.name, zone))
    return removed


def _put_away(play: Realms, removed: list[tuple[str, str]]) -> None:
    for card, zone in removed:
        place = market.put_on_scrap_heap(play.state, card)
        play.instruct(f"{play.state.active.name}: put {card} from {ZONES[zone]} {place}.")


def scrap_from_row(play: Realms, source: str) -> None:
    state = play.state

    def check(card: str) -> None:
        require_card(play, card, "scrap-row")
        market.require_in_row(play, card)

    card = choose_one(
        play,
        f"{source} may scrap a card of the trade row.",
        "scrap-row",
        lambda: market.maybe_in_row(state),
        check,
        optional=True,
        form="CARD",
        if_none=f"{source}: no card in the trade row to scrap.",
    )
    if card:
        refill = market.take(state, card)
        play.instruct(f"Put {card} {market.put_on_scrap_heap(state, card)}.{refill}")
