"""A position is a state with the question that is open in it. A command leads from one position to the next."""

from collections.abc import Hashable, Iterator
from contextlib import AbstractContextManager
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any, Generic

import msgspec

from referee.engine.game import Game
from referee.engine.questions import Question
from referee.engine.remembering import Known, only_reading
from referee.engine.restoring import all_known, insist_saved
from referee.engine.run import Diverged, Run, Unforeseeable
from referee.engine.state import Record, S, clone
from referee.engine.visibility import EVERYONE, Guarded
from referee.errors import Invalid, RefereeError, Refused
from referee.language.commands import Command
from referee.language.names import fold
from referee.storage.patches import Document, difference, document, patched
from referee.storage.save import complaint

MOST_ANSWERS_TRIED = 200
LONGEST_CHAIN_TRIED = 12  # of answers, some of which only bring their question back


class Interruption(Record):
    """A line stopped by a question: the commands so far, and the patch back to the state before the first."""

    text: str
    commands: list[Command]
    rewind: str


class _Saved(Record, Generic[S]):
    state: S
    question: Interruption | None = None


class Position(Generic[S]):
    """Never changed once made. `run` is what led here, with all that it told the table.

    In `tried`, the steps note what came of their trials here.
    """

    def __init__(self, run: Run[S]) -> None:
        run.play_out()
        self.run, self.game, self.state = run, run.game, run.state
        self.question: Question[Any] | None = next(iter(run.questions), None)  # the one that the host is asked
        self.tried: dict[Hashable, Any] = {}
        self._spare: list[S] = []  # a copy that a trial left as it was, for the next one
        self._interrupted = run.used if self.question else []
        self._as_read: tuple[S, Interruption] | None = None  # an older save's, to which its log's patches apply

    @cached_property
    def interruption(self) -> Interruption | None:
        if not (self.question and self._interrupted):
            return None
        text = f"{self.question.who}: {self.question.text}"
        return Interruption(text, self._interrupted, difference(document(self.state), self.run.start()))

    @classmethod
    def load(cls, game: Game[S], seed: int, saved: Document) -> "Position[S]":
        """Raises Invalid, naming the key, for a state that can't be read. The state is the truth: an interrupted line
        that no longer leads to it is dropped."""
        state, interruption = read_state(game, saved)
        if interruption is None:
            return cls(Run(game, state, seed))
        try:
            start, _ = read_state(game, {"state": patched(document(state), interruption.rewind)})
            position = cls(Run(game, start, seed, old=interruption.commands, reached=state))
            if position.state != state:
                position._as_read = state, interruption
            return position
        except (Diverged, Invalid, ValueError):
            run = Run(game, state, seed)
            run.warn(
                f'The question "{interruption.text}" no longer fits the saved state, so it is dropped with the rest of '
                f"`{_began(game, state, interruption)}`. Finish that by hand, with `set` if need be."
            )
            return cls(run)

    def saved(self) -> Document:
        state, interruption = self._as_read or (self.state, self.interruption)
        return {"state": document(state), "question": document(interruption)}

    def reading(self) -> AbstractContextManager[None]:
        """As `only_reading`, with what earlier readings of this position have worked out."""
        return only_reading(_known_at(self))

    @property
    def active(self) -> str:
        return self.game.active(self.state, self.question)

    @property
    def advice(self) -> list[str]:
        return self.advice_for(None)

    def advice_for(self, viewer: str | None) -> list[str]:
        return [it.value for it in self._advice if it.seen_by.allows(viewer, it.owner)]

    @cached_property
    def _advice(self) -> list[Guarded[str]]:
        with self.reading():
            return [it if isinstance(it, Guarded) else Guarded(it, EVERYONE) for it in self.game.advice(self.state)]

    @cached_property
    def scores(self) -> str:
        with self.reading():
            return self.game.scores(self.state)

    @cached_property
    def standing(self) -> str:
        with self.reading():
            return self.game.standing(self.state)

    def after(self, command: Command, *, blind: bool = False) -> "Position[S]":
        """Raises Refused or Invalid, and if `blind`, Unforeseeable where the referee would roll."""
        return self._finishable(command, blind=blind, brief=False)

    def try_out(self, command: Command) -> None:
        """Raises what a blind `after` would, and spares working out what is due afterwards."""
        try:
            self._finishable(command, blind=True, brief=True)
        except RefereeError as error:
            raise error.with_traceback(None) from None  # which would keep the copy until the next garbage collection

    def _finishable(self, command: Command, *, blind: bool, brief: bool) -> "Position[S]":
        try:
            position = self._after(command, blind=blind, brief=brief)
            refusal = position._dead_end()
            if refusal is None:
                return position
            raise refusal
        except Refused as refusal:
            if not self.game.is_correction(command.verb) or not self._interrupted or command.seat:
                raise
            run = Run(self.game, clone(self.state), self.run.seed, new=[command])  # the host's always stands
            run.warn(f"The open question and the rest of its line are dropped. {refusal}")
        return Position(run)

    def _after(self, command: Command, *, blind: bool, brief: bool) -> "Position[S]":
        if self._interrupted:
            return Position(self.run.resumed(command, blind=blind, brief=brief))
        if not blind:
            return Position(Run(self.game, clone(self.state), self.run.seed, new=[command]))
        copy = self._spare.pop() if self._spare else msgspec.json.decode(self._json, type=type(self.state))
        settled = b"" if self.question else self._json
        run = Run(self.game, copy, self.run.seed, new=[command], blind=True, settled=settled, brief=brief)
        try:
            return Position(run)
        finally:
            if brief and not run.questions and copy == self.state:
                self._spare.append(copy)

    @cached_property
    def _json(self) -> bytes:
        """Encoded once for all the trials."""
        return msgspec.json.encode(self.state)

    @property
    def awaited(self) -> list[str]:
        """The players whom the table waits for, in seating order."""
        asked = {name for question in self.run.questions for name in question.players(self.run)}
        awaited = asked or set(self.game.awaited(self.state))
        return [name for name in self.state.names if name in awaited]

    def question_for(self, player: str | None) -> Question[Any] | None:
        """The open question that this player's seat may answer. For None, the host's."""
        if player is None:
            return self.question
        return next((question for question in self.run.questions if player in question.players(self.run)), None)

    @property
    def waiting_for(self) -> list[str]:
        """Who has a question to answer."""
        return [question.who for question in self.run.questions]

    def answers(self, player: str | None = None) -> Iterator[str]:
        """The lines that the player's open question takes."""
        if question := self.question_for(player):
            yield from ["no"] if question.optional else []
            yield from question.answers(self.run)
            yield from ["no"] if self.may_give_up(player) else []

    def may_give_up(self, player: str | None = None) -> bool:
        """Whether `no` takes back the line whose question needs an answer. To a sealed one, `no` is an entry."""
        question = self.question_for(player)
        return bool(question and not question.optional and not question.secret and self.run.may_take_back(player))

    def numbered_answers(self, player: str | None = None) -> list[str]:
        """The lines that a bare 1, 2, 3... stand for."""
        question = self.question_for(player)
        listed = question.numbered(self.run) if question else []
        return [*listed, "no"] if listed and question and question.optional else listed

    def _dead_end(self) -> Refused | None:
        """For a verb that must finish: the refusal that lies ahead whatever is answered."""
        first = next(iter(self._interrupted), None)
        if not first or not any(verb.must_finish for verb in self.game.forms(first.verb, self.state)):
            return None
        refusals: list[Refused] = []
        for tried, outcome in enumerate(islice(self._outcomes(), MOST_ANSWERS_TRIED), 1):
            if outcome is None or tried == MOST_ANSWERS_TRIED:
                return None
            refusals.append(outcome)
        return refusals[0] if refusals else None

    def _outcomes(self, answered: int = 1) -> Iterator[Refused | None]:
        """How each chain of answers ends: in a refusal, or in None if the line finishes."""
        for line in self.answers():
            verb, _, arguments = line.partition(" ")
            try:
                position = self._after(Command(verb, arguments), blind=True, brief=False)
            except Refused as refusal:
                yield refusal
            except Unforeseeable:
                yield None
            else:
                goes_on = position._interrupted and answered < LONGEST_CHAIN_TRIED
                yield from position._outcomes(answered + 1) if goes_on else [None]


