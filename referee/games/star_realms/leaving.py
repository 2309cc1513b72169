"""Changes of plan: a player leaves, a turn goes untyped, or the game ends early."""

from referee.engine.skipping import insist_on_turn, lose_track
from referee.games.star_realms.state import HAND_SIZE, Player, Realms, State, Turn
from referee.games.star_realms.turn import clear_ships

RULES_OF_COUNTING = ("hidden-cards", "discard-phase")


def leave(play: Realms, player: Player) -> None:
    play.say(f"By our ruling {player.name}'s cards leave the game with them, and the Authority stays (rule leaving).")


def skip(play: Realms, name: str) -> None:
    state, player = play.state, play.state.active
    insist_on_turn(play, name, player.name)
    play.drop_question()
    play.say(f"{name}'s turn is passed over. Enter its damage as `PLAYER -N`, and a new base with `adjust`.")
    lose_track(play, name, "cards")
    forget_the_turn(state, player)
    state.row = []
    if state.closes_the_round(name):
        state.round += 1
    state.turn = Turn(state.next_after(name).name)


def forget_the_turn(state: State, player: Player) -> None:
    """Any of the player's cards may be in the new hand."""
    clear_ships(state, player)
    player.shuffled = sorted(player.unseen + player.discard)
    player.certain, player.top, player.discard, player.owes = [], [], [], 0
    player.drawn = min(HAND_SIZE, len(player.shuffled))


def finish(play: Realms) -> None:
    play.state.finished = True
    if len(play.state.playing) > 1:
        play.say("By our ruling the most Authority wins (rule finishing).")
