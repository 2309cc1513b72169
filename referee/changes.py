"""What one change did to a game, for those who didn't make it. Everybody may read all of it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct

from referee.blocks import Block, Grid, Line
from referee.engine.position import Position
from referee.interpreter.draft import changes_between
from referee.storage.log import LogEntry

MOVING_ON = ("end", "skip")


class Stage(Struct, frozen=True):
    """The game between two changes."""

    position: Position[Any]
    log: tuple[LogEntry, ...]
    undone: tuple[LogEntry, ...]


class Change:
    """It led to `version`. `seat` is the player whose seat sent it; None for the host, or if made `elsewhere`."""

    def __init__(
        self,
        version: int,
        before: Stage,
        after: Stage,
        seat: str | None = None,
        told: Sequence[Block] = (),
        *,
        elsewhere: bool = False,
    ) -> None:
        self.version, self.seat, self.elsewhere = version, seat, elsewhere
        self._before, self._after, self._told = before, after, told

    @property
    def added(self) -> list[tuple[int, str]]:
        """The lines that came into the log, with their numbers."""
        return [(number, it.line) for number, it in enumerate(self._added, self._kept + 1)]

    @property
    def removed(self) -> list[tuple[int, str]]:
        """The lines that left the log, with the numbers that they had."""
        return [(number, it.line) for number, it in enumerate(self._removed, self._kept + 1)]

    @property
    def corrects(self) -> bool:
        """Whether it took lines back, corrected a value or overruled a rule."""
        return bool(self._removed) or any(it.correction or it.forced for entry in self._added for it in entry.commands)

    @property
    def overrules(self) -> bool:
        return any(it.forced for entry in self._added for it in entry.commands)

    @cached_property
    def told(self) -> list[Block]:
        """What the referee announced. After lines were taken back: what to move on the table."""
        if not self._removed:
            return list(self._told)
        if any(it.corrects_a_secret for it in (*self._removed, *self._added)):
            return []
        moved = changes_between(self._before.position, self._after.position)
        return [Line("Make the table match:", "hands"), Grid([[text] for text in moved])] if moved else []

    @property
    def is_tied_to_its_moment(self) -> bool:
        """Whether the same line would do something else a line earlier or later, as `end` and `undo` would."""
        redone = [it.commands for it in self._before.undone[-1:]] == [it.commands for it in self._added[:1]]
        verbs = (it.text.partition(" ")[0] for entry in self._added for it in entry.commands)
        return bool(self._removed) or redone or any(verb in MOVING_ON for verb in verbs)

    def unsettles(self, player: str) -> bool:
        """Whether a line that this player made before the change could mean something else after it."""
        before, after = self._before.position, self._after.position
        answered = before.question_for(player) and any(
            entry.seat == player or it.player == player for entry in self._added for it in entry.commands
        )
        return bool(self._removed or answered) or _moment(before, player) != _moment(after, player)

    @cached_property
    def _kept(self) -> int:
        """How many lines the two logs begin with alike."""
        before, after = self._before.log, self._after.log
        differing = (
            n for n, (old, new) in enumerate(zip(before, after, strict=False)) if old is not new and old != new
        )
        return next(differing, min(len(before), len(after)))

    @property
    def _added(self) -> tuple[LogEntry, ...]:
        return self._after.log[self._kept :]

    @property
    def _removed(self) -> tuple[LogEntry, ...]:
        return self._before.log[self._kept :]


def _moment(position: Position[Any], player: str) -> tuple[object, ...]:
    game, state, question = position.game, position.state, position.question_for(player)
    return state.round, game.phase(state), player in game.awaited(state), question and question.text
