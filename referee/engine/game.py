"""What a game declares to the core: its parts, its set-up and its turn. presentation.py has the rest."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from referee.engine.chapters import Chapters
from referee.engine.definable import Keepable, adopt_all, all_definitions
from referee.engine.mendable import Mendable
from referee.engine.paths import Found, Path, Paths, Setter
from referee.engine.play import Play
from referee.engine.presentation import Figure, Presentation
from referee.engine.questions import Question
from referee.engine.seats import Sender
from referee.engine.state import S
from referee.engine.sums import Calculator
from referee.engine.verbs import Verb, in_scope
from referee.language.slots import Number, YesNo

if TYPE_CHECKING:
    from referee.engine.transcript import Transcript
    from referee.storage.kept import Definitions, Kept

__all__ = ["Figure", "Game"]

_IN_EVERY_GAME = Paths()
_IN_EVERY_GAME.field("lenient", "whether a broken rule only brings a warning", "lenient", YesNo())
_IN_EVERY_GAME.setter("round", Number(1))(lambda play, value: setattr(play.state, "round", value))


class Game(Presentation[S], Mendable[S]):
    """`id` names its folders. `options` is a Struct of keys. `hints` answers words that players expect to be verbs.

    `corrections` are the asides that stand even if the line that they interrupt is then refused. `phases` are those
    that `end to` can reach. A refusal by one of the `rules_of_timing` means "not now", so `help` sets the verb aside.
    `options_not_kept` describe one evening, such as where the players sit, so `keep` leaves them out.
    `definable` lists the kinds of thing that the table can define, which are then kept, adopted and restored.
    Each item in the list of one of the `piecemeal_verbs` could be a move of its own, so a tap plays it at once.
    With the first of the `ending_verbs` that is legal, a player stops acting.

    `sent_by` says whose seat may send a verb that doesn't say so itself. The `rules_of_ownership` say whose turn or
    piece something is, so a seat can't overrule them.
    """

    id: str
    title: str
    seats: range
    state_type: type[S]
    options: type[Struct]
    verbs: Sequence[Verb]
    path_groups: Sequence[Paths]
    calculators: Sequence[Calculator] = ()
    definable: Sequence[Keepable[S]] = ()
    track = "full"
    phases: Sequence[str] = ()
    rules_of_timing: Sequence[str] = ("not-now", "open-question", "game-over")
    hints: Mapping[str, str] = {}
    corrections: Sequence[str] = ("set",)
    rare_verbs: Sequence[str] = ()  # typed in full, so that they take no abbreviation and no name from older games
    verbs_in_shortcuts: Sequence[str] = ()  # `shortcuts` has all their lines, so their own buttons are folded away
    piecemeal_verbs: Sequence[str] = ()
    ending_verbs: Sequence[str] = ("end",)
    options_not_kept: Sequence[str] = ()
    sent_by = Sender.TURN
    rules_of_ownership: Sequence[str] = ("out-of-turn",)
    words_free_as_names: Sequence[str] = ()  # verbs and paths of the game that a player may still be called
    later_fields: Sequence[str] = ()  # of the state, which older saves lack though an interrupted line sets them
    no_takes_back = False  # whether `no`, to a question that needs an answer, takes back the line that asked it

    @abstractmethod
    def set_up(self, names: list[str], options: Any) -> S:
        """The state at the start."""

    def set_up_for(self, first: int, names: list[str], options: Any) -> S:
        """The state at the start, if the player with that index begins."""
        return self.set_up(names[first:] + names[:first], options)

    @abstractmethod
    def restore(self, state: S) -> None:
        """Checks a state that a person may have edited, and mends its spellings. Raises Invalid, naming the key."""

    def restore_whole(self, state: S) -> None:
        """The table's definitions first, since the rest may name them."""
        for kind in self.definable:
            kind.restore(state)
        self.restore(state)

    def due(self, play: Play[S]) -> None:
        """Does and asks whatever the state calls for unprompted, such as a turn's opening roll.

        It runs whenever no question is open, so it must do nothing the second time. Its first question is plain
        state: it is not saved, and is asked afresh after each aside.
        """

    def before(self, play: Play[S], verb: Verb) -> None:
        """Runs ahead of each of the game's verbs, once its arguments are read."""

    def after(self, play: Play[S], verb: Verb) -> None:
        """Runs once one of the game's verbs is done, as part of its line. Unlike `due`, it may ask in mid-change."""

    @abstractmethod
    def turn(self, state: S) -> str:
        """Who has to act while no question is open."""

    def awaited(self, state: S) -> Sequence[str]:
        """Whom the table waits for while no question is open: several, where they act at the same time."""
        return [self.turn(state)]

    def cut_short(self, state: S, done: Sequence[str]) -> Sequence[str]:
        """Who is still acting, and would be stopped too by an `end` from the players who are `done`."""
        return ()

    def stops_short(self, state: S, ended: str, target: str, speaker: str | None) -> bool:
        """Whether `end to` must stop after an `end` in the phase `ended`, though this is not its `target`."""
        return False

    def active(self, state: S, question: Question[Any] | None) -> str:
        return question.who if question else self.turn(state)

    @abstractmethod
    def phase(self, state: S) -> str: ...

    @abstractmethod
    def winners(self, state: S) -> list[str]:
        """Empty until the game is over."""

    def short_form(self, state: S, text: str) -> str:
        """The command meant by text that has no verb, such as `3s v`; empty if there is none."""
        return ""

    def other_names(self, state: S) -> Mapping[str, Sequence[str]]:
        """For table talk: what else each thing on the table may be called now, as `c1` may be "colony ship"."""
        return {}

    def facts_about(self, state: S) -> Mapping[str, Sequence[str]]:
        """For table talk: public words that tell a thing from its like, such as its owner and its place.

        Under a verb stand words for what makes that move now, such as the unit on turn.
        """
        return {}

    def definitions(self, state: S) -> "Definitions":
        """What the table has defined, for `keep`: each thing's values by key, as they would be typed."""
        return all_definitions(self.definable, state)

    def adopt(self, state: S, kept: "Kept") -> None:
        """Gives a new state the `kept.things`. Read them within `kept.blaming`, so that a mistake is placed."""
        adopt_all(self.definable, state, kept)

    def template(self, state: S) -> "Definitions":
        """For `keep NAME template`: all that could be defined, with blank values, which `adopt` passes over."""
        return {}

    def guide_to_kept(self) -> Sequence[str]:
        """Lines that explain the keys, at the head of a kept file."""
        return ()

    def describe(self, state: S, name: str) -> str:
        return next(filter(None, (kind.describe(state, name) for kind in self.definable)), "")

    def transcribe(self, text: str, seat: Callable[[Sequence[str]], list[str]]) -> "Transcript":
        """For the game with an `importing` folder: another program's log as lines. `seat` gives usable names."""
        raise NotImplementedError

    def ledger(self) -> "Game[Any] | None":
        """This game with only its accounts kept, whose `track` is "ledger"."""
        return None

    def tracked_as(self, track: str) -> "Game[Any]":
        """This game as it was tracked before the table dropped to scores."""
        return self if track == self.track else self.ledger() or self

    def is_correction(self, verb: str) -> bool:
        return verb in self.corrections or (verb == "adjust" and verb not in self.own_words)

    def for_sums(self, state: S) -> S | None:
        """The state that fills in `calc` and `odds`."""
        return state

    def owner_of(self, state: S, found: Found) -> str | None:
        """Whose value that is. None for the table's."""
        return self.turn(state) if found.path.of_turn else self.owner(state, found.named)

    def holds_line(self, question: Question[Any]) -> bool:
        """Whether the rest of a line that meets this question waits for its answer, instead of being refused."""
        return False

    def people(self, state: S) -> list[str]:
        """Who can have a phone: not an opponent that the rules play."""
        return state.names

    def speakers(self, state: S) -> list[str]:
        """Who may stand before a line's colon."""
        return state.names

    def forms(self, word: str, state: S) -> list[Verb]:
        """The verbs that this word means now."""
        return in_scope(self.verbs_by_chapter.named(word, state), word, state)

    @cached_property
    def verbs_by_chapter(self) -> Chapters:
        return Chapters.of(self.verbs)

    @cached_property
    def own_words(self) -> frozenset[str]:
        """Where the core has a verb of the same word, the game's is meant."""
        return frozenset(self.verbs_by_chapter.words)

    @cached_property
    def paths(self) -> list[Path]:
        common = Paths()
        common.value("active", "who has to act", "out-of-turn", self.active, of_question=True)
        common.value("phase", "the phase", "paths", self.phase)
        common.value("round", "the round, from 1", "paths", lambda state: state.round)
        common.value("winners", "who has won; empty until the game is over", "game-over", self.winners)
        last = Paths()
        last.value("track", "how much is tracked", "score-only", lambda _: self.track, of_the_table=True)
        last.value("PLAYER.name", "the player's name", "renaming", lambda _, player: player.name, of_the_table=True)
        return [path for group in (common, _IN_EVERY_GAME, *self.path_groups, last) for path in group.declared]

    @cached_property
    def setters(self) -> dict[str, Setter]:
        return {
            pattern: setter
            for group in (_IN_EVERY_GAME, *self.path_groups)
            for pattern, setter in group.setters.items()
        }
