"""The values that `get`, `set` and `why` know."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from referee.engine.paths import Paths, insist_possible
from referee.engine.skipping import pass_over
from referee.engine.state import PLAYER_NAME
from referee.english import plural
from referee.games.star_realms.cards import EXPLORER
from referee.games.star_realms.market import whereabouts
from referee.games.star_realms.naming import PILE
from referee.games.star_realms.pools import pool_sum
from referee.games.star_realms.powers import powers
from referee.games.star_realms.state import InPlay, Player, Realms, State
from referee.games.star_realms.turn import clear_ships, give_turn
from referee.language.slots import LARGEST_NUMBER, Number

paths = Paths()

paths.value("trade", "the Trade pool", "acquiring", lambda state: pool_sum(state, "trade"), of_turn=True)
paths.value("combat", "the Combat pool", "attacking", lambda state: pool_sum(state, "combat"), of_turn=True)
paths.value("unused", "cards with an ability waiting for `use`", "using-abilities", lambda state: state.unused)
paths.value("topdecks", "`on top` purchases left", "top-deck", lambda state: state.turn.topdecks, of_turn=True)
paths.value("row", "the named cards of the trade row", "trade-row", lambda state: state.row)
paths.value("scrapheap", "the cards out of the game", "scrapping", lambda state: state.scrapheap)
paths.value("explorers", "cards in the Explorer pile", "explorer-pile", lambda state: state.explorers)
paths.value("tradedeck", "cards in the trade deck", "trade-row", lambda state: state.trade_deck)
paths.value("PLAYER.authority", "the score", "authority", lambda _, player: player.authority)
paths.value("PLAYER.hand", "cards in hand", "hidden-cards", lambda _, player: player.hand)
paths.value("PLAYER.deck", "cards in the deck", "hidden-cards", lambda _, player: player.deck)
paths.value("PLAYER.owes", "discards owed", "forced-discards", lambda _, player: player.owes)
paths.value("PLAYER.unseen", "hand and deck together", "hidden-cards", lambda _, player: player.unseen)
paths.value("PLAYER.discard", "the discard pile", "discard-pile", lambda _, player: player.discard)
paths.value("PLAYER.bases", "bases in play", "bases", State.bases)
paths.value("PLAYER.ships", "ships in play", "ships", State.ships)
paths.value("PLAYER.top", "known cards on the deck, the uppermost last", "top-deck", lambda _, player: player.top)
paths.value("PLAYER.cards", "every card owned", "components", lambda _, player: player.cards)

for _name in ("trade", "combat", "topdecks"):
    paths.setter(_name, Number())(lambda play, value, name=_name: setattr(play.state.turn, name, value))


@contextmanager
def _within_the_box(play: Realms, cards: list[str]) -> Iterator[None]:
    """Refuses more copies than the box has. Starting ships only warn: a deck is corrected one place at a time."""
    before = play.state.located
    yield
    for name, count in (play.state.located - before).items():
        copies = play.state.box[name].copies
        text = f"The box has {copies} {name}, and that makes {before[name] + count}: {whereabouts(play.state, name)}."
        if before[name] + count <= copies:
            continue
        printed = play.state.box[name]
        if (printed.pile == "starter" and cards.count(name) <= copies) or not printed.copies_confirmed:
            play.warn(text)
        else:
            play.require(False, "components", text)


@paths.setter("active", PLAYER_NAME)
def set_active(play: Realms, name: str) -> None:
    """Starts that player's turn afresh. Ships in play are discarded, and nobody draws."""
    pass_over(play, play.state.turn.player, name, "cards")
    clear_ships(play.state, play.state.active)
    give_turn(play.state, play.state.player(name))
    play.drop_question()


@paths.setter("PLAYER.authority", Number(-LARGEST_NUMBER))
def set_authority(play: Realms, authority: int, player: Player) -> None:
    for member in play.state.side(player):
        member.authority = authority


