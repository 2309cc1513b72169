"""How cards are named in a line, and which of two copies is meant."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from msgspec import Struct

from referee.games.galactic_tableau.cards import CARDS, too_many
from referee.games.galactic_tableau.state import Built, Galaxy, Player, State
from referee.language.names import AmbiguousName, UnknownName, fitting
from referee.language.slots import ListOf, Name, Slot

CARD = Name(
    "card",
    lambda state: state.box if state else CARDS,
    aliases={alias: card.name for card in CARDS.values() for alias in card.aliases},
    hint="`define NAME` adds a card that the referee lacks, field by field.",
)
CARD_LIST = ListOf(CARD, may_be_empty=True)
_ORDINAL = re.compile(r"(?:(1st|first)|2nd|second) +", re.IGNORECASE)


class Mention(Struct, frozen=True):
    """A card of a tableau as typed. `nth` is 1 or 2 for `1st ark` and `2nd ark`."""

    name: str
    nth: int = 0


class Copy(Slot[Mention, State]):
    """Reads a Mention. Where the words fit several cards, a single one of them among the `likely` is meant."""

    most_words = 7

    def __init__(self, likely: Callable[[State], Iterable[str]]) -> None:
        self.likely = likely

    def read(self, text: str, state: State) -> Mention:
        ordinal = _ORDINAL.match(text)
        nth, typed = (1 if ordinal[1] else 2, text[ordinal.end() :]) if ordinal else (0, text)
        try:
            return Mention(CARD.read(typed, state), nth)
        except AmbiguousName:
            found = set(fitting(typed, state.box)) & set(self.likely(state))
            if len(found) != 1:
                raise
            return Mention(found.pop(), nth)

    def completions(self, start: str, state: State) -> list[str]:
        return fitting(start, self.likely(state))


@contextmanager
def hinting(state: State, hint: str) -> Iterator[None]:
    """Gives the hint where an unknown name is a card's with more words after it."""
    try:
        yield
    except UnknownName as error:
        first, *more = error.typed.replace(",", " ").split() or [""]
        if more and fitting(first, state.box):
            error.hint = hint
        raise


def require_copies(play: Galaxy, cards: list[str]) -> None:
    """The box must have these cards beside those in tableaus."""
    built = [name for name in play.state.in_tableaus if name in cards]
    excess = too_many(play.state.box, built + cards)
    play.require(not excess, "components", f"{excess} Those in tableaus count.")


def copies_meant(player: Player, mention: Mention) -> list[Built]:
    copies = [built for built in player.tableau if built.name == mention.name]
    return copies[mention.nth - 1 : mention.nth] if mention.nth else copies


def find_copy(play: Galaxy, player: Player, mention: Mention, suits: Callable[[Built], object]) -> Built:
    """The copy that suits, or else the earlier one."""
    copies = copies_meant(player, mention)
    second = "second " if mention.nth == 2 else ""
    play.insist(copies, "tableau", f"{player.name}'s tableau has no {second}{mention.name}.")
    return next(filter(suits, copies), copies[0])


def find_copies(
    play: Galaxy, player: Player, mentions: list[Mention], suits: Callable[[Built], object] = lambda _: True
) -> list[Built]:
    """A different copy for each mention."""
    found: list[Built] = []

    def is_free(built: Built) -> bool:
        return not any(built is it for it in found)

    for mention in sorted(mentions, key=lambda mention: not mention.nth):
        built = find_copy(play, player, mention, is_free)
        play.insist(is_free(built), "tableau", f"That names {player.name}'s {player.label(built)} twice.")
        found.append(next((it for it in copies_meant(player, mention) if is_free(it) and suits(it)), built))
    return found


def choices(player: Player, cards: Iterable[Built]) -> list[str]:
    """Ways to name these cards. Two copies that are alike in every way are one choice."""
    distinct: list[Built] = []
    for built in cards:
        if built not in distinct:
            distinct.append(built)
    twins = {built.name for built in distinct if sum(it.name == built.name for it in distinct) > 1}
    return [_precisely(player, built) if built.name in twins else built.name for built in distinct]


def each_copy(player: Player, cards: Sequence[Built]) -> list[str]:
    """The `choices`, and then the later of two copies that are alike."""
    later = [player.label(built) for index, built in enumerate(cards) if built in cards[:index]]
    return list(dict.fromkeys([*choices(player, cards), *later]))


def _precisely(player: Player, built: Built) -> str:
    text = player.label(built)
    return f"1st {text}" if text == built.name else text
