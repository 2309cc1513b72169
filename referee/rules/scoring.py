"""How a game is scored, as its `scores.toml` declares."""

from functools import cache
from typing import Literal

from msgspec import Struct

from referee.components import read_data
from referee.engine.teams import TeamFormats
from referee.games import rulebook_folder
from referee.language.slots import LARGEST_NUMBER


class Limits(Struct, forbid_unknown_fields=True):
    """`start` is by seat, its last figure serving the rest. A gain beyond `most` is lost."""

    start: tuple[int, ...] = (0,)
    least: int = 0
    most: int = LARGEST_NUMBER


class Scores(TeamFormats, kw_only=True, forbid_unknown_fields=True):
    """How a game is scored.

    `ranking` lists the score and then its tie-breaks, each a sum of counters. A `knockout` ends the game once all sides
    but one are down to 0; a `goal` once a round ends with a score that high. `charts` names sums of a player's paths.
    `same_with` names the full game's options that change nothing in the scores, such as which box is on the table.
    """

    counters: dict[str, Limits]
    ranking: list[list[str]]
    charts: dict[str, list[str]]
    ending: Literal["knockout", "goal"] = "goal"
    goal: int | None = None
    same_with: tuple[str, ...] = ()


@cache
def scores_of(game: str) -> Scores:
    return read_data(rulebook_folder(game), "scores", Scores)


def main_counter(game: str) -> str:
    """What `bob -7` changes. Empty for a game that declares no scores."""
    return next(iter(scores_of(game).counters)) if (rulebook_folder(game) / "scores.toml").is_file() else ""
