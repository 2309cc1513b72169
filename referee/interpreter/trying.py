"""Trying one move on a copy."""

from typing import Any

from referee.engine.position import Position
from referee.engine.run import Unforeseeable
from referee.errors import RefereeError
from referee.interpreter.vocabulary import cut


def objection(position: Position[Any], line: str) -> RefereeError | None:
    """Why the rules would turn down this one move, if they would."""
    try:
        position.after(cut(position, line)[0], blind=True)
    except RefereeError as error:
        return error
    except Unforeseeable:
        pass
    return None
