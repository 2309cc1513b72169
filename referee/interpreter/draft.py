"""The game as one line leaves it. Nothing in a draft counts until the whole line has stood."""

from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from referee.blocks import Block, Line, Options
from referee.engine.corrections import RECOUNT
from referee.engine.game import Game
from referee.engine.play import change
from referee.engine.position import Position
from referee.engine.run import HOLD
from referee.engine.sealing import Sealed
from referee.engine.verbs import Verb
from referee.english import joined
from referee.errors import Refused
from referee.interpreter.vocabulary import sent_from
from referee.language.commands import Command
from referee.reply import Reply, Term
from referee.storage.log import Correction, LogEntry, LoggedCommand, traces
from referee.storage.patches import Document, difference, patched


class Memory(Struct, frozen=True):
    """The last answer, for a bare `force` or `why`. It is no part of the save."""

    refused: str = ""
    rule: str = ""
    working: list[Term] = []
    secret: bool = False
    meanings: list[str] = []  # what the last sentence could have meant, for a bare number to choose from


class Draft:
    """`seat` is the player whose seat sends the line, or None for the host. `speaker` is the name typed."""

    def __init__(
        self,
        position: Position[Any],
        log: tuple[LogEntry, ...],
        undone: tuple[LogEntry, ...],
        memory: Memory,
        verbs: Sequence[Verb],
        seat: str | None = None,
    ) -> None:
        self.position, self.log, self.undone, self.memory = position, log, undone, memory
        self.verbs, self.seat = verbs, seat
        self.reply = Reply()
        self.deeds: list[Callable[[], None]] = []  # what to do outside the save, once the line has stood
        self.waivers: list[Line] = []  # what was said about rules that were broken
        self.told: list[Block] = []  # what everybody may hear of the line's moves
        self.speaker: str | None = None
        self.changed = self.forced = self.blind = self.previewing = False
        self.corrects_a_secret = False
        self.is_typing = False  # the line is only being checked, key by key
        self.depth = 0
        self.first_die: int | None = None  # for the next move, which is played again with the dice that it had
        self._start = position
        self._commands: list[LoggedCommand] = []

    @property
    def game(self) -> Game[Any]:
        return self.position.game

    @property
    def last_command(self) -> LoggedCommand | None:
        return self._commands[-1] if self._commands else self.log[-1].commands[-1] if self.log else None

    @property
    def line_so_far(self) -> Sequence[LoggedCommand]:
        return self._commands

    @property
    def state(self) -> Any:
        return self.position.state

    def show(self, *blocks: Block) -> None:
        self.reply.blocks += blocks

    def take(self, reply: Reply) -> None:
        """Answers with a look-up or a sum."""
        self.show(*reply.blocks)
        self.reply.value, self.reply.working, self.reply.hits = reply.value, reply.working, reply.hits

    def spoken(self, command: Command) -> Command:
        """The command with this line's speaker, seat and force. Raises Refused if a seat speaks for another player."""
        return sent_from(self.seat, replace(command, speaker=self.speaker, forced=self.forced), self.position)

    def move(self, command: Command, logged: str) -> None:
        """Runs a command through the rules. `logged` is what others may read of it."""
        question, command = self.position.question, replace(command, first_die=self.first_die)
        recounted = command.verb == "choose" and question is not None and question.topic == RECOUNT
        try:
            self.position = self.position.after(command, blind=self.blind)
        except Refused as refusal:
            if not (self.state.lenient and refusal.forcible):
                raise
            self.position = self.position.after(replace(command, forced=True), blind=self.blind)
        run, self.first_die = self.position.run, None
        waived = "Overruled" if command.forced or not self.state.lenient else "Against the rules, but played"
        overruled = {str(refusal): refusal.rule for refusal in run.overruled}
        waivers = [Line(f"{waived}: {text} (rule {rule})", "warning") for text, rule in overruled.items()]
        self.waivers += waivers
        self.show(*waivers, *run.told)
        self.reply.secret |= run.secret
        self.told += [*([] if self.reply.secret else waivers), *run.told]
        text = "" if command.verb == HOLD else f"{command.verb} {command.arguments}".rstrip()
        public = f"{command.verb} (secret)" if run.secret else logged
        correction: Correction = ""
        if command.verb in ("set", "adjust") or recounted:
            correction = "secret" if self.reply.secret else "open"
        self.record(
            LoggedCommand(
                text,
                player=run.player if run.player and run.player in run.state.names else "",
                public="" if public == text else public,
                dice=tuple(run.rolled),
                overruled=tuple(overruled.values()),
                correction=correction,
                first_die=command.first_die,
            )
        )
        self.memory.working.extend(run.working)

    def changes_since(self, earlier: "Draft") -> list[str]:
        """Empty if a secret was corrected: even the public changes would tell it, by their size."""
        return [] if self.corrects_a_secret else changes_between(earlier.position, self.position)

    def record(self, command: LoggedCommand) -> None:
        """Adds a command to this line's log entry."""
        self._commands.append(replace(command, speaker=self.speaker or "", forced=self.forced))
        self.corrects_a_secret |= command.correction == "secret"
        self.note_change()

    def note_change(self) -> None:
        if not self.changed:
            self.changed, self.memory = True, Memory()

    def close_entry(self) -> None:
        """Enters the commands so far in the log, as one line for `undo`."""
        if self._commands:
            entry = LogEntry(
                round=self._start.state.round,
                who=self._commands[0].speaker or self.seat or self._start.active,
                commands=tuple(self._commands),
                patch=difference(self.position.saved(), self._start.saved()),
                time=datetime.now(UTC).replace(microsecond=0),
                seat=self.seat or "",
                track="" if self._start.game.track == self.game.track else self._start.game.track,
                undone_before=traces(self.undone),
            )
            self.log, self.undone = (*self.log, entry), ()
        self.jump(self.position)

    def earlier(self) -> Iterator[tuple[int, LogEntry, Document]]:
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
            yield number, entry, saved

    def jump(self, position: Position[Any]) -> None:
        self.position = self._start = position
        self._commands = []

    def fork(self, *, previewing: bool = False) -> "Draft":
        """A copy to try lines on, which never sees the referee's next dice. A preview skips the verbs that look."""
        trial = Draft(self.position, self.log, self.undone, self.memory, self.verbs, self.seat)
        trial._start, trial._commands = self._start, list(self._commands)
        trial.forced, trial.speaker, trial.blind = self.forced, self.speaker, True
        trial.first_die = self.first_die
        trial.previewing, trial.is_typing = previewing or self.previewing, self.is_typing
        return trial


