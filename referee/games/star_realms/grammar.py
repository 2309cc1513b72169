"""How abilities are written, on printed cards and in `define` alike.

    trade 2, draw 1                 one effect and then another
    trade 2 | combat 3              one side or the other; `or` does as well
    combat 4 & if bases 2: draw 1   two separate abilities

A head, such as `if bases 2:`, governs the rest of its side. Brackets group. The `effects` package declares each word
and each head once, with its English and its deed.
"""

import re
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from msgspec import Struct

from referee.errors import Invalid
from referee.games.star_realms.cards import FACTIONS
from referee.language.effects import Effect, Vocabulary
from referee.language.names import fitting, resolve
from referee.language.slots import Name, Number, Slot

F = TypeVar("F", bound=Callable[..., Any])
MOST = 99
DEEPEST = 6
PLACES = {
    "discard": "in your discard pile",
    "top": "on top of your deck",
    "hand": "in your hand",
    "play": "straight into play",
    "deck": "shuffled into your deck",
}


class Factions(Slot[str, object]):
    """One faction, or several with `/` between them."""

    def read(self, text: str, state: object) -> str:
        return "/".join(dict.fromkeys(resolve(part.strip(), FACTIONS, "faction") for part in text.split("/")))

    def completions(self, start: str, state: object) -> list[str]:
        return fitting(start, FACTIONS)


class Deed(Struct, frozen=True):
    """What a word does with its arguments. It may ask a question, always or only to aim among several opponents.

    One that is `timed` costs something or grows during the turn, so its owner says when. A trait has no `action`.
    A condition or a trigger has a `test`.
    """

    action: Callable[..., Any] | None
    asks: bool = False
    aims: bool = False
    timed: bool = False
    english: Callable[..., str] | None = None
    test: Callable[..., object] | None = None


_SLOTS: dict[str, Slot[Any, None]] = {
    "n": Number(1, MOST),
    "faction": Name("faction", FACTIONS),
    "factions": Factions(),
    "kind": Name("kind of card", ("ship", "base", "ship/base", "card")),
    "place": Name("place", PLACES),
}
_COMMONEST = (
    "trade", "combat", "authority", "draw", "recycle", "scrap-own", "scrap-and-draw", "scrap-hand", "scrap-row",
    "destroy-base", "free-ship", "copy-ship", "top-deck", "foe-discards", "ally-to-all",
)  # fmt: skip
EFFECTS = Vocabulary[Deed]("effect", _SLOTS, hint="`? effect words` lists them.", prefer=_COMMONEST)
HEADS = Vocabulary[Deed]("head", _SLOTS, hint="`? effect words` lists them.")


BOOKS: list[Callable[[], Iterator[object]]] = []  # each step through one declares more of the words


def declare_words(until: str = "") -> None:
    """All of them, or as many as it takes to know that effect."""
    for _ in () if until in EFFECTS else (chapter for book in BOOKS for chapter in book()):
        if until in EFFECTS:
            return


def declaring(vocabulary: Vocabulary[Deed]) -> Callable[..., Callable[[F], F]]:
    def word(
        usage: str,
        english: str | Callable[..., str],
        *,
        see: str = "",
        asks: bool = False,
        aims: bool = False,
        timed: bool = False,
        **slots: Any,
    ) -> Callable[[F], F]:
        """`english` is a template of the arguments, or a function of them."""

        def declare(action: F) -> F:
            template, worded = (english, None) if isinstance(english, str) else ("", english)
            vocabulary.declare(usage, template, Deed(action, asks, aims, timed, worded), see=see, **slots)
            return action

        return declare

    return word


effect, head = declaring(EFFECTS), declaring(HEADS)


class Clause(Struct, frozen=True):
    """An ability within another, under a head or only in brackets."""

    head: Effect[Deed] | None
    body: "Ability"


Step = Effect[Deed] | Clause


