"""What the rules did, as data. An import holds it against the app's log."""

from enum import Enum

from msgspec import Struct

from referee.games.star_realms.state import Player, Realms


class What(Enum):
    """Each is worded for a message."""

    TRADE = "Trade"
    COMBAT = "Combat"
    AUTHORITY = "Authority"
    OWED = "owed discards"
    DRAWN = "cards drawn"
    SHUFFLED = "shuffles"
    SCRAPPED = "scrapped"
    DISCARDED = "discarded"
    DESTROYED = "destroyed"
    ACQUIRED = "acquired"
    TO_DECK = "put on the deck"
    TO_HAND = "put in the hand"
    PICKED = "picked"
    COPIED = "copied"
    FACTION = "chosen as a faction"
    REVEALED = "revealed"


class Happening(Struct, frozen=True):
    """`card` is the card concerned, or the one that gives an `amount`. The app may not print a `quiet` one."""

    what: What
    player: str
    card: str
    amount: int
    rule: str
    quiet: bool


def note(
    play: Realms, what: What, player: Player, card: str, rule: str, amount: int = 1, *, quiet: bool = False
) -> None:
    if amount:
        play.happened.append(Happening(what, player.name, card, amount, rule, quiet))
