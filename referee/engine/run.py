"""Running commands through a game's rules, one after another, until a question finds no answer.

Rule code asks where the rulebook does. With no command left to answer, the run pauses and keeps the state from which
the interrupted procedure began, with the commands since. The next run repeats them and reads on.
"""

from collections.abc import Sequence
from typing import Any, NoReturn, TypeVar

import msgspec

from referee.chance.dice import die
from referee.engine.adjusting import adjust
from referee.engine.corrections import correct, recount
from referee.engine.game import Game
from referee.engine.older_saves import only_filled_in
from referee.engine.plans import concede, finish, skip
from referee.engine.play import Play
from referee.engine.play import Unforeseeable as Unforeseeable
from referee.engine.questions import ANSWERS, Question
from referee.engine.remembering import changing
from referee.engine.seats import OWN_SEAT, Sender, insist_own
from referee.engine.state import S
from referee.engine.verbs import Verb, parse
from referee.engine.visibility import Visibility
from referee.english import joined
from referee.errors import Invalid, Refused
from referee.language.commands import Command

T = TypeVar("T")
CORRECTING = {"set": correct, "recount": recount, "adjust": adjust, "concede": concede, "skip": skip, "finish": finish}
HOLD = ";"  # no verb that can be typed: its arguments are the rest of a line, waiting behind a question


class Diverged(Exception):
    """Repeating the interrupted line no longer leads to the saved state."""


class _Paused(Exception):
    pass


class _Abandoned(Exception):
    pass


class _TakenBack(Exception):
    pass


