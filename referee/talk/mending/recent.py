"""The last few turns of the log, command by command, and the line that rewrites one of them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby, islice

from referee.engine.run import Unforeseeable
from referee.errors import RefereeError
from referee.interpreter.draft import Draft
from referee.interpreter.lines import objection_to, perform
from referee.interpreter.replaying import is_loose_roll
from referee.interpreter.rewinding import Moment, draft_at, may_mend, moments, records_a_mending, turn_of
from referee.storage.log import LogEntry, LoggedCommand

MOST_LINES = 30


class Recent:
    """One line of the log. `commands` are as the asking seat would have to type them."""

    def __init__(self, draft: Draft, moment: Moment, entry: LogEntry) -> None:
        self.draft, self.moment, self.entry, self.number = draft, moment, entry, moment.number
        self.commands = [self._as_typed(command) for command in entry.commands]
        is_plain = all(it.text and not it.public and not is_loose_roll(it) for it in entry.commands)
        self.may_be_rewritten = is_plain and may_mend(draft, self.number) and not records_a_mending(entry)

    def _as_typed(self, command: LoggedCommand) -> str:
        speaker = command.speaker or ("" if self.draft.seat else self.entry.seat)
        return f"{'force ' if command.forced else ''}{f'{speaker}: ' if speaker else ''}{command.text}"

    def before(self, index: int) -> Draft | None:
        """A trial just before that command. None where the referee's dice or a secret lie in between."""
        trial = draft_at(self.draft, self.moment).fork(previewing=True)
        with suppress(RefereeError, Unforeseeable):
            perform(trial, "; ".join(self.commands[:index]))
            trial.speaker, trial.forced = None, False
            return trial
        return None

    def objection(self, index: int, command: str) -> RefereeError | None:
        """Why another command could not have stood in that one's place, as far as can be told."""
        trial = self.before(index)
        return objection_to(trial, command) if trial else None

    def rewritten(self, start: int, stop: int, commands: Sequence[str]) -> str:
        """The line that puts those commands in place of the ones from `start` up to `stop`."""
        whole = "; ".join([*self.commands[:start], *commands, *self.commands[stop:]])
        return f"amend {self.number} {whole}" if whole else f"strike {self.number}"


def recent_lines(draft: Draft) -> list[Recent]:
    """Newest first: this turn, and as many before it as there are players."""
    closed = draft.fork()
    closed.close_entry()
    found: list[Moment] = []
    with suppress(RefereeError):
        turns = groupby(islice(moments(closed), MOST_LINES + 1), lambda it: turn_of(it.position))
        for _, turn in islice(turns, len(draft.state.players) + 1):
            found += turn
    return [Recent(closed, moment, moment.entry) for moment in found if moment.entry]


def commands_of(lines: Iterable[Recent], player: str | None) -> Iterator[tuple[Recent, int, str, str]]:
    """Each command that may be rewritten, with its index, its verb and its arguments."""
    for line in lines:
        for index, command in enumerate(line.entry.commands if line.may_be_rewritten else ()):
            verb, _, arguments = command.text.partition(" ")
            if verb not in ("note", "keep") and player in (None, command.player):
                yield line, index, verb, arguments
