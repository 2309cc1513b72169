"""Changes of plan: a player leaves, a turn goes untyped, or the game ends early. And `adjust` on a tableau."""

from collections import Counter

from referee.engine.paths import Setter, insist_possible
from referee.engine.skipping import insist_on_turn, lose_track
from referee.games.galactic_tableau.naming import CARD_LIST, require_copies
from referee.games.galactic_tableau.scoring import build_vps
from referee.games.galactic_tableau.state import Built, Galaxy, Player, State
from referee.games.galactic_tableau.triggers import offers
from referee.games.galactic_tableau.turn import end_the_game

RULES_OF_COUNTING = ("hand", "slipping", "costs")


def leave(play: Galaxy, player: Player) -> None:
    state = play.state
    play.instruct(f"{player.name}: discard your hand.")
    play.say("By our ruling the tableau and VP pile stay, but do nothing and can't win (rule leaving).")
    state.discard, player.hand = state.discard + player.hand, 0
    for built in player.tableau:
        built.offered = False
    if player is state.active:
        _close_the_turn(play)


def skip(play: Galaxy, name: str) -> None:
    insist_on_turn(play, name, play.state.turn.player)
    play.say(f"{name}'s turn is passed over. Enter what was built with `adjust PLAYER.tableau +CARD`.")
    lose_track(play, name, "hand and slipped cards")
    _close_the_turn(play)


def finish(play: Galaxy) -> None:
    _withdraw_offers(play.state)
    end_the_game(play)


def _close_the_turn(play: Galaxy) -> None:
    """With nothing triggered. What is due then passes the turn on."""
    _withdraw_offers(play.state)
    play.state.turn.phase = "end"
    play.drop_question()


def _withdraw_offers(state: State) -> None:
    for use in offers(state):
        use.built.offered = False


def counters(state: State, player: Player) -> dict[str, int]:
    return {"vp": player.vp + player.tally, "build": build_vps(state.box, player.cards).total}


def _adjust_tableau(play: Galaxy, cards: list[str], player: Player) -> None:
    """The cards that stay keep what lies on them, and stay slipped."""
    wanted, kept = Counter(cards), []
    for built in player.tableau:
        if wanted[built.name]:
            wanted[built.name] -= 1
            kept.append(built)
    player.tableau = kept
    require_copies(play, list(wanted.elements()))
    player.tableau += map(Built, wanted.elements())
    insist_possible(play, play.state.deck >= 0, "The deck has no card to spare. Lower another count first.")


ADJUSTERS = {"PLAYER.tableau": Setter(CARD_LIST, _adjust_tableau)}