class Run(Play[S]):
    """Repeats `old` in silence, which must lead to `reached`, then runs `new`.

    A `blind` run is a trial: it rolls no new dice, and reads no secret but those of the seat that sent `new`.
    To spare time, one that has the `settled` state's JSON begins with nothing due, and a `brief` one ends with its
    last command, as soon as that stands.
    """

    def __init__(
        self,
        game: Game[S],
        state: S,
        seed: int,
        *,
        old: Sequence[Command] = (),
        reached: S | None = None,
        new: Sequence[Command] = (),
        blind: bool = False,
        settled: bytes = b"",
        brief: bool = False,
    ) -> None:
        super().__init__(state, game.rules_of_ownership)
        self.rules_of_counting = game.rules_of_counting
        self.game, self.seed, self.blind = game, seed, blind
        self.questions: Sequence[Question[Any]] = ()  # those open at the pause, in the order of going round
        self.secret = False
        self.released: list[Command] = []  # held lines whose question has just been settled
        self._commands, self._old, self._reached = [*old, *new], len(old), reached
        self._next = self._first = 0
        self._start, self._starts_settled, self._is_brief = settled, bool(settled), brief
        self._dropping = self._is_in_due = False

    def play_out(self) -> None:
        try:
            with changing():
                if self._starts_settled:
                    self._perform_next()
                while not (self._is_brief and self._next == len(self._commands)) and self._settle():
                    self._begin()
                    self._perform_next()
        except _Paused:
            return
        except (Invalid, Refused):
            if self._reached is None:
                raise
        if self._reached is not None:
            raise Diverged

    def _perform_next(self) -> None:
        self._is_in_due = False
        try:
            self._perform(self._take())
        except _Abandoned:
            self.say("The open question is dropped.")
        except _TakenBack:
            self._take_back()

    def _take_back(self) -> None:
        from referee.engine.differences import differences

        reached, self.state = self.state, msgspec.json.decode(self._start, type=type(self.state))
        self.spare_dice = []
        self.say("The question is given up, and the line that asked it is taken back.")
        if changes := differences(self.game, reached, self.state):
            self.instruct(f"Make the table match: {'. '.join(changes)}.")

    def may_take_back(self, seat: str | None) -> bool:
        """Whether that seat's `no` would take back the interrupted line: its own, for which no die was rolled."""
        used = self.used
        if not (self.game.no_takes_back and used) or used[0].verb in ANSWERS:
            return False
        return seat is None or all(it.seat == seat and it.verb not in ("dice", "roll") for it in used)

    @property
    def used(self) -> list[Command]:
        """The commands that the procedure under way has taken."""
        return self._commands[self._first : self._next]

    def start(self) -> Any:
        """After a pause: the state from which the procedure began, as a document."""
        return msgspec.json.decode(self._start)

    def resumed(self, command: Command, *, blind: bool, brief: bool) -> "Run[S]":
        """After a pause: a run that repeats the interrupted procedure, and reads on with the command."""
        start = msgspec.json.decode(self._start, type=type(self.state))
        settled = self._start if blind and not self._is_in_due else b""
        return Run(
            self.game,
            start,
            self.seed,
            old=self.used,
            reached=self.state,
            new=[command],
            blind=blind,
            settled=settled,
            brief=brief,
        )

    def _settle(self) -> bool:
        """Lets the game do what is due. Returns whether a command is waiting."""
        self._is_in_due = True
        while True:
            self._begin()
            try:
                self.game.due(self)
            except _Abandoned:
                if self._next > self._first:
                    continue
            except _TakenBack:
                self._take_back()
                continue
            self._discard_spare_dice()
            return self._next < len(self._commands)

    def _discard_spare_dice(self) -> None:
        if self.spare_dice:
            self.warn(f"Dice not needed: {' '.join(map(str, self.spare_dice))}.")
            self.spare_dice = []

    def _begin(self) -> None:
        self._discard_spare_dice()
        self.speaker = self.seat = self.asked = None
        self.forced = self._dropping = False
        self._start, self._first = msgspec.json.encode(self.state), self._next

    def _peek(self) -> Command | None:
        if self._reached is not None and self._next == self._old:
            if self.state != self._reached and not only_filled_in(self._reached, self.state, self.game.later_fields):
                raise Diverged
            self._reached, self.secret, self.released = None, False, []
            self.told, self.overruled, self.rolled, self.working = [], [], [], []
            self.happened = []
        return self._commands[self._next] if self._next < len(self._commands) else None

    def _take(self) -> Command:
        if self._reached is not None and self._next == self._old:
            raise Diverged
        self._next += 1
        command = self._commands[self._next - 1]
        if command.first_die is not None:
            self.state.rolls = command.first_die
        return command

    def _perform(self, command: Command) -> None:
        self.speaker, self.seat, self.forced = command.speaker, command.seat, command.forced
        self.player = command.speaker
        if self._is_built_in(command):
            CORRECTING[command.verb](self.game, self, command.arguments)
            return
        forms = self.game.forms(command.verb, self.state)
        self.insist(forms or command.verb not in ANSWERS, "no-question", "No question is open.")
        self.insist(forms, "not-now", f"`{command.verb}` has no use in this part of the game.")
        verb, arguments = parse(forms, command.arguments, self.state)
        self.require(verb.after_the_end or not self.game.winners(self.state), "game-over", "The game is over.")
        self._insist_on_sender(verb)
        has_left = verb.kind == "action" and self.speaker in self.state.conceded
        self.require(not has_left, "leaving", f"{self.speaker} has left the game.")
        if self.player is None and verb.kind == "action":
            self.player = self.game.turn(self.state)
        self.game.before(self, verb)
        verb.run(self, **arguments)
        self.game.after(self, verb)

    def _is_built_in(self, command: Command) -> bool:
        return command.verb in CORRECTING and command.verb not in self.game.own_words

    def _insist_on_sender(self, verb: Verb) -> None:
        sender = verb.sent_by or self.game.sent_by
        if sender is Sender.HOST:
            insist_own(self.seat, None, f"type `{verb.usage}`, as it decides for others too")
        elif sender is Sender.TURN and self.seat:
            turn = self.game.turn(self.state)
            self.insist(self.seat == turn, "out-of-turn", f"It is for {turn} to act, not {self.seat}.")

    def ask(self, question: Question[T]) -> T | None:
        self.ask_all([question])
        return question.answer

    def ask_all(self, questions: Sequence[Question[Any]]) -> None:
        waiting, held = list(questions), []
        while waiting := [question for question in waiting if self._stays_open(question)]:
            command = self._peek()
            if command is None:
                self.questions = waiting
                raise _Paused
            question = self._addressed(waiting, command)
            if command.verb == HOLD:
                self._insist_asked(question, waiting, command.seat)
                held.append(self._take())
            elif question.takes(self, command) or command.verb in ANSWERS:
                self._insist_asked(question, waiting, command.seat)
                if self._hear(question, self._take()):
                    waiting.remove(question)
            elif self._is_aside(command):
                self._aside(question, command)
            else:
                self._give_way(question, command, among_others=len(questions) > 1, waiting=waiting)
                waiting.remove(question)
        self.released += held

    def _stays_open(self, question: Question[Any]) -> bool:
        if question.is_open(self):
            return True
        if question.answer is None and question.if_none:
            self.say(question.if_none)
        return False

    def _addressed(self, waiting: Sequence[Question[Any]], command: Command) -> Question[Any]:
        """The first, as they go round. A seat's own comes before it, and so does that of a speaker who is forced."""
        own = (question for question in waiting if question.who == command.speaker)
        return next(own, waiting[0]) if command.seat or command.forced else waiting[0]

    def _insist_asked(self, question: Question[Any], waiting: Sequence[Question[Any]], seat: str | None) -> None:
        if seat and seat not in question.players(self):
            raise Refused(OWN_SEAT, f"That is for {joined(it.who for it in waiting)} to answer, not {seat}.")

    def _hear(self, question: Question[Any], command: Command) -> bool:
        self.secret, began = question.secret, self.seat
        self.seat = command.seat
        self.player = command.speaker if command.speaker in question.players(self) else question.who
        with self.speaking(command.speaker, forced=command.forced):
            over = self._answer(question, command)
        self.seat = began
        self.forced |= command.forced
        return over

    def _answer(self, question: Question[Any], command: Command) -> bool:
        if command.verb in ("yes", "no", "roll") and command.arguments:
            real_dice = " For the real dice, type `dice` and what they show." if command.verb == "roll" else ""
            raise Invalid(f"`{command.verb}` stands alone.{real_dice}")
        if not question.anyone and not command.seat:
            self.require_turn(question.who)
        if question.takes(self, command):
            return question.hear(self, command)
        self.insist(command.verb == "no", "open-question", f"`{command.verb}` doesn't answer this question.")
        if not (question.optional or command.forced) and self.may_take_back(command.seat):
            raise _TakenBack
        way_out = " `undo` takes back what led to it." if self.game.no_takes_back else ""
        self.require(question.optional, question.rule, f"This question needs an answer.{way_out}")
        question.declined(self)
        return True

    def _is_aside(self, command: Command) -> bool:
        forms = self.game.forms(command.verb, self.state)
        if len({verb.kind for verb in forms}) > 1:
            forms = [parse(forms, command.arguments, self.state)[0]]
        return self._is_built_in(command) or any(verb.kind == "aside" for verb in forms)

    def _aside(self, question: Question[Any], command: Command) -> None:
        if self._next == self._first:  # asked by `due` alone, which asks again afterwards
            raise _Abandoned
        outer = self.asked, self.seat
        self.asked = question.who
        with self.speaking(None, forced=False):
            self._perform(self._take())
        self.asked, self.seat = outer
        dropped = self._dropping or self.game.winners(self.state)
        if command.seat and self.game.is_correction(command.verb) and (dropped or not question.is_open(self)):
            self._insist_asked(question, [question], command.seat)
        if dropped:
            raise _Abandoned

    def _give_way(
        self, question: Question[Any], command: Command, *, among_others: bool, waiting: Sequence[Question[Any]]
    ) -> None:
        """A seat passes over no question but one that is its own alone, and never drops what others have entered."""
        if not question.gives_way and (forms := self.game.forms(command.verb, self.state)):
            parse(forms, command.arguments, self.state)
        if command.seat and (among_others or list(question.players(self)) != [command.seat]):
            raise Refused("open-question", f"{joined(it.who for it in waiting)} must first answer.")
        if not question.gives_way:
            with self.speaking(None, forced=command.forced):
                self.require(False, "open-question", f"{question.who} must first answer: {question.text}")
        question.declined(self)

    def let_stand(self) -> None:
        if self._is_brief and self._is_trying and self._next == len(self._commands):
            raise _Paused

    def drop_question(self) -> None:
        self._dropping = True

    def give_up(self) -> NoReturn:
        raise _Abandoned

    def may_read(self, seen_by: Visibility, owner: str | None) -> bool:
        return not self._is_trying or seen_by.allows(self._commands[-1].seat, owner)

    def may_check(self, seen_by: Visibility, owner: str | None) -> bool:
        return not self.blind or seen_by.allows(self._commands[-1].seat, owner)

    @property
    def _is_trying(self) -> bool:
        return self.blind and self._reached is None

    def roll(self, count: int, sides: int) -> list[int]:
        if self._is_trying:
            raise Unforeseeable
        dice = [die(self.seed, self.state.rolls + number, sides) for number in range(count)]
        self.state.rolls += count
        return dice
