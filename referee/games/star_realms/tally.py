"""What the cards of the sets need to know about a turn."""

from typing import Literal

from referee.engine.state import Count, Record


class Offer(Record):
    """One card of that `kind`, acquired this turn, may go to that `place`."""

    kind: str
    place: str


class Discount(Record):
    """1 Trade off a card of that `faction`, or off any if it is empty."""

    faction: str
    once: bool


class Tally(Record, omit_defaults=True):
    """What only cards beyond the base set ask about a turn.

    `allies` has a faction for each ally that is no card in play, and `chosen` those picked for played cards.
    The app puts `stand_ins` into play for allies of a chosen faction.
    `allies_used` pairs a card with an ability's key. `own_scrapped` went from the hand or the discard pile, and
    `scrapped` counts those from play too. `returning` cards leave the scrap heap when the turn ends.
    """

    allies: list[str] = []
    chosen: list[str] = []
    stand_ins: list[str] = []
    allies_used: list[tuple[str, str]] = []
    own_scrapped: list[tuple[str, Literal["hand", "discard"]]] = []
    scrapped: Count = 0
    authority: Count = 0
    offers: list[Offer] = []
    discounts: list[Discount] = []
    returning: list[str] = []
    mission_done: bool = False
