"""Teams, and games that the last side standing wins."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec import Struct

from referee.engine.state import Seat
from referee.english import joined
from referee.errors import Invalid

P = TypeVar("P", bound=Seat)
T = TypeVar("T")


class TeamFormats(Struct):
    """In `scores.toml`: the game's `formats`, and for each of two `teams`, the starting score by number of players."""

    formats: tuple[str, ...] = ()
    teams: dict[str, dict[str, int]] = {}


def sides(players: Sequence[T], teams: int) -> list[list[T]]:
    """That many equal teams, each of neighbours in the seating order. With no teams, each player is a side."""
    size = len(players) // teams if teams else 1
    return [list(players[first : first + size]) for first in range(0, len(players), size)]


def last_standing(
    sides: Sequence[Sequence[P]], score: Callable[[P], int], conceded: Sequence[str], finished: bool
) -> list[P]:
    """The best side, once the game is `finished` or no two sides that still play have a score above 0."""
    playing = [left for side in sides if (left := [it for it in side if it.name not in conceded])]
    scores = [score(side[0]) for side in playing]
    if sum(it > 0 for it in scores) > 1 and not finished:
        return []
    return [player for side, it in zip(playing, scores, strict=True) if it == max(scores) for player in side]


def team_start(name: str, starts: dict[str, int], players: int) -> int:
    """The shared score of a team in the format `name`, whose `starts` go by the number of players."""
    if str(players) not in starts:
        raise Invalid(f"format={name} takes {joined(starts, 'or')} players, not {players}.")
    return starts[str(players)]


def seated_for(first: int, seats: Sequence[T], teams: int) -> list[T]:
    """The order of play if the one at that index starts. The teams stay as they are."""
    groups = sides(seats, teams)
    team, place = divmod(first, len(groups[0]))
    groups[team] = groups[team][place:] + groups[team][:place]
    return [seat for group in groups[team:] + groups[:team] for seat in group]
