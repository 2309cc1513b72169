"""What a rule function can do: change the state, require, tell the table, and ask it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Generic, NoReturn, TypeVar

from referee.blocks import Block, Line, Report
from referee.engine.older_secrecy import with_secret
from referee.engine.seats import insist_own
from referee.engine.state import S
from referee.engine.visibility import EVERYONE, Visibility
from referee.english import joined
from referee.errors import Refused
from referee.language.commands import Command
from referee.language.slots import Slot
from referee.reply import Term

T = TypeVar("T")


class Unforeseeable(Exception):
    """What follows depends on the referee's dice or on a secret, which this run may not look at."""


class Play(ABC, Generic[S]):
    """`state` is a copy, thrown away if the line is turned down. `speaker` is the player named before the colon.
    `seat` is the player whose seat sent the command, who is then the speaker too; it is None for the host.

    A line that a question interrupts runs again from its start when the answer comes, so a rule function depends on
    nothing but the state, its arguments and the answers.
    """

    def __init__(self, state: S, rules_of_ownership: Sequence[str] = ()) -> None:
        self.state, self._rules_of_ownership = state, rules_of_ownership
        self.rules_of_counting: Sequence[str] = ()
        self.speaker: str | None = None
        self.seat: str | None = None
        self.player: str | None = None  # whose move, answer or value the command is, for the log
        self.asked: str | None = None  # during an aside: who has the open question to answer
        self.forced = False
        self.told: list[Block] = []
        self.overruled: list[Refused] = []
        self.spare_dice: list[Any] = []
        self.rolled: list[str] = []
        self.working: list[Term] = []  # what a bare `why` shows afterwards
        self.happened: list[Any] = []  # the game's own records of what its rules did, for whoever checks a replay

    def require(self, holds: object, rule: str, otherwise: str) -> None:
        """A rule that `force` waives. The code after it must cope with its being broken."""
        if not holds and not (rule in self.rules_of_counting and self._takes_on_trust(self.player, otherwise)):
            refusal = Refused(rule, otherwise, forcible=self.seat is None or rule not in self._rules_of_ownership)
            if not (self.forced and refusal.forcible):
                raise refusal
            self.overruled.append(refusal)

    def require_means(self, payer: str, holds: object, rule: str, otherwise: str) -> None:
        """Likewise, for a price under any rule. It is waived for a player whose figures the referee has lost."""
        self.require(holds or self._takes_on_trust(payer, otherwise), rule, otherwise)

    def _takes_on_trust(self, player: str | None, otherwise: str) -> bool:
        doubt = Line(f"Taken on trust. By the referee's own count: {otherwise}", "quiet")
        if player in self.state.untracked and doubt not in self.told:
            self.told.append(doubt)
        return player in self.state.untracked

    def insist(self, holds: object, rule: str, otherwise: str) -> None:
        """A rule without which the state would make no sense. Nothing waives it."""
        if not holds:
            raise Refused(rule, otherwise)

    def let_stand(self) -> None:
        """Says that no rule can refuse the move from here on, so that a trial is spared the rest of the work."""

    def require_turn(self, name: str) -> None:
        """Refuses a line that somebody else speaks."""
        self.require(self.speaker in (None, name), "out-of-turn", f"It is for {name} to act, not {self.speaker}.")

    def act_for(self, owner: str | None, doing: str = "do that") -> None:
        """Says whose command this is, where it isn't simply the speaker's. Any other seat is refused, and with None,
        every seat."""
        insist_own(self.seat, owner, doing)
        self.player = owner

    def allows(self, requirements: Callable[..., object], *arguments: Any) -> bool:
        """Whether a function that changes nothing gets through its requirements, with none waived."""
        told = len(self.told)
        with self.speaking(None, forced=False):
            try:
                requirements(*arguments)
            except Refused:
                return False
            finally:
                del self.told[told:]
        return True

    @contextmanager
    def speaking(self, speaker: str | None, *, forced: bool) -> Iterator[None]:
        before = self.speaker, self.forced
        self.speaker, self.forced = speaker, forced
        try:
            yield
        finally:
            self.speaker, self.forced = before

    def say(self, text: str) -> None:
        """Announces what has happened."""
        self.told.append(Line(text))

    def report(self, subject: str, result: str) -> None:
        """Announces one result. Those in a row for one subject share a line: `Cutter: +4 Authority, +2 Trade`."""
        last = self.told[-1] if self.told else None
        if isinstance(last, Report) and last.subject == subject:
            self.told[-1] = Report(subject, (*last.results, result))
        else:
            self.told.append(Report(subject, (result,)))

    def instruct(self, text: str) -> None:
        """Says what the players must now do with their hands."""
        self.told.append(Line(text, "hands"))

    def warn(self, text: str) -> None:
        self.told.append(Line(text, "warning"))

    @abstractmethod
    def ask(self, question: "Question[T]") -> T | None:
        """The answer, or None if the question was declined or has no possible answer.

        An aside may change the state while the question is open: read what you need from it afterwards.
        """

    @abstractmethod
    def ask_all(self, questions: "Sequence[Question[Any]]") -> None:
        """Asks several players at once, one question each. Seats answer in any order, and the host in this one."""

    @abstractmethod
    def drop_question(self) -> None:
        """For an aside: gives up the open question, and what was left of the line that asked it."""

    @abstractmethod
    def give_up(self) -> NoReturn:
        """Leaves the rule function here, for a question that was declined and can't be done without."""

    @abstractmethod
    def may_read(self, seen_by: Visibility, owner: str | None) -> bool:
        """Whether what follows may depend on such a secret. In a trial, only if whoever is trying may see it."""

    def may_check(self, seen_by: Visibility, owner: str | None) -> bool:
        """The same for a requirement that changes nothing, which a trial also passes over when it repeats a line."""
        return self.may_read(seen_by, owner)

    @abstractmethod
    def roll(self, count: int, sides: int) -> list[int]:
        """The referee's own dice, from 1 to `sides`. Add what they show to `rolled`, for the log."""


