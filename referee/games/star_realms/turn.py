"""Whose turn it is, owed discards, and the Discard and Draw Phases."""

from collections.abc import Iterator
from itertools import islice

from referee.engine.state import clone
from referee.engine.verbs import Verbs
from referee.games.star_realms.cards import CARD
from referee.games.star_realms.choices import Pick, cards_from_hand, choose
from referee.games.star_realms.hand import draw, likely_first, possible_hands, take_from_hand
from referee.games.star_realms.state import HAND_SIZE, InPlay, Player, Realms, State, Turn
from referee.language.slots import ListOf
from referee.views import counted, joined, plural

verbs = Verbs()
HAND_CARDS = ListOf(CARD.preferring(lambda state: state.active.maybe_in_hand))
MOST_HANDS_OFFERED = 12


def require_main_phase(play: Realms) -> None:
    player = play.state.active
    play.require_turn(player.name)
    play.require(
        not player.owes, "discard-timing", f"{player.name} must first `discard` {plural(player.owes, 'card')}."
    )


def _debtor(state: State) -> Player:
    return state.opponent if state.opponent.owes and not state.active.owes else state.active


def _discards(state: State) -> Iterator[str]:
    return (f"{it.name}: discard {card}" for it in state.players if it.owes for card in likely_first(it))


@verbs.add(
    "discard CARDS",
    "pays owed discards, in or out of turn",
    "aside",
    example="bob: discard scout",
    candidates=_discards,
    cards=ListOf(CARD.preferring(lambda state: _debtor(state).maybe_in_hand)),
)
def discard(play: Realms, cards: list[str]) -> None:
    player = play.state.player(play.speaker) if play.speaker else _debtor(play.state)
    owed = plural(player.owes, "discard") if player.owes else "no discard"
    play.require(len(cards) <= player.owes, "forced-discards", f"{player.name} owes {owed}.")
    player.owes = max(0, player.owes - len(cards))
    discard_from_hand(play, player, cards)
    play.say(f"{player.name} discards {counted(cards)}.")


def discard_from_hand(play: Realms, player: Player, cards: list[str]) -> None:
    for card in cards:
        take_from_hand(play, player, card)
    player.discard += cards


@verbs.add(
    "end [CARDS]",
    "ends the turn; CARDS are those left in hand",
    example="end 2 scout",
    candidates=lambda _: ["end"],
    cards=HAND_CARDS,
)
def end(play: Realms, cards: list[str] | None = None) -> None:
    require_main_phase(play)
    state, player = play.state, play.state.active
    left = _ask_for_hand(play) if cards is None else cards
    _discard_whole_hand(play, player, left)
    turn, unused = state.turn, state.unused
    lost = [f"{amount} {pool}" for pool, amount in (("Trade", turn.trade), ("Combat", turn.combat)) if amount]
    lost += [f"the ability of {name}" for name in unused]
    play.say(f"{player.name}'s turn ends{f', losing {joined(lost)}' if lost else ''}.")
    if turn.combat and not state.outposts(state.opponent):
        play.warn("That Combat could have attacked. `undo` takes the line back.")
    cleared = joined([*(["your ships"] if state.ships(player) else []), *(["your hand"] if left else [])])
    clear_ships(state, player)
    play.instruct(f"{player.name}: {f'discard {cleared}, ' if cleared else ''}{draw(player, HAND_SIZE)}.")
    state.turn = Turn(state.opponent.name)
    state.round += state.active is state.players[0]


def _ask_for_hand(play: Realms) -> list[str]:
    player = play.state.active
    picks = choose(
        play,
        lambda: f"Name the {plural(player.hand, 'card')} left in hand, to be discarded face up.",
        "discard-phase",
        lambda: islice(possible_hands(player), MOST_HANDS_OFFERED if player.hand else 0),
        lambda picks: _check_whole_hand(play, picks),
        likely=lambda: player.maybe_in_hand,
        form="CARDS",
    )
    return [pick.name for pick in picks]


def _check_whole_hand(play: Realms, picks: list[Pick]) -> None:
    _discard_whole_hand(play, clone(play.state.active), cards_from_hand(play, picks, "discard-phase"))


def _discard_whole_hand(play: Realms, player: Player, cards: list[str]) -> None:
    text = f"{player.name} holds {plural(player.hand, 'card')}, not {len(cards)}. Name exactly those left in hand."
    play.require(len(cards) == player.hand, "discard-phase", text)
    discard_from_hand(play, player, cards)
    # Overruled: what the table did not name was never drawn.
    player.shuffled += player.certain
    player.certain, player.drawn, player.owes = [], 0, 0


def clear_ships(state: State, player: Player) -> None:
    """Ships go to the discard pile, and bases forget the turn."""
    player.discard += state.ships(player)
    player.in_play = [InPlay(name) for name in state.bases(player)]
