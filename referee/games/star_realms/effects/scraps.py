"""Scrapping other cards, and what some cards do about being scrapped."""

from referee.games.star_realms import market, scrapping
from referee.games.star_realms.abilities import Source
from referee.games.star_realms.cards import EXPLORER
from referee.games.star_realms.effects.gains import gain_authority
from referee.games.star_realms.grammar import effect
from referee.games.star_realms.hand import draw_cards
from referee.games.star_realms.scrapping import BOTH_ZONES, some
from referee.games.star_realms.state import Realms


@effect(
    "scrap-own [N]",
    lambda n=1: f"you may scrap {some(n)} from your hand or discard pile",
    see="scrapping",
    asks=True,
)
def _scrap_own(play: Realms, source: Source, n: int = 1) -> None:
    if spared := scrapping.scrap_own(play, source, BOTH_ZONES, n):
        gain_authority(play, *spared)


@effect(
    "scrap-and-draw N",
    "scrap up to {cards} from your hand or discard pile, then draw as many",
    see="scrapping",
    asks=True,
)
def _scrap_and_draw(play: Realms, source: Source, n: int) -> None:
    _scrap_own(play, source, n)
    draw_cards(play, source.player, len(source.those))


@effect(
    "scrap-own-of FACTIONS",
    lambda factions: f"you may scrap a {factions.replace('/', ' or ')} card from your hand or discard pile",
    see="scrapping",
    asks=True,
)
def _scrap_own_of(play: Realms, source: Source, factions: str) -> None:
    if spared := scrapping.scrap_own(play, source, BOTH_ZONES, 1, factions.split("/")):
        gain_authority(play, *spared)


@effect("scrap-hand", "scrap a card from your hand", see="may", asks=True)
def _scrap_hand(play: Realms, source: Source) -> None:
    scrapping.scrap_from_hand(play, source)


@effect("may-scrap-hand [N]", lambda n=1: f"you may scrap {some(n)} from your hand", see="scrapping", asks=True)
def _may_scrap_hand(play: Realms, source: Source, n: int = 1) -> None:
    if spared := scrapping.scrap_own(play, source, ("hand",), n):
        gain_authority(play, *spared)


@effect("scrap-discard", "you may scrap a card from your discard pile", see="scrapping", asks=True)
def _scrap_discard(play: Realms, source: Source) -> None:
    if spared := scrapping.scrap_own(play, source, ("discard",), 1):
        gain_authority(play, *spared)


@effect("scrap-row [N]", lambda n=1: f"you may scrap {some(n)} of the trade row", see="scrap-row", asks=True)
def _scrap_row(play: Realms, source: Source, n: int = 1) -> None:
    scrapping.scrap_from_row(play, source, n)


@effect("clear-row", "scrap every card of the trade row", see="scrap-row", asks=True)
def _clear_row(play: Realms, source: Source) -> None:
    scrapping.clear_row(play, source)


@effect("scrap-self", "scrap this card from play", see="scrap-abilities", timed=True)
def _scrap_self(play: Realms, source: Source) -> None:
    if any(card is source.card for card in source.player.in_play):
        scrapping.scrap_from_play(play, source.player, source.card)


@effect("comes-back", "when the turn ends, it goes from the scrap heap to your discard pile", see="scrap-abilities")
def _comes_back(play: Realms, source: Source) -> None:
    play.state.tally.returning.append(source.card.name)


@effect(
    "unscrap N",
    "take back a card that you scrapped from your hand or discard pile this turn, for {n} Authority",
    see="app-rules",
    timed=True,
)
def _unscrap(play: Realms, source: Source, n: int) -> None:
    state, player = play.state, source.player
    name, zone = next(reversed(state.tally.own_scrapped), ("", ""))
    if not (name in state.scrapheap or name == EXPLORER):
        play.report(source.label, "nothing to take back")
        return
    market.take_off_scrap_heap(state, name)
    (player.certain if zone == "hand" else player.discard).append(name)
    play.instruct(f"{player.name}: take {name} back to {scrapping.ZONES[zone]}.")
    gain_authority(play, source, n)
