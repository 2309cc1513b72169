"""`set`: the table corrects a value."""

from typing import Any

from referee.engine.figures import differences
from referee.engine.game import Game
from referee.engine.paths import possible, split_assignment
from referee.engine.play import Play
from referee.engine.state import clone
from referee.errors import Refused
from referee.language.slots import OutOfRange


def correct(game: Game[Any], play: Play[Any], arguments: str) -> None:
    found, typed, text = split_assignment(game.paths, arguments, play.state)
    pattern = found.path.pattern
    possible(play, pattern in game.setters, f"{typed} follows from other values, so correct those (`help paths`).")
    try:
        value = game.setters[pattern].slot.read(text, play.state)
    except OutOfRange as error:
        raise Refused("impossible-value", f"{typed} can't be that. {error}") from None
    before, secret = clone(play.state), found.path.is_secret(play.state)
    game.setters[pattern].put(play, value, *found.named)
    changes = [] if secret else differences(game, before, play.state)
    play.say(f"Corrected: {'. '.join(changes)}." if changes else f"{typed} is set.")
