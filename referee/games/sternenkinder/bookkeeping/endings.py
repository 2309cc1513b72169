"""The galactic center, and the ways in which the game ends."""

from collections.abc import Iterable
from typing import TypeVar

from referee.engine.questions import Choice, Confirm
from referee.games.sternenkinder.bookkeeping.points import award, points
from referee.games.sternenkinder.data.geometry import CENTER
from referee.games.sternenkinder.effects.standing import has_trait
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import NEUTRAL
from referee.games.sternenkinder.model.turns import sit_out
from referee.language.slots import Name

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
    fleets = [player.name for player in state.survivors if player.pieces_at(CENTER, "f")]
    present = [name for name in state.names if name in fleets or state.at(CENTER).guards.get(name)]
    present += [NEUTRAL] * bool(state.neutral.pieces_at(CENTER))
    chosen = next(iter(fleets), None)
    if fleets and len(present) > 1:
        from referee.games.sternenkinder.rosters.entering import controller, is_settled

        if NEUTRAL not in present and is_settled(state, CENTER):
            chosen = controller(play, CENTER)
            return state.player(chosen) if chosen in fleets else None
        slot = Name("player", [*state.names, NEUTRAL, "none"], aliases={"nobody": "none"})
        text = "Who controls the galactic center, with more hull and guard levels than all others?"
        chosen = play.ask(TablesChoice(state.first, text, "control", slot, lambda: [*present, "none"]))
    return state.player(chosen) if chosen in fleets else None


def sides(state: State) -> list[list[str]]:
    """The federations, and each player outside one."""
    groups = (members for player in state.players if (members := state.federation(player))[0] == player.name)
    return [left for members in groups if (left := [name for name in members if not state.player(name).out])]


def side_points(state: State, side: list[str]) -> int:
    return sum(points(state, state.player(name)).total for name in side)


def win(play: Stern, names: Iterable[str], why: str) -> None:
    winners = {*names}
    play.state.winners = [it.name for it in play.state.players if it.name in winners and not it.out]
    play.say(f"{why}.")


def check_winners(play: Stern) -> None:
    state = play.state
    if "omega" in state.crisis:
        return
    finalists = [side for side in sides(state) if side_points(state, side) >= state.options.vp * len(side)]
    names = [name for side in finalists for name in side]
    if len(finalists) > 1:
        from referee.games.sternenkinder.rounds.final_ballot import break_tie

        names = break_tie(play, finalists)
    if names:
        win(play, names, "The goal is reached")
    elif state.options.rounds and state.round >= state.options.rounds:
        end_early(play, "That was the last round")


def knock_out(play: Stern, player: Player, why: str) -> None:
    """They keep no debts, and are in no war."""
    state = play.state
    play.warn(f"{why}, and is out of the game.")
    player.out, player.insolvent, player.loans, player.grants = True, False, {}, []
    player.accounts = {resource: max(0, amount) for resource, amount in player.accounts.items()}
    state.wars = [war for war in state.wars if not war.weariness_of(player.name)]
    for war in state.wars:
        war.allies = [name for name in war.allies if name != player.name]
    sit_out(state)
    if player.government == "anarchy":
        play.say("Anarchy is over: laws and contracts count again.")


def check_last_survivor(play: Stern) -> None:
    """If the last ones go out together, they all share what is left of the galaxy."""
    state = play.state
    if not state.survivors:
        state.winners = state.names
        play.say("Nobody is left, so all share the outcome.")
    elif len(state.survivors) == 1 < len(state.players):
        win(play, [state.survivors[0].name], "Only one player is left")


def end_early(play: Stern, why: str) -> None:
    scored = [(side_points(play.state, side) / len(side), side) for side in sides(play.state)]
    best = max((score for score, _ in scored), default=0)
    win(play, (name for score, side in scored if score == best for name in side), f"{why}, so the most points win")


def check_last_planet(play: Stern, player: Player) -> None:
    text = f"{player.name} has no planet left. Everyone votes: does the game end here?"
    ballot = TablesBallot(player.name, text, "last-planet", on_no="The game goes on.")
    if not play.state.planets(player) and play.ask(ballot):
        end_early(play, "The table ends the game")