class Question(ABC, Generic[T]):
    """`who` is asked `text` because of `rule`. `topic` is a game's own word for the question.

    `no` declines an `optional` question. Another action declines one that `gives_way`, as optional ones do unless
    told otherwise, and is refused by the rest. `seen_by` says who may read the answer in the log. `on_no` is what to
    announce where "declines" would be the wrong word, and `if_none` what to announce if it has no possible answer.
    """

    verbs: tuple[str, ...] = ()
    anyone = False  # whether the host may answer it in another name than `who`

    def __init__(
        self,
        who: str,
        text: str | Callable[[], str],
        rule: str,
        *,
        optional: bool = False,
        gives_way: bool | None = None,
        seen_by: Visibility = EVERYONE,
        secret: bool = False,
        topic: str = "",
        on_no: str = "",
        if_none: str = "",
    ) -> None:
        self.who, self._text, self.rule, self.topic = who, text, rule, topic
        self.optional, self.seen_by, self.on_no = optional, with_secret(seen_by, secret), on_no
        self.gives_way = optional if gives_way is None else gives_way
        self.if_none = if_none
        self.answer: T | None = None

    @property
    def text(self) -> str:
        return self._text() if callable(self._text) else self._text

    @property
    def secret(self) -> bool:
        return self.seen_by.is_secret

    def players(self, play: Play[Any]) -> Sequence[str]:
        """Whose seats may answer. Where `who` is no player, or has left, the whole table is asked."""
        names: list[str] = play.state.names
        return [self.who] if self.who in names and self.who not in play.state.conceded else names

    def is_open(self, play: Play[Any]) -> bool:
        """Tested before asking and after each aside. A question that needs no asking may set its own `answer`."""
        return True

    def takes(self, play: Play[Any], command: Command) -> bool:
        """Whether the command is an answer to this question."""
        return command.verb in self.verbs

    @abstractmethod
    def hear(self, play: Play[Any], command: Command) -> bool:
        """Reads a command that it takes into `answer`. Returns whether the question is over."""

    def declined(self, play: Play[Any]) -> None:
        """Called on `no`, and on giving way."""
        if self.optional:
            play.say(self.on_no or f"{self.who} declines: {self.text}")

    @abstractmethod
    def answers(self, play: Play[Any]) -> Iterable[str]:
        """Legal answers other than `no`, as lines. A sample will do where they are too many."""

    def slots(self, play: Play[Any]) -> Mapping[str, Slot[Any]]:
        """By verb, the slot whose options build the answers that `answers` only samples."""
        return {}

    def numbered(self, play: Play[Any]) -> list[str]:
        """The answers to list by number, as lines."""
        return []

    def with_verb(self, play: Play[Any], text: str) -> list[str]:
        """The lines that a bare answer could stand for."""
        return [f"{verb} {text}" for verb in self.verbs if verb in ("dice", "choose")]

    def hint(self, play: Play[Any]) -> str:
        """How to answer."""
        return joined(f"`{line}`" for line in self.answers(play))


def change(label: str, old: object, new: object) -> str:
    """`Bob 50 → 43`."""
    return f"{label} {old} → {new}"
