"""A path as an argument."""

from typing import Any

from referee.engine.paths import every_path
from referee.language.slots import Text


class PathText(Text):
    """A path, left as typed. Like every slot of a common verb, it is given the position as its state."""

    def completions(self, start: str, state: Any) -> list[str]:
        paths = every_path(state.game.paths, state.state)
        return [path for path in paths if path.startswith(start.lower())]
