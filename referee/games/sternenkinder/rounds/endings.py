"""The galactic center, and the ways in which the game ends."""

from collections.abc import Iterable
from typing import TypeVar

from referee.engine.questions import Choice, Confirm
from referee.engine.state import PLAYER_NAME
from referee.games.sternenkinder.effects.standing import has_trait
from referee.games.sternenkinder.galaxy.geometry import CENTER
from referee.games.sternenkinder.rounds.points import award, points
from referee.games.sternenkinder.state import Player, State, Stern
from referee.language.slots import ListOf, Name
from referee.views import joined

T = TypeVar("T")


class TablesChoice(Choice[T]):
    anyone = True


class TablesBallot(Confirm):
    anyone = True


def score_center(play: Stern) -> None:
    state = play.state
    holder, cube, state.center_cube = _center_holder(play), state.center_cube, None
    if holder is None:
        if cube:
            play.instruct(f"Take {cube}'s cube off the galactic center.")
    elif holder.name == cube or state.options.mode == "war" or has_trait(state, holder, "center-every-round"):
        award(play, holder, 1, "held the galactic center", "galactic-center")
    else:
        state.center_cube = holder.name
        play.instruct(f"{holder.name} puts a cube on the galactic center: holding it next round too is a point.")


def _center_holder(play: Stern) -> Player | None:
    state = play.state
    fleets = [player.name for player in state.in_turn_order if player.pieces_at(CENTER, "f")]
    present = [name for name in state.names if name in fleets or state.at(CENTER).guards.get(name)]
    chosen = next(iter(fleets), None)
    if fleets and len(present) > 1:
        slot = Name("player", [*state.names, "none"], aliases={"nobody": "none"})
        text = "Who controls the galactic center, with more hull and guard levels than all others?"
        chosen = play.ask(TablesChoice(state.first, text, "control", slot, lambda: [*present, "none"]))
    return state.player(chosen) if chosen in fleets else None


def sides(state: State) -> list[list[str]]:
    """The federations, and each player outside one."""
    return [members for player in state.players if (members := state.federation(player))[0] == player.name]


def side_points(state: State, side: list[str]) -> int:
    return sum(points(state, state.player(name)).total for name in side)


def win(play: Stern, names: Iterable[str], why: str) -> None:
    winners = {*names}
    play.state.winners = [name for name in play.state.names if name in winners]
    play.say(f"{why}.")


def check_winners(play: Stern) -> None:
    state = play.state
    finalists = [side for side in sides(state) if side_points(state, side) >= state.options.vp * len(side)]
    names = [name for side in finalists for name in side]
    if len(finalists) > 1:

        def among_them(chosen: list[str]) -> None:
            play.require({*chosen} <= {*names}, "final-ballot", f"Only {joined(names)} have the points.")

        text = f"{joined(names)} have the points. Hold the final ballot, economy or military: who wins that contest?"
        slot = ListOf(PLAYER_NAME, counts=False)
        chosen = play.ask(TablesChoice(state.first, text, "final-ballot", slot, lambda: names, check=among_them))
        names = [member for name in chosen or names for member in state.federation(state.player(name))]
    if names:
        win(play, names, "The goal is reached")
    elif state.options.rounds and state.round >= state.options.rounds:
        end_early(play, "That was the last round")


def end_early(play: Stern, why: str) -> None:
    scored = [(side_points(play.state, side) / len(side), side) for side in sides(play.state)]
    best = max(score for score, _ in scored)
    win(play, (name for score, side in scored if score == best for name in side), f"{why}, so the most points win")


def check_last_planet(play: Stern, player: Player) -> None:
    text = f"{player.name} has no planet left. Everyone votes: does the game end here?"
    if not play.state.planets(player) and play.ask(TablesBallot(player.name, text, "last-planet")):
        end_early(play, "The table ends the game")
