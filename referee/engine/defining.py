"""`define` for games of cards: one form, whose blanks are filled in on a line, by questions, or from a file."""

import re
from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from msgspec import Struct

from referee import direction
from referee.engine.blanks import NONE, RULE, Blank, BlankQuestion, Flaw, Values, demand, one_of
from referee.engine.definable import Definable, S, Written
from referee.engine.play import Play
from referee.engine.verbs import Verbs
from referee.english import joined
from referee.errors import Invalid
from referee.language.cursor import Cursor
from referee.language.keys import pairs_of, split_keys
from referee.language.names import fitting, fold, near_misses, resolve
from referee.language.signature import Parts
from referee.language.slots import Name, Offer, Slot, Words

if TYPE_CHECKING:
    from referee.storage.kept import Definitions

__all__ = ["LONGEST_NAME", "NONE", "RULE", "Blank", "CardName", "Flaw", "Form", "Values", "demand", "one_of"]

D = TypeVar("D", bound=Struct)
LONGEST_NAME = 40


class Form(Definable[tuple[str, Values], S], Generic[D, S]):
    """As a slot, it reads `NAME [KEY=VALUE]...`. The state lists its `record`s, each a name and the blanks' values, as
    `defined`. A card's name may not be one of `reserved`, nor hold one of `joining` as a word."""

    field = "defined"
    placeholder = "CARD"
    kind: str
    record: type[D]
    blanks: Sequence[Blank]
    joining: Collection[str] = ()

    @abstractmethod
    def names(self, state: S) -> Iterable[str]:
        """Every card, printed or defined."""

    @abstractmethod
    def present(self, state: S, name: str) -> D:
        """One of `names`, as it is played now."""

    @abstractmethod
    def reserved(self, state: S) -> Iterable[str]: ...

    @abstractmethod
    def text(self, state: S, name: str) -> str:
        """One of `names`, in English."""

    def check(self, card: D) -> None:
        """Raises a Flaw for a card that can't be played."""

    def check_table(self, state: S, card: D) -> None:
        """Raises a Flaw for a change that the game can't take now."""

    def mend(self, play: Play[S], card: D, old: D | None) -> None:
        """Brings the table in line with a card that has just been defined."""

    def read(self, text: str, state: S) -> tuple[str, Values]:
        parts = split_keys(text)
        name = self.spelt(state, " ".join(part for part in parts if "=" not in part))
        values: Values = {}
        for key, _, typed in (part.partition("=") for part in parts if "=" in part):
            try:
                self._fill(values, key, typed.strip("\"'"))
            except Invalid as error:
                raise Invalid(f"{key}: {error}") from None
        return name, values

    def options(self, at: Cursor[S]) -> list[Offer]:
        return [self.with_keys(CardName(self))]

    def with_keys(self, name: Slot[str, S]) -> Parts[S]:
        """As an option: the name, and then any of the blanks as KEY=VALUE."""
        return Parts("NAME [VALUES]", name=name, values=pairs_of({blank.key: blank.offered for blank in self.blanks}))

    def spelt(self, state: S, name: str) -> str:
        """A known card's proper name, or a usable new one."""
        for known in self.names(state):
            if fold(known) == fold(name):
                return known
        if problem := self.unusable(state, name):
            raise Invalid(f'A {self.kind} can\'t be called "{name}": {problem}.')
        return " ".join(map(str.capitalize, name.split())) if name.islower() else name

    def unusable(self, state: S, name: str) -> str:
        """Why a line could not name such a card. Empty if it could."""
        if direction.steers(name):
            return direction.UNFIT_FOR_A_NAME
        if mark := re.search(r'[,;:=|#"]', name):
            return f'"{mark[0]}" has its own meaning in a line'
        if re.search(r"^\d+( ?[x×*])?( |$)| [x×*] ?\d+( |$)", name, re.IGNORECASE):
            return "a list would read a count in it"
        if set(self.joining) & set(name.lower().split()) or fold(name) in ("", NONE, *map(fold, self.reserved(state))):
            return "a move would read it as something else"
        if len(name) > LONGEST_NAME or len(name.split()) > Name.most_words:
            return f"a name has at most {LONGEST_NAME} characters and {Name.most_words} words"
        return ""

    def _fill(self, values: Values, typed_key: str, text: str) -> None:
        blanks = {blank.key: blank for blank in self.blanks}
        key = resolve(typed_key, blanks, "key", prefer=(key for key, it in blanks.items() if not it.rare({})))
        if key in values:
            raise Invalid("it is given twice.")
        values[key] = blanks[key].slot.read(text, None)

    def values(self, card: D) -> Values:
        found = {blank.key: getattr(card, blank.key) for blank in self.blanks}
        return {blank.key: found[blank.key] for blank in self.blanks if blank.applies(found)}

    def _held(self, state: S, name: str) -> Values:
        defaults = {blank.key: blank.default for blank in self.blanks if blank.default is not None}
        return defaults | (self.values(self.present(state, name)) if name in self.names(state) else {})

    def _made(self, name: str, held: Values, given: Values) -> D:
        values = held | given
        for blank in self.blanks:
            key = blank.key
            if blank.applies(values):
                demand(key in values, key, f"{name} needs {key}= ({blank.meaning}).")
            else:
                demand(given.get(key, blank.otherwise) == blank.otherwise, key, f"Such a {self.kind} has no {key}.")
                values[key] = blank.otherwise
        card = self.record(name=name, **values)
        self.check(card)
        return card

    def defined(self, state: S) -> list[D]:
        """The state's own list of records."""
        records: list[D] = getattr(state, self.field)
        return records

    def _by_name(self, state: S) -> dict[str, D]:
        return {_name(card): card for card in self.defined(state)}

    def _store(self, state: S, name: str, card: D) -> None:
        setattr(state, self.field, [*(it for it in self.defined(state) if _name(it) != name), card])

    def verbs(
        self,
        example: str,
        summary: str = "adds or corrects a card: NAME alone, or with KEY=VALUE",
        when: Callable[[S], object] | None = None,
    ) -> Verbs:
        return super().verbs(example, summary, when)

    def settle(self, play: Play[S], definition: tuple[str, Values]) -> None:
        self.define(play, *definition)

    def define(self, play: Play[S], name: str, given: Values) -> None:
        """With nothing given, asks for every blank. Otherwise, only for those that a new card still lacks."""
        state, known = play.state, list(self.names(play.state))
        if name in known:
            play.act_for(None, f"correct a {self.kind} that the whole table plays by")
        if name not in known and (near := fitting(name, known)[:3] or near_misses(name, known)):
            play.warn(f"This is a new {self.kind}, beside {joined(near)}. A correction takes the whole name.")
        card = self._filled_in(play, name, dict(given))
        if card is None:
            return
        old = self.present(state, name) if name in self.names(state) else None
        self._store(state, name, card)
        play.say(self.text(state, name))
        if old:
            play.say(f"This replaces the {name} that the referee knew, for this game.")
        self.mend(play, card, old)

    def _filled_in(self, play: Play[S], name: str, given: Values) -> D | None:
        """After any question, a flaw has its blank asked again, so that the other answers are not lost."""
        held, everything, asked = self._held(play.state, name), not given, False

        def ask(blank: Blank) -> bool:
            answer = play.ask(BlankQuestion(play, name, blank, (held | given).get(blank.key)))
            if answer is not None:
                given[blank.key] = answer
            return answer is not None

        for blank in self.blanks:
            is_wanted = blank.applies(held | given) and not blank.rare(held | given)
            if is_wanted and (everything or blank.key not in held | given):
                asked = True
                if not ask(blank):
                    return None
        while True:
            try:
                card = self._made(name, held, given)
                self.check_table(play.state, card)
            except Flaw as flaw:
                if not asked:
                    raise
                play.warn(str(flaw))
                if not ask(next(blank for blank in self.blanks if blank.key == flaw.key)):
                    return None
            else:
                return card

    def describe(self, state: S, name: str) -> str:
        return self.text(state, name).removeprefix(name).lstrip(": ") if name in self._by_name(state) else ""

    def definitions(self, state: S) -> "Definitions":
        return {name: self.values(card) for name, card in self._by_name(state).items()}

    def saved(self, state: S) -> Iterator[tuple[str, str, Values]]:
        return ((f"[{index}]", _name(card), self.values(card)) for index, card in enumerate(self.defined(state)))

    def enter(self, state: S, written: Written) -> None:
        """A kept file that corrects a printed card needs only the keys that differ."""
        given: Values = {}
        for key, text in written.values.items():
            with written.blaming(key):
                self._fill(given, key, text)
        with written.blaming() if written.is_kept else written.blaming("name"):
            name = self.spelt(state, written.thing)
            if written.is_kept and name in self._by_name(state):
                raise Invalid("it is given twice.")
        try:
            card = self._made(name, self._held(state, name), given)
            if written.is_kept:  # a save's table is checked later, with its cards known
                self.check_table(state, card)
        except Flaw as flaw:
            with written.blaming(flaw.key):
                raise
        self._store(state, name, card)


class CardName(Slot[str, S]):
    """The NAME of a `define` line: a new one, or a known card's."""

    def __init__(self, form: Form[Any, S]) -> None:
        self.form = form

    def read(self, text: str, state: S) -> str:
        return self.form.spelt(state, text)

    def options(self, at: Cursor[S]) -> list[Offer]:
        kind = self.form.kind
        new = Words[S](f"a new {kind}'s name", f"New {kind.capitalize()}", Name.most_words)
        is_a_seat = at.private and at.speaker  # only the host corrects a known one
        return [new] if is_a_seat else [new, Name(kind, self.form.names)]


def _name(card: Any) -> str:
    return str(card.name)
