"""`concede`, `skip` and `finish`: the table changes its plans. Each game says what that does to its pieces."""

from typing import Any

from referee.engine.game import Game
from referee.engine.play import Play
from referee.engine.sealing import break_seal
from referee.engine.seats import insist_own
from referee.engine.state import PLAYER_NAME
from referee.errors import Invalid


def concede(game: Game[Any], play: Play[Any], arguments: str) -> None:
    state = play.state
    name = _named(play, arguments) or (play.asked if play.asked in state.names else game.turn(state))
    if name not in state.names:
        raise Invalid(f"Who leaves? Put the name first, as in `{state.playing[-1].name}: concede`.")
    play.act_for(name, f"concede for {name}")
    _insist_under_way(game, play)
    play.insist(name not in state.conceded, "leaving", f"{name} has already left the game.")
    play.insist(state.rivals(name), "leaving", f"{name} is the only player. `finish` ends the game.")
    state.conceded.append(name)
    play.say(f"{name} leaves the game.")
    game.leave(play, state.player(name))
    if len(state.playing) == 1 and not game.winners(state):
        game.finish(play)
    _guard_final_scores(game, play)


def skip(game: Game[Any], play: Play[Any], arguments: str) -> None:
    state = play.state
    _insist_under_way(game, play)
    named, turn = _named(play, arguments), game.turn(state)
    play.act_for(named or (turn if turn in state.names else None), "skip that turn")
    game.skip(play, named or turn)
    _guard_final_scores(game, play)


def finish(game: Game[Any], play: Play[Any], arguments: str) -> None:
    if arguments:
        raise Invalid("`finish` stands alone, and ends the whole game. `end` ends a turn.")
    insist_own(play.seat, None, "end the game for everyone")
    _insist_under_way(game, play)
    play.say("The game ends here, as it stands. `undo` takes that back.")
    game.finish(play)
    _guard_final_scores(game, play)


def _named(play: Play[Any], arguments: str) -> str | None:
    return PLAYER_NAME.read(arguments, play.state) if arguments else play.speaker


def _insist_under_way(game: Game[Any], play: Play[Any]) -> None:
    play.insist(not game.winners(play.state), "game-over", "The game is over.")


def _guard_final_scores(game: Game[Any], play: Play[Any]) -> None:
    """A trial must not be a way to read scores that are secret until the end."""
    if game.winners(play.state) and any(path.seen_by.condition for path in game.paths):
        break_seal(play, of="the final scores")
