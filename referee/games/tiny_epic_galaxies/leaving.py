"""Changes of plan: a player leaves, a turn goes untyped, or the game ends early. And points given by hand."""

from referee.engine.paths import Setter
from referee.engine.skipping import insist_on_turn, lose_track
from referee.games.tiny_epic_galaxies.ending import end_the_game
from referee.games.tiny_epic_galaxies.scoring import vp
from referee.games.tiny_epic_galaxies.state import Galaxies, Player
from referee.games.tiny_epic_galaxies.turn import pass_the_turn
from referee.language.slots import Number

RULES_OF_COUNTING = ("rerolling", "upgrading", "following")


def leave(play: Galaxies, player: Player) -> None:
    state = play.state
    play.instruct(f"{player.name}: take your ships off the planets.")
    play.say("By our ruling the colonies stay out of play, and the row keeps its size (rule leaving).")
    player.landed, player.orbits = [], {}
    state.turn.tolls = [toll for toll in state.turn.tolls if toll.player != player.name]
    if play.asked == player.name:
        play.drop_question()
    if player is state.roller and len(state.playing) > 1 and not state.revealing:
        play.drop_question()
        pass_the_turn(play)


def skip(play: Galaxies, name: str) -> None:
    state = play.state
    play.insist(state.started, "setup", "The planets of the row must be named first.")
    play.insist(not state.revealing, "mission-scoring", "The last turn is played, so none is left to pass over.")
    name = state.turn.player if state.is_solo else name  # the solo player types for both
    insist_on_turn(play, name, state.turn.player)
    play.say(f"{name}'s turn is passed over. If it moved ships or changed the row, `set` those.")
    lose_track(play, name, "energy and culture")
    play.drop_question()
    pass_the_turn(play)


def finish(play: Galaxies) -> None:
    play.drop_question()
    end_the_game(play)


def _adjust_points(play: Galaxies, points: int, player: Player) -> None:
    player.extra_vp += points - vp(play.state, player)


ADJUSTERS = {"PLAYER.vp": Setter(Number(), _adjust_points)}
