"""How the game stands, in one line."""

from collections.abc import Iterator
from typing import Any

from referee.engine.position import Position
from referee.english import joined
from referee.language.names import abbreviated
from referee.render import cells


def status_line(position: Position[Any], width: int | None) -> str:
    """The fullest form that fits, or else the shortest."""
    for line in _ever_shorter(position):
        if width is None or cells.width(line) <= width:
            break
    return line


def _ever_shorter(position: Position[Any]) -> Iterator[str]:
    game, state = position.game, position.state
    winners = game.winners(state)
    who = f"{joined(winners)} won" if winners else position.active
    yield f"{who}{'' if winners else ' to act'} | round {state.round}, {game.phase(state)} | {position.scores}"
    for scores in (position.scores, *game.shorter_scores(state)):
        yield f"{who} | r{state.round} {game.phase(state)} | {abbreviated(scores, state.names)}"
