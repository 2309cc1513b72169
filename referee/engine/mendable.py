"""What a game declares for mending and for changes of plan. docs/mending.md has the verbs."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic

from referee.engine.paths import Setter
from referee.engine.play import Play
from referee.engine.state import S
from referee.errors import Refused


class Mendable(Generic[S]):
    """The `rules_of_counting` rest on figures that an untyped turn changes, so they only warn an untracked player.

    `adjusters` take the place of the setters for `adjust`, by pattern. `player_keys` are the state's keys that hold
    a player's name, for renaming one who is called like a card.
    """

    rules_of_counting: Sequence[str] = ()
    adjusters: Mapping[str, Setter] = {}
    player_keys: Sequence[str] = ("player",)

    def leave(self, play: Play[S], player: Any) -> None:
        """The player has just conceded: says what becomes of their pieces, and passes the turn on if it is theirs."""
        raise _no_ruling("leaving", "a player who leaves")

    def skip(self, play: Play[S], name: str) -> None:
        """Passes over that player's turn, which was played on the table but not typed."""
        raise _no_ruling("skipping", "a turn that nobody typed")

    def finish(self, play: Play[S]) -> None:
        """Ends the game as it stands, so that `winners` names the best of those who still play."""
        raise _no_ruling("finishing", "an early end")

    def contenders(self, state: S) -> list[str]:
        """Who can still win."""
        return [player.name for player in state.playing]

    def counters(self, state: S, player: Any) -> Mapping[str, int]:
        """For `set track score`: the counters of scores.toml that are not simply the player's paths of that name."""
        return {}

    def goal(self, state: S) -> int | None:
        """For `set track score`: the score that ends the game, if the table has chosen one."""
        return None


def _no_ruling(rule: str, what: str) -> Refused:
    return Refused(rule, f"This game has no ruling on {what}. After `set track score` it needs none.")
