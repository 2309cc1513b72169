"""For a game's `skip`: a turn was played on the table, and the referee was not told of it."""

from typing import Any

from referee.engine.play import Play


def insist_on_turn(play: Play[Any], name: str, turn: str) -> None:
    play.insist(name == turn, "skipping", f"It is {turn}'s turn, not {name}'s. `skip` passes over {turn}'s.")


def lose_track(play: Play[Any], name: str, of: str) -> None:
    """From here on, the game's `rules_of_counting` only warn that player. `of` says what they rest on."""
    if name not in play.state.untracked:
        play.state.untracked.append(name)
    play.say(f"The referee no longer knows {name}'s {of}, and takes the table's word until `recount {name}`.")


def pass_over(play: Play[Any], turn: str, following: str, of: str) -> None:
    """For a correction of whose turn it is: each turn from `turn` up to `following` may have been played."""
    for player in play.state.seated_from(turn):
        if player.name == following:
            return
        if player.name not in play.state.conceded:
            lose_track(play, player.name, of)
