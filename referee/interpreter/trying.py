"""Trying one move on a copy."""

from typing import Any

from referee.engine.position import Position
from referee.engine.run import Unforeseeable
from referee.errors import RefereeError
from referee.interpreter.vocabulary import cut, sent_from


def objection(position: Position[Any], line: str, seat: str | None = None) -> RefereeError | None:
    """Why the rules would turn down this one move from that player's seat, or from the host's, if they would."""
    try:
        position.try_out(sent_from(seat, cut(position, line)[0], position))
    except RefereeError as error:
        return error
    except Unforeseeable:
        pass
    return None
