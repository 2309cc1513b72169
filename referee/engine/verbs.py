"""A verb is declared once. The declaration gives its parser, its help, its completions and its legal moves."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, Literal, TypeVar

from msgspec import Struct

from referee.engine.older_secrecy import with_secret
from referee.engine.seats import Sender
from referee.engine.visibility import EVERYONE, OWNER, Visibility
from referee.english import joined
from referee.errors import Invalid
from referee.language.signature import Signature
from referee.language.slots import Misfit, Slot

F = TypeVar("F", bound=Callable[..., Any])

# A look changes nothing and is not logged. An aside leaves a question open. An action declines it, or is refused.
Kind = Literal["look", "aside", "action"]


class Verb(Struct, frozen=True, kw_only=True):
    word: str
    signature: Signature
    summary: str
    kind: Kind
    run: Callable[..., Any]
    example: str
    candidates: Callable[[Any], Iterable[str]] | None
    when: Callable[[Any], object] | None
    seen_by: Visibility
    after_the_end: bool
    must_finish: bool
    needs: str = ""
    sent_by: Sender | None = None
    claims: Callable[[str], object] | None = None

    @property
    def secret(self) -> bool:
        """Whether all of its arguments are, always."""
        return self.seen_by == OWNER

    @property
    def usage(self) -> str:
        return f"{self.word} {self.signature.text}".strip()


class Verbs(list[Verb]):
    """The verbs of one rulebook chapter. Several may share a word: the first whose signature fits is meant.

    `needs` is what they all need that a ledger doesn't keep, such as "map".
    """

    def __init__(self, verbs: Iterable[Verb] = (), *, needs: str = "") -> None:
        super().__init__(verbs)
        self.needs = needs

    def add(
        self,
        usage: str,
        summary: str,
        kind: Kind = "action",
        *,
        example: str = "",
        candidates: Callable[[Any], Iterable[str]] | None = None,
        when: Callable[[Any], object] | None = None,
        seen_by: Visibility = EVERYONE,
        secret: bool = False,
        after_the_end: bool = False,
        must_finish: bool = False,
        needs: str | None = None,
        sent_by: Sender | None = None,
        claims: Callable[[str], object] | None = None,
        **slots: Slot[Any],
    ) -> Callable[[F], F]:
        """Declares the decorated rule function, which gets the play and then the arguments by name.

        - `candidates(state)` gives the likeliest whole lines. `moves` lists those of them that are legal.
        - `when(state)` limits the verb to a part of the game, in which it shadows others of the same word.
        - `seen_by` says who may read its arguments in the log. A secret stays out of the prompt's history too.
        - `after_the_end` lets it work once the game is over.
        - `must_finish` refuses the line at once if it pauses at a question after which no answer lets it go on.
        - `sent_by` says whose seat may send it, where that differs from the game's `sent_by`.
        - `claims(arguments)` is for a verb of the table that shares its word: whether the command is meant for it.
        - `needs` takes the place of the chapter's: "" if the verb does without that, so that a ledger has it too.
        """
        word, _, signature = usage.partition(" ")

        def declare(run: F) -> F:
            self.append(
                Verb(
                    word=word,
                    signature=Signature(signature, slots),
                    summary=summary,
                    kind=kind,
                    run=run,
                    example=example,
                    candidates=candidates,
                    when=when,
                    seen_by=with_secret(seen_by, secret),
                    after_the_end=after_the_end,
                    must_finish=must_finish,
                    sent_by=sent_by,
                    claims=claims,
                    needs=self.needs if needs is None else needs,
                )
            )
            return run

        return declare


class Unfinished(str):
    """The first arguments of one form of a verb, for trying its rule on. `read` gives them all, some as stand-ins."""

    verb: Verb
    read: Callable[[Any], dict[str, Any]]


def in_scope(verbs: Iterable[Verb], word: str, state: Any) -> list[Verb]:
    """The verbs that this word means now."""
    named = [verb for verb in verbs if verb.word == word]
    return [verb for verb in named if verb.when and verb.when(state)] or [verb for verb in named if not verb.when]


def parse(forms: Sequence[Verb], text: str, state: Any) -> tuple[Verb, dict[str, Any]]:
    """The form that the arguments fit, with their values."""
    if isinstance(text, Unfinished):
        return text.verb, text.read(state)
    complaints: list[Invalid] = []
    for verb in forms:
        try:
            return verb, verb.signature.read(text, state)
        except Invalid as error:
            complaints.append(error.with_traceback(None))
    for verb in forms:
        with suppress(Invalid):
            if (terse := verb.signature.without_small_words(text)) != text:
                return verb, verb.signature.read(terse, state)
    for complaint in complaints:
        if not isinstance(complaint, Misfit):
            raise complaint
    usage = f"Type {joined((f'`{verb.usage}`' for verb in forms), 'or')}"
    example = f", such as `{forms[0].example}`" if forms[0].example else ""
    raise Invalid(f"{complaints[0]} {usage}{example}.".strip())
