"""How the answers to this game's questions are read.

Any card or option is understood in any question, so that a wrong one is refused with its rule.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec import Struct

from referee.engine.questions import Choice
from referee.games.star_realms.naming import CardName
from referee.games.star_realms.state import Player, Realms, State
from referee.language.cursor import Cursor
from referee.language.signature import Phrase
from referee.language.slots import ListOf, Name, Offer

SIDES = ("trade", "combat", "authority", "draw")
ZONE = Name("place", ("hand", "discard"), aliases={"discard pile": "discard", "discards": "discard"})


class Pick(Struct, frozen=True):
    name: str
    zone: str | None = None


def names_of(picks: Iterable[Pick]) -> list[str]:
    return [pick.name for pick in picks]


def choose(
    play: Realms,
    player: Player,
    text: str | Callable[[], str],
    rule: str,
    options: Callable[[], Iterable[str]],
    check: Callable[[list[Pick]], object],
    *,
    likely: Callable[[], Iterable[str]],
    following: Callable[[Sequence[Pick]], Iterable[Offer]] | None = None,
    words: Sequence[str] = (),
    least: int = 1,
    most: int = 1,
    **settings: Any,
) -> list[Pick]:
    """Understands `words` beside the cards. A prefix is tried on the `likely` names first. Empty if declined.

    An answer is built of `least` to `most` picks: each one of the `options`, or of those `following` the earlier ones.
    """

    def next_picks(at: Cursor[State]) -> Iterable[Offer]:
        if len(at.items) >= most:
            return ()
        return following(at.items) if following else options()

    name = CardName("card or option", [*SIDES, *words], prefer=lambda _: likely())
    pick = Phrase("NAME [from ZONE]", Pick, name=name, zone=ZONE).offering(next_picks)
    slot = ListOf(pick, may_be_empty=True, enough=lambda at: len(at.items) >= least)
    return play.ask(Choice(player.name, text, rule, slot, options, check=check, **settings)) or []


def choose_one(
    play: Realms,
    player: Player,
    text: str,
    rule: str,
    options: Callable[[], list[str]],
    check: Callable[[str], object],
    **settings: Any,
) -> str | None:
    """Asks for one card on the table, or one side of an "or"."""

    def check_one(picks: list[Pick]) -> None:
        play.insist(len(picks) == 1, rule, "Choose exactly one.")
        play.insist(not picks[0].zone, rule, "This is no card from the hand or the discard pile.")
        check(picks[0].name)

    settings.setdefault("likely", options)
    picks = choose(play, player, text, rule, options, check_one, **settings)
    return picks[0].name if picks else None


def choose_word(
    play: Realms, player: Player, text: str, rule: str, words: Sequence[str], **settings: Any
) -> str | None:
    """Asks for a player, a faction or the like. A lone possibility is taken unasked, unless it may be declined."""
    slot = Name[State]("choice", words)
    sole = not settings.get("optional")
    return play.ask(Choice(player.name, text, rule, slot, lambda: words, take_sole=sole, **settings))


def require_card(play: Realms, name: str, rule: str) -> None:
    play.insist(name in play.state.box, rule, f"This question wants a card, not {name}.")


def cards_from_hand(play: Realms, picks: list[Pick], rule: str) -> list[str]:
    for pick in picks:
        require_card(play, pick.name, rule)
        play.insist(pick.zone != "discard", rule, "This card must come from the hand.")
    return names_of(picks)
