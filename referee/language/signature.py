"""A signature, such as `PLANET [from PLACE] [only]`, is both the help text and the parser.

Capitals are slots, passed on under their lower-case names. Other words and commas stand for themselves. Brackets
mark what may be left out; a bracket with words alone becomes a flag (`[on top]` gives `on_top=True`).
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import pairwise, product
from typing import Any

from referee.errors import Invalid
from referee.language.cursor import Cursor
from referee.language.names import fitting
from referee.language.slots import Misfit, Offer, S, Slot, T, Text

_TOKEN = re.compile(r",|[^\s,]+")
SMALL_WORDS = frozenset({"a", "an", "the", "my", "to", "on", "turn", "phase"})
_Spans = list[tuple[str, str]]

WORDS_TOO_MANY = 8  # a last argument may get so many more than it can hold, for its slot to complain of


class Signature:
    def __init__(self, text: str, slots: Mapping[str, Slot[Any]]) -> None:
        self.text, self.slots = text, slots

    @cached_property
    def forms(self) -> list[tuple[list[str], dict[str, bool]]]:
        """Each way to fill the brackets, with its flags. Those with most fixed words are tried first."""
        choices: list[list[tuple[list[str], str]]] = []
        for optional, required in re.findall(r"\[(.*?)]|([^\[\]]+)", self.text):
            words = _TOKEN.findall(optional or required)
            flag = "_".join(words) if optional.islower() else ""
            choices.append([(words, flag), ([], "")] if optional else [(words, "")])
        forms = [
            ([word for words, _ in picked for word in words], {flag: True for _, flag in picked if flag})
            for picked in product(*choices)
        ]
        return sorted(forms, key=lambda form: -sum(not word.isupper() for word in form[0]))

    @cached_property
    def _fixed_words(self) -> list[set[str]]:
        return [{word for word in words if not word.isupper()} for words, _ in self.forms]

    def read(self, text: str, state: Any) -> dict[str, Any]:
        """The arguments by name."""
        return self._reading(text, state)[0]

    def as_typed(self, text: str, state: Any) -> dict[str, str]:
        """The words that `read` gives to each slot."""
        return dict(self._reading(text, state)[1])

    def _reading(self, text: str, state: Any) -> tuple[dict[str, Any], _Spans]:
        """Of the readings that fail, the one that got furthest gives the complaint."""
        tokens = list(_TOKEN.finditer(text))
        complaint: Invalid = Misfit("")
        best = (False, -1, -1)
        typed = {token[0].lower() for token in tokens}
        for (words, flags), fixed in zip(self.forms, self._fixed_words, strict=True):
            if len(words) > len(tokens) or not fixed <= typed:
                continue
            for spans in self._splits(words, tokens):
                values: dict[str, Any] = {}
                try:
                    for name, part in spans:
                        values[name] = self.slots[name].read(part, state)
                except Invalid as error:
                    progress = (not isinstance(error, Misfit), len(words) - len(spans), len(values))
                    if progress > best:
                        complaint, best = error.with_traceback(None), progress
                else:
                    return values | flags, spans
        raise complaint

    def without_small_words(self, text: str) -> str:
        """A second try for what people say aloud: `2 scouts and a viper`, `r1 to 4.1`, `ark, sell bubble`."""
        if "=" in text or any(isinstance(slot, Text) for slot in self.slots.values()):
            return text  # a definition, or a name of the players' own, keeps every word
        own = set(re.findall("[a-z]+", self.text))
        words = [
            "," if word.lower() == "and" and "and" not in own else word
            for word in _TOKEN.findall(text)
            if word.lower() in own or word.lower() not in SMALL_WORDS
        ]
        kept = [word for word, following in pairwise([*words, ""]) if word != "," or following.lower() not in own]
        return " ".join(kept).replace(" ,", ",")

    def _splits(self, words: list[str], tokens: list[re.Match[str]]) -> Iterator[_Spans]:
        """Every way to share the tokens out among the slots, short arguments first."""
        if not words or not tokens:
            if not words and not tokens:
                yield []
            return
        word, *rest = words
        if len(tokens) < len(words):
            return
        if not word.isupper():
            if tokens[0][0].lower() == word:
                yield from self._splits(rest, tokens[1:])
            return
        name = word.lower()
        longest = min(self.slots[name].most_words, len(tokens) - len(rest)) if rest else len(tokens)
        room = sum(self.slots[it.lower()].most_words if it.isupper() else 1 for it in rest) + WORDS_TOO_MANY
        for length in range(min(longest, max(1, len(tokens) - room)) if rest else longest, longest + 1):
            for spans in self._splits(rest, tokens[length:]):
                yield [(name, _text_of(tokens[:length])), *spans]

    def completions(self, start: str, state: Any) -> list[str]:
        """The names that `start` could grow into, anywhere in the signature."""
        names = [name for slot in self.slots.values() for name in slot.completions(start, state)]
        return names or fitting(start, re.findall(r"[a-z]+(?: [a-z]+)*", self.text))


def _text_of(tokens: list[re.Match[str]]) -> str:
    return tokens[0].string[tokens[0].start() : tokens[-1].end()]


class Phrase(Slot[T, S]):
    """An argument with a signature of its own, such as each `CARD [on top]` of a list."""

    def __init__(self, signature: str, build: Callable[..., T], **slots: Slot[Any, S]) -> None:
        self.signature, self.build = Signature(signature, slots), build

    def read(self, text: str, state: S) -> T:
        try:
            return self.build(**self.signature.read(text, state))
        except Misfit as error:
            raise Misfit(str(error) or f'"{text}" is not of the form {self.signature.text}.') from None

    def completions(self, start: str, state: S) -> list[str]:
        return self.signature.completions(start, state)

    def options(self, at: Cursor[S]) -> Iterable[Offer]:
        return [self]


class Parts(Phrase[str, S]):
    """As an option: how to build an argument that a slot reads in a way of its own, such as `Parts("N KIND", ...)`.

    A word that ends in `=` is joined to what follows it.
    """

    def __init__(self, signature: str, **slots: Slot[Any, S]) -> None:
        super().__init__(signature, str, **slots)

    def read(self, text: str, state: S) -> str:
        return text
