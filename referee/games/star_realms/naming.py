"""How cards are named in a line."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress

from referee.english import joined
from referee.errors import Invalid
from referee.games.star_realms.cards import CARDS, Box
from referee.games.star_realms.sets import every_card, sets_with
from referee.games.star_realms.state import Player, State
from referee.language.cursor import Cursor
from referee.language.names import UnknownName, fold, resolve
from referee.language.slots import ListOf, Misfit, Name, Names, Slot

DEFINE_HINT = "`define NAME` adds a card that the referee lacks, field by field."


class _NotOnTheTable(UnknownName):
    """The other sets are read only if the message is shown."""

    def __str__(self) -> str:
        with suppress(Invalid):
            card = resolve(self.typed, every_card(), "card")
            sets = joined(sets_with([card]), "or")
            return (
                f"{card} is a card of {sets}, which is not on this table. `set sets SETS` names the sets. {DEFINE_HINT}"
            )
        return super().__str__()


class CardName(Name[State]):
    """One of the table's cards, or of the `words`. Away from a table, a card of any set, the base set's first."""

    def __init__(self, kind: str = "card", words: Sequence[str] = (), prefer: Names[State] = ()) -> None:
        def names(state: State | None) -> Iterable[str]:
            box = state.box if state else CARDS
            return [*words, *box] if words else box

        super().__init__(kind, names, prefer=prefer, hint=DEFINE_HINT)
        self.words = words

    def preferring(self, prefer: Names[State]) -> "CardName":
        return CardName(self.kind, self.words, prefer)

    def read(self, text: str, state: State | None) -> str:
        if state and (exact := state.box.by_folded_name.get(fold(text))):
            return next((word for word in self.words if fold(word) == fold(text)), exact)
        try:
            return super().read(text, state)  # type: ignore[arg-type]
        except UnknownName as error:
            if state is None:
                return resolve(text, every_card(), self.kind, hint=DEFINE_HINT)
            raise _NotOnTheTable(error.typed, error.kind, error.names, error.hint) from None


class Exactly(Slot[str, State]):
    """Words after a card's name. They are typed in full, so that they never take the end of a name."""

    most_words = 2

    def __init__(self, words: Iterable[str]) -> None:
        self.words = list(words)

    def read(self, text: str, state: State) -> str:
        for word in self.words:
            if fold(word) == fold(text):
                return word
        raise Misfit("")


CARD = CardName()
PILE = ListOf(CARD, may_be_empty=True)


def box_for(names: Iterable[str]) -> Box:
    """Away from a table: the base set, if it has all these cards."""
    return CARDS if all(name in CARDS for name in names) else every_card()


def acting(at: Cursor[State]) -> Player:
    """Whose move is being built: the speaker's, if the turn is theirs too."""
    return at.state.player(at.player) if at.player in at.state.on_turn else at.state.active


def besides(cards: Iterable[str], named: Iterable[str]) -> list[str]:
    """The kinds of card of which a copy is left once those are named."""
    return list(Counter(cards) - Counter(named))
