"""Playing logged lines again after an earlier one was mended, with the dice that they had."""

from collections import Counter
from contextlib import suppress
from itertools import pairwise

from msgspec.structs import replace

from referee.blocks import Line
from referee.engine.run import HOLD, Unforeseeable
from referee.errors import Invalid, RefereeError, Refused
from referee.interpreter.draft import Draft, Memory
from referee.interpreter.lines import perform
from referee.interpreter.rewinding import MENDING, Moment, records_a_mending
from referee.storage.log import LogEntry, LoggedCommand, names_through

NO_NEW_ROLL = "It would take dice that the referee had not rolled for it, and mending never gives a new roll."


class Dice:
    """The referee's dice of one logged line: their running numbers, and what they showed. Or none at all."""

    def __init__(self, before: Moment | None = None, after: Moment | None = None) -> None:
        commands = before.entry.commands if before and before.entry else ()
        self.shown = Counter(die for it in commands if not is_loose_roll(it) for die in it.dice)
        pinned = (it.first_die for it in commands if it.first_die is not None and not is_loose_roll(it))
        self.numbers = range(next(pinned, before.rolls), after.rolls) if before and after else range(0)
        self._last = 0

    def hand_to(self, draft: Draft) -> None:
        """As the line begins."""
        rolls = draft.state.rolls
        draft.first_die = self.numbers.start if self.numbers and self.numbers.start != rolls else None
        self._last = self.numbers.stop if self.numbers else rolls

    def insist_no_others(self, draft: Draft) -> None:
        shown = Counter(die for it in draft.line_so_far if not is_loose_roll(it) for die in it.dice)
        if (draft.first_die is None and draft.state.rolls > self._last) or not shown <= self.shown:
            raise Refused(MENDING, NO_NEW_ROLL)


def is_loose_roll(command: LoggedCommand) -> bool:
    return command.text.startswith("roll ")


def attempt(draft: Draft, line: str, dice: Dice, *, forced: bool = False) -> Draft:
    """The draft after that line, which a trial plays with dice that everybody has seen. `draft` stays as it is."""
    for blind in (draft.blind, False):
        trial = draft.fork()
        trial.blind, trial.forced, trial.speaker = blind, forced, None
        try:
            perform(trial, line)
        except Unforeseeable as stop:
            if str(stop):  # a secret lies ahead
                raise
            if not dice.numbers:
                raise Refused(MENDING, NO_NEW_ROLL) from None
        else:
            break
        finally:
            draft.reply.secret |= trial.reply.secret
    dice.insist_no_others(trial)
    trial.blind, trial.forced = draft.blind, False
    return trial


class Replay:
    """`past` has the mended game so far, and `asker` the line that mends. `remarks` tell what had to be forced."""

    def __init__(self, asker: Draft, past: Draft) -> None:
        self.asker, self.past = asker, past
        self.remarks: list[Line] = []
        self._names = names_through(asker.log, asker.seat)

    def through(self, later: list[Moment]) -> None:
        """Plays each moment's line, up to the present."""
        for before, after in pairwise(later):
            if before.entry:
                self._line(before.entry, before, after)
        self._hold_again()

    def _line(self, entry: LogEntry, before: Moment, after: Moment) -> None:
        past, dice = self.past, Dice(before, after)
        if records_a_mending(entry):
            past.log = (*past.log, replace(entry, mending=None))
            return
        commands = _from_prose(entry, before, after, past) if is_prose(entry) else entry.commands
        past.seat = entry.seat or None
        dice.hand_to(past)
        for command in commands:
            if command.text.partition(" ")[0] in ("note", "keep") or is_loose_roll(command):
                self.past.speaker, self.past.forced = command.speaker, command.forced
                self.past.record(command)
            elif command.text:
                self._command(command, entry, before.number, dice)
        past = self.past
        if past.line_so_far:
            past.close_entry()
            kept = replace(past.log[-1], time=entry.time, remark=entry.remark, undone_before=entry.undone_before)
            past.log = (*past.log[:-1], kept)

    def _command(self, command: LoggedCommand, entry: LogEntry, number: int, dice: Dice) -> None:
        line = f"{command.speaker}: {command.text}" if command.speaker else command.text
        try:
            trial = attempt(self.past, line, dice, forced=command.forced)
            player = trial.line_so_far[-1].player
            if player and command.player in trial.state.names and player != command.player:
                raise Refused(MENDING, f"It would now be {player}'s move, and it was {command.player}'s.")
        except RefereeError as error:
            self._carry_on(line, command, entry, number, dice, error)
        else:
            self.past = trial

    def _carry_on(
        self, line: str, command: LoggedCommand, entry: LogEntry, number: int, dice: Dice, error: RefereeError
    ) -> None:
        name = self._names[number - 1]
        is_own = name is None or entry.belongs_to(name)
        reason = f" {error}" if is_own and (name or not entry.holds_a_secret) else ""
        text = f'Line {number} would no longer stand, at "{command.as_read_by(name)}".{reason}'
        if not (self.asker.forced and is_own):
            raise Refused(MENDING, text, forcible=is_own) from None
        outcome, question = "is left out", self.past.position.question
        for way in [line, f"no; {line}"] if question and not question.gives_way else [line]:
            with suppress(RefereeError):
                self.past, outcome = attempt(self.past, way, dice, forced=True), "is played all the same"
                break
        self.remarks.append(Line(f'Of line {number}, "{command.as_read_by(name)}" {outcome}.{reason}', "warning"))

    def _hold_again(self) -> None:
        """What still waits behind the open question is in no line of the log."""
        interruption = self.asker.position.interruption
        if any(it.verb == HOLD for it in (interruption.commands if interruption else ())):
            self.remarks.append(Line("The rest of a line was waiting for an answer. Type it again.", "warning"))


def is_prose(entry: LogEntry) -> bool:
    return entry.time is None and not any(command.text for command in entry.commands)


def _from_prose(entry: LogEntry, before: Moment, after: Moment, past: Draft) -> tuple[LoggedCommand, ...]:
    """A line of format 1 was kept as prose. It serves only if it does again exactly what it did."""
    text = entry.commands[0].public
    for line in (text, f"{entry.who}: {text}"):
        trial = Draft(before.position, (), (), Memory(), past.verbs)
        with suppress(Invalid, Refused):
            perform(trial, line)
            if trial.line_so_far and trial.state == after.position.state:
                return tuple(trial.line_so_far)
    raise Refused(
        MENDING,
        f"Line {before.number} comes from a save of format 1, which kept too little of it to play it again. "
        "Correct the values instead, with `adjust PATH +N` or `set PATH VALUE`.",
    )
