"""Scrapping cards: from play, the hand, the discard pile or the trade row."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from referee.engine.state import clone
from referee.english import counted, joined, plural
from referee.games.star_realms import market
from referee.games.star_realms.abilities import Source
from referee.games.star_realms.choices import ZONE, Pick, cards_from_hand, choose, names_of, require_card
from referee.games.star_realms.hand import likely_first, still_in_hand, take_from_hand
from referee.games.star_realms.happenings import What, note
from referee.games.star_realms.naming import CARD, besides
from referee.games.star_realms.powers import powers
from referee.games.star_realms.state import InPlay, Player, Realms, State
from referee.games.star_realms.triggers import announce
from referee.language.cursor import Cursor
from referee.language.signature import Parts
from referee.language.slots import Offer

Zone = Literal["hand", "discard"]
BOTH_ZONES: tuple[Zone, ...] = ("hand", "discard")
ZONES = {"hand": "your hand", "discard": "your discard pile"}
SPARE = "authority"


def some(most: int) -> str:
    return "a card" if most == 1 else f"up to {most} cards"


def scrap_from_play(play: Realms, player: Player, card: InPlay) -> None:
    player.in_play = [it for it in player.in_play if it is not card]
    play.state.tally.scrapped += 1
    note(play, What.SCRAPPED, player, card.name, "scrap-abilities")
    play.instruct(f"{player.name}: put {card.name} {market.put_on_scrap_heap(play.state, card.name)}.")


def scrap_own(
    play: Realms, source: Source, zones: Sequence[Zone], most: int, factions: Sequence[str] = ()
) -> tuple[Source, int] | None:
    """Offers to scrap from those zones. Returns a card's Authority if that was taken instead."""
    state, player = play.state, source.player
    where = joined((ZONES[zone].removeprefix("your ") for zone in zones), "or")
    sparing = _sparing(state, player)
    words = [SPARE] if sparing else []

    def check(picks: list[Pick]) -> None:
        if names_of(picks) == words and words:
            return
        play.require(len(picks) <= most, "scrapping", f"{source.label} scraps at most {plural(most, 'card')}.")
        for name, zone in _remove(play, clone(player), picks, zones):
            play.require(zone in zones, "scrap-zone", f"{source.label} scraps only from the {where}.")
            is_kin = not factions or not set(factions).isdisjoint(state.box[name].factions)
            play.require(is_kin, "scrapping", f"{source.label} scraps only a card of {joined(factions, 'or')}.")

    instead = f" Or {sparing[0].label} gives {sparing[1]} Authority instead." if sparing else ""
    picks = choose(
        play,
        player,
        f"{source.label} may scrap {some(most)} from {where}.{instead}",
        "scrapping",
        lambda: [*_scrappable(player, zones), *words],
        check,
        likely=lambda: (player.discard if "discard" in zones else []) + player.maybe_in_hand,
        following=lambda picks: _further_scraps(player, picks, zones) + ([] if picks else [*words]),
        most=most,
        if_none=f"{source.label}: no card in {where} to scrap.",
        optional=True,
        form=f"CARD{' [from hand]' if len(zones) > 1 else ''}{', ...' if most > 1 else ''}",
        topic="scrap-own" if len(zones) > 1 else "scrap",
    )
    if sparing and names_of(picks) == words:
        sparing[0].card.mark_triggered("spare")
        source.took([], most)
        return sparing
    _put_away(play, source, _remove(play, player, picks, zones), most)
    return None


def _sparing(state: State, player: Player) -> tuple[Source, int] | None:
    for card in player.in_play if player is state.active else ():
        if (amount := powers(state.acts_as(card)).traits.get("spare")) and not card.has_triggered("spare"):
            return Source(card, player, card.label, state.box[card.name].rule), amount
    return None


def scrap_from_hand(play: Realms, source: Source) -> None:
    player = source.player

    def check(picks: list[Pick]) -> None:
        play.insist(len(picks) == 1, "may", f"{source.label} scraps exactly one card.")
        take_from_hand(play, clone(player), *cards_from_hand(play, picks, "scrapping"))

    picks = choose(
        play,
        player,
        f"{source.label} must scrap a card from the hand.",
        "may",
        lambda: likely_first(player),
        check,
        likely=lambda: player.maybe_in_hand,
        if_none=f"{source.label}: no card in hand to scrap.",
        topic="scrap",
    )
    _put_away(play, source, _remove(play, player, picks, ("hand",)), 1)


def _scrappable(player: Player, zones: Sequence[Zone]) -> Iterator[str]:
    if "discard" in zones:
        yield from sorted(player.discard, key=player.discard.count, reverse=True)
    if "hand" in zones:
        yield from (f"{card} from hand" if len(zones) > 1 else card for card in likely_first(player))


