"""The game as one line leaves it. Nothing in a draft counts until the whole line has stood."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from referee.blocks import Block, Line, Options
from referee.engine.corrections import RECOUNT
from referee.engine.differences import differences
from referee.engine.position import Position
from referee.engine.verbs import Verb
from referee.errors import Refused
from referee.language.commands import Command
from referee.reply import Reply, Term
from referee.storage.patches import Document, difference, patched
from referee.storage.save import LogEntry

SECRET_CORRECTION = "a correction of a secret"


class Memory(Struct, frozen=True):
    """The last answer, for a bare `force` or `why`. It is no part of the save."""

    refused: str = ""
    rule: str = ""
    working: list[Term] = []
    secret: bool = False


class Draft:
    def __init__(
        self,
        position: Position[Any],
        log: tuple[LogEntry, ...],
        undone: tuple[LogEntry, ...],
        memory: Memory,
        verbs: Sequence[Verb],
    ) -> None:
        self.position, self.log, self.undone, self.memory = position, log, undone, memory
        self.game, self.verbs = position.game, verbs
        self.reply = Reply()
        self.deeds: list[Callable[[], None]] = []  # what to do outside the save, once the line has stood
        self.waivers: list[Line] = []  # what was said about rules that were broken
        self.speaker: str | None = None
        self.changed = self.forced = self.blind = self.previewing = False
        self.depth = 0
        self._start = position
        self._typed: list[str] = []
        self._remarks: list[str] = []

    @property
    def state(self) -> Any:
        return self.position.state

    def show(self, *blocks: Block) -> None:
        self.reply.blocks += blocks

    def take(self, reply: Reply) -> None:
        """Answers with a look-up or a sum."""
        self.show(*reply.blocks)
        self.reply.value, self.reply.working, self.reply.hits = reply.value, reply.working, reply.hits

    def move(self, command: Command, logged: str) -> None:
        """Runs a command through the rules."""
        question = self.position.question
        recounted = command.verb == "choose" and question is not None and question.topic == RECOUNT
        try:
            self.position = self.position.after(command, blind=self.blind)
        except Refused as refusal:
            if not (self.state.lenient and refusal.forcible):
                raise
            self.position = self.position.after(replace(command, forced=True), blind=self.blind)
        run = self.position.run
        waived = "Overruled" if command.forced or not self.state.lenient else "Against the rules, but played"
        overruled = {str(refusal): refusal.rule for refusal in run.overruled}
        waivers = [Line(f"{waived}: {text} (rule {rule})", "warning") for text, rule in overruled.items()]
        self.waivers += waivers
        self.show(*waivers, *run.told)
        self.reply.secret |= run.secret
        self.record(f"{command.verb} (secret)" if run.secret else logged)
        self.memory.working.extend(run.working)
        self._remarks += [f"overruled {rule}" for rule in overruled.values()]
        self._remarks += [f"rolled {' '.join(run.rolled)}"] if run.rolled else []
        if command.verb == "set" or recounted:
            self._remarks.append(SECRET_CORRECTION if self.reply.secret else "a correction")

    def changes_since(self, earlier: "Draft") -> list[str]:
        """Empty if a secret was corrected: even the public changes would tell it, by their size."""
        return [] if SECRET_CORRECTION in self._remarks else differences(self.game, earlier.state, self.state)

    def record(self, text: str) -> None:
        """Adds a command to this line's log entry."""
        speaker = f"{self.speaker}: " if self.speaker and self._typed else ""
        actor = "" if self._typed else f"round {self._start.state.round}, {self.speaker or self._start.active}: "
        self._typed.append(f"{actor}{speaker}{'force ' if self.forced else ''}{text}")
        self.note_change()

    def note_change(self) -> None:
        if not self.changed:
            self.changed, self.memory = True, Memory()

    def close_entry(self) -> None:
        """Enters the commands so far in the log, as one line for `undo`."""
        if self._typed:
            remarks = f" [{', '.join(dict.fromkeys(self._remarks))}]" if self._remarks else ""
            patch = difference(self.position.saved(), self._start.saved())
            self.log, self.undone = (*self.log, LogEntry("; ".join(self._typed) + remarks, patch)), ()
        self.jump(self.position)

    def earlier(self) -> Iterator[tuple[int, str, Document]]:
        """Each logged line, newest first, with its number and the saved position before it.

        It stops short where an edit of the save has made the history unfit.
        """
        closed = self.fork()
        closed.close_entry()
        saved = closed.position.saved()
        for number, entry in reversed(list(enumerate(closed.log, 1))):
            try:
                saved = patched(saved, entry.patch)
            except ValueError:
                return
            yield number, entry.line, saved

    def jump(self, position: Position[Any]) -> None:
        self.position = self._start = position
        self._typed, self._remarks = [], []

    def fork(self, *, previewing: bool = False) -> "Draft":
        """A copy to try lines on, which never sees the referee's next dice. A preview skips the verbs that look."""
        trial = Draft(self.position, self.log, self.undone, self.memory, self.verbs)
        trial._start, trial._typed = self._start, list(self._typed)
        trial.forced, trial.speaker, trial.blind = self.forced, self.speaker, True
        trial.previewing = previewing or self.previewing
        return trial


def asking(position: Position[Any]) -> list[Block]:
    """The open question, with how to answer it."""
    question = position.question
    if question is None:
        return []
    numbered = position.numbered_answers()
    hint = question.hint(position.run) + (", or `no`" if question.optional and not numbered else "")
    options = [Options.numbering(numbered)] if numbered else []
    return [Line(f"{question.who}: {question.text}", "question"), *options, Line(hint, "hint")]


def closing(position: Position[Any]) -> list[Block]:
    """How the game stands, and the open question."""
    standing = position.game.standing(position.state)
    return [Line(standing, "standing"), *asking(position)] if standing else asking(position)
