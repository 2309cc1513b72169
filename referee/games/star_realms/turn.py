"""Whose turn it is, and the Discard and Draw Phases."""

from itertools import islice

from referee.engine.state import clone
from referee.engine.verbs import Verbs
from referee.english import joined, plural
from referee.games.star_realms.choices import Pick, cards_from_hand, choose, names_of
from referee.games.star_realms.hand import discard_from_hand, draw, possible_hands, still_in_hand
from referee.games.star_realms.naming import CARD
from referee.games.star_realms.state import HAND_SIZE, InPlay, Player, Realms, State, Turn
from referee.language.slots import ListOf

verbs = Verbs()
HAND_CARD = CARD.preferring(lambda state: state.active.maybe_in_hand)
MOST_HANDS_OFFERED = 12


def require_main_phase(play: Realms) -> None:
    player = play.state.active
    play.require_turn(player.name)
    play.require(
        not player.owes, "discard-timing", f"{player.name} must first `discard` {plural(player.owes, 'card')}."
    )


@verbs.add(
    "end [CARDS]",
    "ends the turn; CARDS are those left in hand",
    example="end 2 scout",
    candidates=lambda _: ["end"],
    cards=ListOf(
        HAND_CARD.offering(lambda at: still_in_hand(at.state.active, at.items)),
        enough=lambda at: len(at.items) >= at.state.active.hand,
    ),
)
def end(play: Realms, cards: list[str] | None = None) -> None:
    require_main_phase(play)
    state, player = play.state, play.state.active
    left = _ask_for_hand(play) if cards is None else cards
    _discard_whole_hand(play, player, left)
    _announce_losses(play)
    cleared = [what for what, cards in (("your ships", state.ships(player)), ("your hand", left)) if cards]
    clear_ships(state, player)
    steps = [f"discard {joined(cleared)}"] if cleared else []
    steps.append(draw(player, HAND_SIZE))
    play.instruct(f"{player.name}: {', '.join(steps)}.")
    state.turn = Turn(state.opponent.name)
    if state.active is state.players[0]:
        state.round += 1


def _announce_losses(play: Realms) -> None:
    state, turn = play.state, play.state.turn
    lost = [f"{amount} {pool}" for pool, amount in (("Trade", turn.trade), ("Combat", turn.combat)) if amount]
    lost += [f"the ability of {name}" for name in state.unused]
    losing = f", losing {joined(lost)}" if lost else ""
    play.say(f"{turn.player}'s turn ends{losing}.")
    if turn.combat and not state.outposts(state.opponent):
        play.warn("That Combat could have attacked. `undo` takes the line back.")


def _ask_for_hand(play: Realms) -> list[str]:
    player = play.state.active
    picks = choose(
        play,
        lambda: f"Name the {plural(player.hand, 'card')} left in hand, to be discarded face up.",
        "discard-phase",
        lambda: islice(possible_hands(player), MOST_HANDS_OFFERED if player.hand else 0),
        lambda picks: _check_whole_hand(play, picks),
        likely=lambda: player.maybe_in_hand,
        following=lambda picks: still_in_hand(player, names_of(picks)),
        least=player.hand,
        most=player.hand,
        form="CARDS",
    )
    return names_of(picks)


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