def _further_scraps(player: Player, picks: Sequence[Pick], zones: Sequence[Zone]) -> list[Offer]:
    """A card's name alone means the discard pile for as long as that has a copy."""
    if len(zones) == 1:
        named = names_of(picks)
        return [*(still_in_hand(player, named) if zones[0] == "hand" else besides(player.discard, named))]
    unplaced = Counter(pick.name for pick in picks if pick.zone != "hand")
    from_hand = [
        *(pick.name for pick in picks if pick.zone == "hand"),
        *(unplaced - Counter(player.discard)).elements(),
    ]
    discards = [card for card, _ in (Counter(player.discard) - unplaced).most_common()]
    in_hand = still_in_hand(player, from_hand)
    either = CARD.offering(lambda _: [*discards, *in_hand])

    def zones_with_it(at: Cursor[State]) -> list[str]:
        return [zone for zone, cards in (("hand", in_hand), ("discard", discards)) if at.given["card"] in cards]

    return [Parts("CARD [from ZONE]", card=either, zone=ZONE.offering(zones_with_it))]


def _remove(play: Realms, player: Player, picks: list[Pick], zones: Sequence[Zone]) -> list[tuple[str, Zone]]:
    """Takes the cards from the player, and returns each with its zone. Those whose zone was told go first."""
    removed: list[tuple[str, Zone]] = []
    for pick in sorted(picks, key=lambda pick: pick.zone is None):
        require_card(play, pick.name, "scrapping")
        usual = "discard" if "hand" not in zones or ("discard" in zones and pick.name in player.discard) else "hand"
        if (pick.zone or usual) == "hand":
            if pick.name not in player.maybe_in_hand and any(it.name == pick.name for it in player.in_play):
                play.require(False, "scrap-zone", f"{pick.name} is in play, where no other card can scrap it.")
            take_from_hand(play, player, pick.name)
            removed.append((pick.name, "hand"))
        else:
            play.insist(pick.name in player.discard, "scrap-zone", f"{player.name}'s discard pile has no {pick.name}.")
            player.discard.remove(pick.name)
            removed.append((pick.name, "discard"))
    return removed


def _put_away(play: Realms, source: Source, removed: list[tuple[str, Zone]], most: int) -> None:
    state, player = play.state, source.player
    for card, zone in removed:
        note(play, What.SCRAPPED, player, card, "scrapping")
        play.instruct(f"{player.name}: put {card} from {ZONES[zone]} {market.put_on_scrap_heap(state, card)}.")
        if player is state.active:
            state.tally.own_scrapped.append((card, zone))
            state.tally.scrapped += 1
            announce(play, player, "own-scrapped")
    source.took([card for card, _ in removed], most)


def scrap_from_row(play: Realms, source: Source, most: int) -> None:
    text = f"{source.label} may scrap {some(most)} of the trade row."
    none = f"{source.label}: no card in the trade row to scrap."
    cards = _ask_for_row_cards(play, source, text, most, if_none=none)
    _scrap_row_cards(play, source, cards)
    source.took(cards, most)


def clear_row(play: Realms, source: Source) -> None:
    """The event lies in one of the slots. Cards that nobody names are only counted."""
    state = play.state
    named, blank = list(state.row), min(state.blank_slots, state.row_size - len(state.row) - 1)
    _scrap_row_cards(play, source, named)
    text = f"{source.label} scraps the whole row. Name the other {plural(blank, 'card')}, if you care to."
    others = _ask_for_row_cards(play, source, text, blank + 1, on_no="They go unnamed.") if blank > 0 else []
    _scrap_row_cards(play, source, others)
    state.unnamed_scrapped += max(0, blank - len(others))
    play.instruct("Scrap every card of the trade row, and lay out a new one.")


def _ask_for_row_cards(play: Realms, source: Source, text: str, most: int, **settings: str) -> list[str]:
    state = play.state

    def check(picks: list[Pick]) -> None:
        play.insist(len(picks) <= most, "scrap-row", "Choose exactly one." if most == 1 else f"The most is {most}.")
        for pick in picks:
            play.insist(not pick.zone, "scrap-row", "This is no card from the hand or the discard pile.")
            require_card(play, pick.name, "scrap-row")
        for name, count in Counter(names_of(picks)).items():
            market.require_in_row(play, name, count)
        unnamed = Counter(names_of(picks)) - Counter(state.row)
        is_room = len(picks) == 1 or unnamed.total() <= state.blank_slots
        play.require(is_room, "trade-row", f"The row can't hold all of {counted(names_of(picks))}.")

    def options() -> list[str]:
        return market.maybe_in_row(state)

    picks = choose(
        play,
        source.player,
        text,
        "scrap-row",
        options,
        check,
        likely=options,
        following=lambda picks: besides(state.row + market.maybe_in_blanks(state), names_of(picks)),
        most=most,
        optional=True,
        form="CARD" if most == 1 else "CARD, ...",
        topic="scrap",
        **settings,  # type: ignore[arg-type]
    )
    return names_of(picks)


def _scrap_row_cards(play: Realms, source: Source, cards: list[str]) -> None:
    for card in cards:
        refill = market.take(play.state, card)
        note(play, What.SCRAPPED, source.player, card, "scrap-row")
        play.instruct(f"Put {card} {market.put_on_scrap_heap(play.state, card)}.{refill}")
