"""What the game around a battle can change about its setup. The game hands that down as its `host`."""

from typing import Any, Protocol, cast

from referee.engine.game import Game
from referee.engine.run import Run
from referee.games.sternenkinder.battles.blueprints import Blueprint
from referee.games.sternenkinder.battles.state import Battle, Combatant, Fighting, Role, Tile
from referee.games.sternenkinder.battles.unit_steps import At, Stock


class Host(Protocol):
    """The game that a battle is fought in."""

    def admit(self, play: Fighting, battle: Battle, party: str, designs: list[Blueprint]) -> list[Blueprint]:
        """Vets what one `place` line adds to a party's units, and returns it as it fights, perhaps `refitted`."""

    def reserves(self, at: At, battle: Battle, party: str) -> Stock:
        """The units that the party has yet to place, as far as the line's seat may know."""

    def admit_tile(self, play: Fighting, battle: Battle, tile: Tile) -> Role | None:
        """Vets a tile that is about to be laid. Returns the side that lays it, if it can only be one."""

    def admit_objective(self, play: Fighting, battle: Battle, name: str, role: Role | None) -> None:
        """Vets an objective that has just been laid, for that side if it is a special one."""

    def admit_withdrawal(self, play: Fighting, battle: Battle, unit: Combatant) -> bool:
        """Vets a unit's leaving. Returns whether it knew enough to do so."""

    def round_begins(self, play: Fighting, battle: Battle) -> None:
        """For objectives that reach into the accounts."""

    def complete_setup(self, play: Fighting, battle: Battle) -> None:
        """Adds whatever fights without having been placed."""


class _HostingGame(Protocol):
    host: Host


def game_of(play: Fighting) -> Game[Any]:
    assert isinstance(play, Run)
    return play.game


def host(play: Fighting) -> Host:
    return cast(_HostingGame, game_of(play)).host