class Ability(Struct, frozen=True, dict=True):
    """Steps in order, or a choice between several such `sides`."""

    sides: tuple[tuple[Step, ...], ...]

    def words(self) -> tuple[Effect[Deed], ...]:
        """Every effect and head, however deep."""
        return self._words

    @cached_property
    def _words(self) -> tuple[Effect[Deed], ...]:
        return tuple(self._each_word())

    def _each_word(self) -> Iterator[Effect[Deed]]:
        for step in (step for side in self.sides for step in side):
            if isinstance(step, Clause):
                yield from filter(None, [step.head])
                yield from step.body.words()
            else:
                yield step

    def has(self, word: str) -> bool:
        return any(it.name == word for it in self.words())

    def amount(self, word: str) -> int:
        return sum(it.amount for it in self.words() if it.name == word)

    @property
    def either(self) -> bool:
        return len(self.sides) > 1

    @cached_property
    def has_choice(self) -> bool:
        return self.either or any(isinstance(step, Clause) and step.body.has_choice for step in self.sides[0])

    def under(self, start: str) -> tuple[Effect[Deed] | None, "Ability"]:
        """If all of it stands under a head that starts so: that head, and the rest."""
        (step, *more), *others = self.sides
        if isinstance(step, Clause) and step.head and step.head.name.startswith(start) and not (more or others):
            return step.head, step.body
        return None, self

    @property
    def english(self) -> str:
        between = "; or " if any(len(side) > 1 for side in self.sides) else " or "
        return between.join(", ".join(_in_english(step, len(side) == 1) for step in side) for side in self.sides)

    def __str__(self) -> str:
        return " | ".join(", ".join(map(_written, side)) for side in self.sides)


def english_of(word: Effect[Deed]) -> str:
    if word.does.english:
        return word.does.english(**word.arguments)
    return word.english()


def _in_english(step: Step, is_alone: bool) -> str:
    if not isinstance(step, Clause):
        return english_of(step)
    if step.head:
        return f"{english_of(step.head)} {step.body.english}"
    return step.body.english if is_alone else f"({step.body.english})"


def _written(step: Step) -> str:
    if not isinstance(step, Clause):
        return _spelt(step)
    if not step.head:
        return f"({step.body})"
    name = re.sub("^(if|per|on)-", r"\1 ", _spelt(step.head))
    return f"{name}: ({step.body})" if step.body.either else f"{name}: {step.body}"


def _spelt(word: Effect[Deed]) -> str:
    forms = (form for form, _ in word.word.signature.forms)
    form = next(it for it in forms if {part.lower() for part in it if part.isupper()} == word.arguments.keys())
    return " ".join([word.name, *(str(word.arguments[part.lower()]) if part.isupper() else part for part in form)])


@lru_cache(maxsize=2048)
def abilities(text: str) -> tuple[Ability, ...]:
    """The separate abilities of a text, of which an empty one has none. Raises Invalid."""
    found = []
    for part in filter(str.strip, text.split("&")):
        tokens = [it.strip() for it in re.split(r"([(),|:])", part) if it.strip()]
        found.append(_choice(tokens, 0))
        if tokens:
            raise Invalid(f'"{tokens[0]}" is out of place in "{part.strip()}".')
    return tuple(found)


def _choice(tokens: list[str], depth: int) -> Ability:
    sides = [_side(tokens, depth)]
    while tokens[:1] == ["|"]:
        tokens.pop(0)
        sides.append(_side(tokens, depth))
    return _unbracketed(sides)


def _unbracketed(sides: list[tuple[Step, ...]]) -> Ability:
    inner = [it[0].body if len(it) == 1 and isinstance(it[0], Clause) and not it[0].head else None for it in sides]
    return Ability(
        tuple(it for side, body in zip(sides, inner, strict=True) for it in (body.sides if body else [side]))
    )


def _side(tokens: list[str], depth: int) -> tuple[Step, ...]:
    if depth > DEEPEST:
        raise Invalid(f"An ability has at most {DEEPEST} heads and brackets within each other.")
    steps: list[Step] = []
    while tokens and tokens[0] not in ("|", ")"):
        token = tokens.pop(0)
        if token == "(":
            steps.append(Clause(None, _choice(tokens, depth + 1)))
            if not tokens:
                raise Invalid("A bracket is never closed.")
            tokens.pop(0)
        elif tokens[:1] == [":"]:
            tokens.pop(0)
            declare_words()
            word = HEADS.read(re.sub(r"(?i)^(if|per|on) +", r"\1-", token))
            steps.append(Clause(word, _unbracketed([_side(tokens, depth + 1)])))
        elif token != ",":
            declare_words(until=token.split()[0])
            steps.append(EFFECTS.read(token))
    if not steps:
        raise Invalid("An effect is missing. `? effect words` lists them.")
    return tuple(steps)
