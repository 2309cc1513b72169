"""The ways in which the game ends, for one player or for all."""

from collections.abc import Iterable

from referee.games.sternenkinder.bookkeeping.points import points
from referee.games.sternenkinder.model.questions import TablesBallot
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.turns import sit_out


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
