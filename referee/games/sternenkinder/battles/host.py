"""What the game around a battle can change about its setup. The game hands that down as its `host`."""

from typing import Any, Protocol, cast

from referee.engine.game import Game
from referee.engine.run import Run
from referee.games.sternenkinder.battles.blueprints import Blueprint
from referee.games.sternenkinder.battles.state import Battle, Fighting, Role
from referee.games.sternenkinder.battles.unit_steps import At, Stock


class Host(Protocol):
    """The game that a battle is fought in."""

    def admit(self, play: Fighting, battle: Battle, role: Role, designs: list[Blueprint]) -> list[Blueprint]:
        """Vets what one `place` line adds to a side, and returns it as it fights, perhaps `refitted`."""

    def reserves(self, at: At, battle: Battle, role: Role) -> Stock:
        """The units that the side has yet to place, as far as the line's seat may know."""

    def extra_defenders(self, play: Fighting, battle: Battle) -> list[Blueprint]:
        """What joins the defender as the setup ends. Each is marked `extra`."""


class _HostingGame(Protocol):
    host: Host


def game_of(play: Fighting) -> Game[Any]:
    assert isinstance(play, Run)
    return play.game


def host(play: Fighting) -> Host:
    return cast(_HostingGame, game_of(play)).host
