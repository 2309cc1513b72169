"""One seat at the table: a player's, or the host's. It decides what may be done and seen."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

import msgspec

from referee.attempt import Attempt
from referee.blocks import Block, Grid, Line, Option, Options
from referee.engine.position import Position
from referee.errors import BadFile, Invalid, RefereeError, Refused, SeveralMeanings
from referee.interpreter.draft import Draft, Memory, asking, closing
from referee.interpreter.redaction import may_hold_secret, surely_holds_secret
from referee.language.commands import tidy
from referee.record import GameRecord
from referee.reply import Reply
from referee.verbs import TABLE_VERBS
from referee.verbs.values import secrets_of

if TYPE_CHECKING:
    from referee.moves.completion import Completions
    from referee.moves.step import Step
    from referee.moves.taps import Keypad
    from referee.summary import Summary

MOST_RETRIES = 50
WAYS_TO_PLAY = "Ask any question in your own words, or type `phones` to play on your phones."
RECAP_LINES = 3


class Sitting:
    """`player` is None for the host, who may do anything. Each seat has its own last answer and notices."""

    def __init__(self, record: GameRecord, player: str | None) -> None:
        self._player, self._record = player, record
        self._names: list[str] = record.position.state.names
        self._memory, self._remembered_at = Memory(), record.version
        self._noticed: int | None = None  # the reading of the file whose notices this seat has had
        self._alerted = 0  # how many of the alerts it has had

    @property
    def player(self) -> str | None:
        """A seat stays with its player through a change of name."""
        with self._record.held():
            names = self._record.position.state.names
            if names != self._names and self._player in self._names and len(names) == len(self._names):
                in_its_place = names[self._names.index(self._player)]
                is_renamed = self._player not in names or self._record.has_renamed
                self._player, self._names = in_its_place if is_renamed else self._player, names
            return self._player

    def send(self, line: str) -> Reply:
        """Answers one line of the table language. An accepted line is on disk by then; any other changes nothing."""
        record, attempt = self._record, None
        with record.held():
            try:
                line = tidy(line)
                for _ in range(MOST_RETRIES):
                    self._catch_up()
                    attempt, before = Attempt(self.draft, line), record.position
                    attempt.carry_out()
                    draft = attempt.draft
                    draft.close_entry()
                    if not draft.changed or record.keep(
                        draft.position, draft.log, draft.undone, self.player, draft.told
                    ):
                        return self._accept(attempt, before)
                raise BadFile(f"Another program keeps writing to {record.path}. Type the line again.")
            except RefereeError as error:
                return self._turn_down(attempt.line if attempt else line, error, attempt)

    def view(self) -> Reply:
        """The table as this seat may see it: what `show` gives, the player's own secrets, and the open question."""
        with self._record.held():
            try:
                self._catch_up()
            except RefereeError as error:
                return Reply.turning_down(error)
            position = self._record.position
            blocks = [*position.game.show_to(position.state, None, self.player)]
            secrets = secrets_of(position, self.player) if self.player else []
            if secrets:
                blocks += [Line(f"{self.player}'s secrets", "heading"), Grid(secrets)]
            blocks += asking(position, self.player)
            return Reply(status="asks" if position.question else "ok", blocks=blocks, fleeting=bool(secrets))

    def next(self, text: str = "") -> "Step":
        """How the line begun as `text` can go on from this seat now."""
        from referee.moves.stepping import next_step

        with self._drafting() as draft:
            return next_step(draft, text)

    def mending(self) -> "Step":
        """The first words of the mendings that are open to this seat. `next` and `taps` go on from each."""
        from referee.moves.mending_steps import first_mending_step

        with self._drafting() as draft:
            return first_mending_step(draft)

    def taps(self, text: str = "") -> "Keypad":
        """The buttons to show once `text` has been tapped together."""
        from referee.moves.taps import keypad

        with self._drafting() as draft:
            return keypad(draft, text)

    def summary(self, *, brief: bool = False) -> "Summary":
        """How the game stands for this seat, as data. The host's is for a screen that anybody may see."""
        from referee.summary import summarize

        with self._drafting() as draft:
            return summarize(draft, self._record.version, brief=brief)

    def opening(self) -> Reply:
        """How to set the table up, or once a line has been played, a recap."""
        with self._record.held():
            position, log = self._record.position, self._record.log
            game, state = position.game, position.state
            blocks: list[Block] = [Line(f"{game.title}: {position.scores}", "heading")]
            blocks += [Line(entry.line, "hint") for entry in log[-RECAP_LINES:]]
            for block in () if log else game.introduce(state):
                blocks.append(_to_tick_off(block))
            blocks += [] if log else [Line(WAYS_TO_PLAY, "tip")]
            blocks += [*self._take_notices(), *(closing(position, self.player) or (game.outlook(state) if log else []))]
            return Reply(status="asks" if position.question else "ok", blocks=blocks)

    def parting(self) -> Reply:
        """For a front end about to close: has no blocks unless the save has lost lines since the last reply."""
        with self._record.held():
            try:
                self._record.catch_up()
            except RefereeError as error:
                return Reply.turning_down(error)
            return Reply(blocks=self._take_alerts())

    @property
    def is_asked_a_secret(self) -> bool:
        """Whether what is typed next should be masked."""
        question = self._record.position.question_for(self.player)
        return bool(question and question.secret)

    def holds_a_secret(self, typed: str) -> bool:
        """Whether a line that is being typed can be told to hold a secret, even though it is unfinished."""
        with self._record.held():
            return surely_holds_secret(self._record.position, typed)

    def completions(self, typed: str) -> "Completions":
        """What a half-typed line could go on with."""
        from referee.moves.completion import complete

        with self._drafting() as draft:
            return complete(draft.fork(previewing=True), typed)

    def preview(self, typed: str) -> Reply:
        """In one line: what `typed` would change, or why it would be turned down."""
        from referee.preview import preview

        with self._drafting() as draft:
            return preview(draft, typed)

    def last_answer(self) -> bytes:
        """What a bare `force` or `why` refers to, for `recall` in a later program. A secret line is left out."""
        memory = self.memory
        return msgspec.json.encode(Memory() if memory.secret else memory)

    def recall(self, last_answer: bytes) -> None:
        """Takes up what `last_answer` gave. Anything else is ignored."""
        with suppress(msgspec.DecodeError):
            self.memory = msgspec.json.decode(last_answer, type=Memory)

    @property
    def memory(self) -> Memory:
        """This seat's last answer. Once the game has moved on, a bare `force` would no longer mean what was refused."""
        with self._record.held():
            if self._remembered_at == self._record.version:
                return self._memory
            return Memory(rule=self._memory.rule, working=self._memory.working)

    @memory.setter
    def memory(self, memory: Memory) -> None:
        with self._record.held():
            self._memory, self._remembered_at = memory, self._record.version

    def draft(self) -> Draft:
        """The game as it stands, to try lines on or to read its history. Nothing done to it counts."""
        record = self._record
        with record.held():
            return Draft(record.position, record.log, record.undone, self.memory, TABLE_VERBS, self.player)

    @contextmanager
    def _drafting(self) -> Iterator[Draft]:
        with self._record.held():
            yield self.draft()

    def _catch_up(self) -> None:
        record = self._record
        record.catch_up()
        if record.readings and self._noticed != record.readings:
            self.memory = Memory()
        if self.player is not None and self.player not in record.position.state.names:
            raise Invalid(f"{self.player} is no longer a player of this game.")

    def _accept(self, attempt: Attempt, before: Position[Any]) -> Reply:
        draft = attempt.draft
        reply, position = draft.reply, draft.position
        reply.blocks[:0] = [*attempt.reading, *self._take_notices()]
        if draft.changed:
            for deed in draft.deeds:
                try:
                    deed()
                except RefereeError as error:
                    reply.blocks.append(Line(str(error), "warning"))
            heard = before.advice_for(self.player)
            reply.blocks += [Line(text, "warning") for text in position.advice_for(self.player) if text not in heard]
            reply.blocks += closing(position, self.player)
            reply.status = "asks" if position.question else "ok"
        self.memory = msgspec.structs.replace(draft.memory, meanings=[])
        return reply

    def _turn_down(self, line: str, error: RefereeError, attempt: Attempt | None) -> Reply:
        position, reply = self._record.position, Reply.turning_down(error)
        draft = attempt.draft if attempt else None
        reply.blocks[:0] = [*(attempt.reading if attempt else ()), *self._take_notices()]
        reply.secret = bool(draft and draft.reply.secret) or may_hold_secret(position, line)
        if isinstance(error, SeveralMeanings):
            self.memory = Memory(secret=reply.secret, meanings=error.lines)
            reply.blocks.append(Options([Option(number, it, it) for number, it in enumerate(error.lines, 1)]))
            reply.blocks.append(Line("Type its number.", "hint"))
            return reply
        self.memory = msgspec.structs.replace(self.memory, meanings=[])
        if isinstance(error, Refused):
            nested = draft and draft.depth  # a bare `force` never means a line that was only checked, or forced
            if nested:
                self.memory = Memory(self.memory.refused, error.rule, secret=self.memory.secret)
            else:
                self.memory = Memory(line, error.rule, secret=reply.secret)
            overrule = ", and `force` overrules it" if error.forcible else ""
            reply.blocks.append(Line(f"Nothing changed. `why` gives the rule{overrule}.", "tip"))
        if not isinstance(error, BadFile):
            reply.blocks += asking(position, self.player)
        return reply

    def _take_notices(self) -> list[Block]:
        record, noticed = self._record, self._noticed
        self._noticed = record.readings
        return [*self._take_alerts(), *([] if noticed == record.readings else record.notices)]

    def _take_alerts(self) -> list[Block]:
        alerts, self._alerted = self._record.alerts[self._alerted :], len(self._record.alerts)
        return alerts


def _to_tick_off(block: Block) -> Block:
    return Grid([("[ ]", block.text)]) if isinstance(block, Line) and block.tone == "hands" else block