def changes_between(before: Position[Any], after: Position[Any]) -> list[str]:
    from referee.engine.differences import differences

    if before.game.track != after.game.track:
        scores = [change("scores", before.scores, after.scores)] if before.scores != after.scores else []
        return [change("track", before.game.track, after.game.track), *scores]
    return differences(after.game, before.state, after.state)


def asking(position: Position[Any], seat: str | None = None) -> list[Block]:
    """The seat's open question, with how to answer it. A player is also told whom else the table waits for."""
    question = position.question_for(seat)
    others = [it.who for it in position.run.questions if it is not question] if seat else []
    waiting: list[Block] = [Line(f"Waiting for {joined(others)}.", "standing")] if others else []
    if question is None:
        return waiting
    numbered = position.numbered_answers(seat)
    hint = question.hint(position.run) + (", or `no`" if question.optional and not numbered else "")
    if position.may_give_up(seat):
        hint += ". `no` takes the line back"
    if isinstance(question, Sealed) and not seat:
        hint += ". Others, look away"
    options = [Options.numbering(numbered)] if numbered else []
    return [Line(f"{question.who}: {question.text}", "question"), *options, Line(hint, "hint"), *waiting]


def closing(position: Position[Any], seat: str | None = None) -> list[Block]:
    """How the game stands, and the open question."""
    standing = position.standing
    return [Line(standing, "standing"), *asking(position, seat)] if standing else asking(position, seat)
