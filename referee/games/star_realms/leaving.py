"""Changes of plan: a player leaves, a turn goes untyped, or the game ends early."""

from referee.engine.questions import Confirm
from referee.engine.skipping import insist_on_turn, lose_track
from referee.games.star_realms.pools import change_authority
from referee.games.star_realms.state import Player, Realms, State
from referee.games.star_realms.turn import clear_ships, pass_turn

RULES_OF_COUNTING = ("hidden-cards", "discard-phase")


def leave(play: Realms, player: Player) -> None:
    """`turn.start_turn` passes the turn on."""
    state = play.state
    text = "Did you concede in the app, which takes the Authority to 0?"
    if state.in_app and len(state.players) == 2 and play.ask(Confirm(player.name, text, "app-rules")):
        play.say(f"{change_authority(play, player, -player.authority, 'app-rules')}.")
        return
    state.teammates = [turn for turn in state.teammates if turn.player != player.name]
    if player is state.active:
        play.drop_question()
    play.say(f"By our ruling {player.name}'s cards leave the game with them, and the Authority stays (rule leaving).")


def skip(play: Realms, name: str) -> None:
    state, player = play.state, play.state.active
    insist_on_turn(play, name, player.name)
    play.drop_question()
    play.say(f"{name}'s turn is passed over. Enter its damage as `PLAYER -N`, and a new base with `adjust`.")
    lose_track(play, name, "cards")
    forget_the_turn(state, player)
    state.row = []
    pass_turn(state)


def forget_the_turn(state: State, player: Player) -> None:
    """Any of the player's cards may be in the new hand."""
    clear_ships(state, player)
    player.shuffled = sorted(player.unseen + player.discard)
    player.certain, player.top, player.discard, player.owes = [], [], [], 0
    player.drawn = min(player.full_hand, len(player.shuffled))


def finish(play: Realms) -> None:
    play.state.finished = True
    if len(play.state.playing) > 1:
        play.say("By our ruling the most Authority wins (rule finishing).")
