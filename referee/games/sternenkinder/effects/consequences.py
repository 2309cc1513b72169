"""What the general rules announce, and only a card's or a crisis's own rules can answer.

Those rules are built on the general ones, so the game hands them down as its `consequences`.
"""

from typing import Protocol, cast

from referee.games.sternenkinder.battles.host import game_of
from referee.games.sternenkinder.effects.counts import Source
from referee.games.sternenkinder.model.state import Player, Stern
from referee.games.sternenkinder.model.systems import Piece


class Consequences(Protocol):
    def carry_out(self, play: Stern, player: Player, source: Source, event: str) -> None:
        """The effects of one card that the event triggers."""

    def units_lost(self, play: Stern, loser: Player, names: list[str], by: Player | None) -> None:
        """Unique or neutral units have been destroyed."""

    def neutrals_placed(self, play: Stern, ships: list[str]) -> None:
        """They join the neutral units."""

    def kosme_beaten(self, play: Stern, victor: Player) -> None:
        """The last ship of the Kosme fleet has fallen in a battle."""

    def seed_delivered(self, play: Stern, player: Player, ship: Piece) -> None:
        """The ship has brought the Mother Seed to the galactic center."""

    def heaven_challenged(self, play: Stern) -> None:
        """The law Challenge Heaven has passed."""


class _GameWithConsequences(Protocol):
    consequences: Consequences


def consequences(play: Stern) -> Consequences:
    return cast(_GameWithConsequences, game_of(play)).consequences
