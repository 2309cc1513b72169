"""Changes of plan: a player leaves, an action goes untyped, or the game ends early."""

from referee.engine.skipping import lose_track
from referee.games.galactic_senate.model.state import ACTIONS, Player, Senate
from referee.games.galactic_senate.senate.achievements import leaders_in_ga


def leave(play: Senate, player: Player) -> None:
    state, name = play.state, player.name
    play.instruct(f"Take {name}'s ships and chits off the table.")
    play.say("By our ruling the planets stay with their defenders, but earn nothing and have no vote (rule leaving).")
    is_fighting = state.battle and name in state.battle.sides
    is_acting = state.action and state.action.player == name
    if is_fighting or is_acting:
        play.drop_question()
        state.battle = None
    if is_acting:
        state.action = None
    state.units = [unit for unit in state.units if not (unit.owner == name and unit.is_ship)]
    state.leaders = [leader for leader in state.leaders if leader.owner != name]
    state.ruler = None if state.ruler == name else state.ruler
    player.laid = []


def skip(play: Senate, name: str) -> None:
    """Players act by chits, so a turn here is one action."""
    state = play.state
    is_open = state.action and state.action.player == name
    if name not in state.names or not (is_open or state.phase in ACTIONS):
        play.say("Nobody has a turn in this phase, so none is passed over. `end` ends the phase.")
    else:
        player = state.player(name)
        if not is_open and state.phase not in player.chits:
            player.chits.append(state.phase)
        if is_open:
            state.action = state.battle = None
        if is_open or play.asked == name:
            play.drop_question()
        play.say(f"{name}'s {state.called(state.phase)} action is passed over. Enter what it changed with `adjust`.")
    if name in state.names:
        lose_track(play, name, "CR and other stocks")


def finish(play: Senate) -> None:
    state = play.state
    state.phase, state.action, state.battle, state.winners = "over", None, None, leaders_in_ga(state)