@paths.setter("row", PILE)
def set_row(play: Realms, cards: list[str]) -> None:
    insist_possible(play, len(cards) <= play.state.row_size, f"The trade row has {play.state.row_size} slots.")
    for name in cards:
        insist_possible(play, play.state.box[name].kind != "event", f"An event never stays in the row: `row {name}`.")
    insist_possible(
        play, set(cards) <= play.state.trade_cards.keys(), "Only cards of the trade deck can be in the row."
    )
    with _within_the_box(play, cards):
        play.state.row = cards


@paths.setter("scrapheap", PILE)
def set_scrap_heap(play: Realms, cards: list[str]) -> None:
    play.insist(EXPLORER not in cards, "scrapped-explorers", "A scrapped Explorer returns to its pile.")
    with _within_the_box(play, cards):
        play.state.scrapheap = cards


@paths.setter("PLAYER.hand", Number())
def set_hand(play: Realms, size: int, player: Player) -> None:
    text = f"{player.name}'s hand and deck hold {plural(len(player.unseen), 'card')}. Set `unseen` first."
    insist_possible(play, size <= len(player.unseen), text)
    _deal_anew(player, player.unseen, size)


@paths.setter("PLAYER.unseen", PILE)
def set_unseen(play: Realms, cards: list[str], player: Player) -> None:
    _insist_held_in_hand(play, cards)
    with _within_the_box(play, cards):
        _deal_anew(player, sorted(cards), min(player.hand, len(cards)))
    play.state.untracked = [name for name in play.state.untracked if name != player.name]


def _insist_held_in_hand(play: Realms, cards: list[str]) -> None:
    for card in (play.state.box[name] for name in cards):
        insist_possible(play, card.is_held_in_hand, f"A {card.kind} such as {card.name} is never in a player's deck.")


def _deal_anew(player: Player, cards: list[str], hand: int) -> None:
    player.certain, player.top, player.shuffled, player.drawn = [], [], cards, hand
    player.owes = min(player.owes, hand)


@paths.setter("PLAYER.owes", Number())
def set_owes(play: Realms, count: int, player: Player) -> None:
    play.insist(count <= player.hand, "discard-timing", f"{player.name} holds only {plural(player.hand, 'card')}.")
    player.owes = count


@paths.setter("PLAYER.discard", PILE)
def set_discard_pile(play: Realms, cards: list[str], player: Player) -> None:
    _insist_held_in_hand(play, cards)
    with _within_the_box(play, cards):
        player.discard = cards


@paths.setter("PLAYER.bases", PILE)
def set_bases(play: Realms, cards: list[str], player: Player) -> None:
    for name in cards:
        insist_possible(play, play.state.box[name].is_base, f"{name} is a {play.state.box[name].kind}, not a base.")
    put_in_play(play, player, play.state.bases(player), cards)


@paths.setter("PLAYER.ships", PILE)
def set_ships(play: Realms, cards: list[str], player: Player) -> None:
    insist_possible(
        play, player.name in play.state.on_turn or not cards, "Ships are in play only on their owner's turn."
    )
    for name in cards:
        insist_possible(play, play.state.box[name].is_ship, f"{name} is {_kind(play, name)}, not a ship.")
    put_in_play(play, player, play.state.ships(player), cards)


def _kind(play: Realms, name: str) -> str:
    return "a base" if play.state.box[name].is_base else f"a {play.state.box[name].kind}"


def put_in_play(play: Realms, player: Player, old: list[str], cards: list[str]) -> None:
    """Cards that stay keep their abilities. New ones have none until their owner's next turn starts."""
    wanted, kept = Counter(it.name for it in player.in_play) - Counter(old) + Counter(cards), []
    for card in player.in_play:
        if wanted[card.name]:
            wanted[card.name] -= 1
            kept.append(card)
    spent = player is play.state.active and play.state.turn.bases_started
    new = [InPlay(name, ally_triggered=spent) for name in wanted.elements()]
    for card in new if spent else ():
        for power in powers(play.state.box[card.name]).allies:
            card.mark_triggered(power.key)
    with _within_the_box(play, cards):
        player.in_play = kept + new