@lru_cache(maxsize=1)
def _known_at(position: Position[Any]) -> Known:
    """Kept for the last position that was read, since a table holds on to many."""
    return {}


def _began(game: Game[S], state: S, interruption: Interruption) -> str:
    """The interrupted command, or only its verb if the rest may be secret."""
    first = next(iter(interruption.commands), Command(""))
    forms = game.forms(first.verb, state)
    is_public = all(verb.seen_by == EVERYONE for verb in forms) and game.redacted(state, first) == first.arguments
    return str(first) if forms and is_public else first.verb


def read_state(game: Game[S], saved: Document) -> tuple[S, Interruption | None]:
    shape: Any = _Saved
    try:
        read: _Saved[S] = msgspec.convert(saved, shape[game.state_type], str_keys=True)
    except msgspec.ValidationError as error:
        raise Invalid(complaint(error)) from None
    names = read.state.names
    if len(names) not in game.seats or len(set(map(fold, names)) - {""}) < len(names):
        raise Invalid(f"state.players: {game.title} can't be played by {names}")
    for key, listed in (("conceded", read.state.conceded), ("untracked", read.state.untracked)):
        listed[:] = all_known(listed, names, "player", key)
    insist_saved(read.state.playing, "conceded", "somebody must be left")
    game.restore_whole(read.state)
    return read.state, read.question
