"""What a full game can change about a battle's setup."""

from referee.engine.run import Run
from referee.games.sternenkinder.battles.blueprints import Blueprint
from referee.games.sternenkinder.battles.state import Battle, Fighting, Role


class Host:
    """A part of the game's class. These defaults are a skirmish's."""

    def admit(self, play: Fighting, battle: Battle, role: Role, designs: list[Blueprint]) -> list[Blueprint]:
        """Vets what one `place` line adds to a side, and returns it as it fights, perhaps `refitted`."""
        return designs

    def extra_defenders(self, play: Fighting, battle: Battle) -> list[Blueprint]:
        """What joins the defender as the setup ends. Each is marked `extra`."""
        return []


def host(play: Fighting) -> Host:
    assert isinstance(play, Run) and isinstance(play.game, Host)
    return play.game
