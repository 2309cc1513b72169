"""Holding what the rules did against the facts of one action."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from referee.english import plural
from referee.games.star_realms.cards import TEXTS
from referee.games.star_realms.happenings import Happening, What
from referee.games.star_realms.importing.actions import Fact
from referee.games.star_realms.sets import every_card

AMOUNTS = (What.TRADE, What.COMBAT, What.AUTHORITY, What.OWED)


class Account:
    """How much of each fact is still unexplained. Never changed once made."""

    def __init__(self, facts: Sequence[Fact], left: Sequence[int] | None = None) -> None:
        self.facts = facts
        self.left = [abs(it.amount) for it in facts] if left is None else left

    @property
    def open(self) -> list[Fact]:
        """Hints included."""
        return [fact for fact, left in zip(self.facts, self.left, strict=True) if left]

    @property
    def owed(self) -> list[Fact]:
        return [fact for fact in self.open if not fact.hint]

    def cards(self, what: What) -> list[str]:
        return [fact.card for fact in self.open if fact.what is what]

    def after(self, happened: Iterable[Happening]) -> tuple["Account", list[Happening]]:
        """What is left once these are struck off, and those of them that the log should state and doesn't."""
        left, unstated = list(self.left), []
        for happening in happened:
            if not self._strike(happening, left) and not happening.quiet:
                unstated.append(happening)
        return Account(self.facts, left), unstated

    def _strike(self, happening: Happening, left: list[int]) -> bool:
        wanted = abs(happening.amount)
        for rows in self._rows_for(happening, left):
            if sum(left[row] for row in rows) >= wanted:
                for row in sorted(rows, key=lambda row: left[row] != wanted):
                    taken = min(wanted, left[row])
                    left[row], wanted = left[row] - taken, wanted - taken
                return True
        return False

    def _rows_for(self, happening: Happening, left: list[int]) -> Iterator[list[int]]:
        """The groups of facts that could state it, the best first."""
        what, facts = happening.what, self.facts
        rows = [row for row, fact in enumerate(facts) if left[row] and fact.what is what]
        if what not in (*AMOUNTS, What.DRAWN, What.SHUFFLED):
            yield sorted((row for row in rows if facts[row].card == happening.card), key=lambda row: facts[row].hint)
            return
        rows = [row for row in rows if facts[row].player == happening.player]
        if what in AMOUNTS:
            yield from self._amounts(happening, rows)
            return
        # A draw must come on the same side of a shuffle.
        own = [row for row, fact in enumerate(facts) if (fact.what, fact.player) == (What.SHUFFLED, happening.player)]
        before = max((row for row in own if not left[row]), default=-1)
        after = min((row for row in own if left[row]), default=len(facts))
        yield [row for row in rows if before < row <= after]

    def _amounts(self, happening: Happening, rows: list[int]) -> Iterator[list[int]]:
        """A gain has a line of its own, unless its card counts things, which the app adds up in its own way."""
        facts = self.facts
        rows = [row for row in rows if (facts[row].amount > 0) == (happening.amount > 0)]
        if happening.amount < 0:
            yield rows
            return
        alike = rows if _says(happening.card, "per ") else [it for it in rows if facts[it].amount == happening.amount]
        yield [row for row in alike if facts[row].card == happening.card]
        yield [row for row in alike if not facts[row].card or _says(happening.card, "repeat-ally")]


@cache
def _says(card: str, words: str) -> bool:
    return card in every_card() and any(words in getattr(every_card()[card], key) for key in TEXTS)


def in_words(happening: Happening) -> str:
    what, amount = happening.what, happening.amount
    if what in AMOUNTS:
        return f"{amount:+} {what.value} for {happening.player}" + (f" from {happening.card}" if happening.card else "")
    if what is What.DRAWN:
        return f"a draw of {plural(amount, 'card')} here"
    return "a shuffle here" if what is What.SHUFFLED else f"{happening.card} {what.value}"
