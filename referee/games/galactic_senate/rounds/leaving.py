"""Changes of plan: a player leaves, an action goes untyped, or the game ends early."""

from referee.engine.skipping import lose_track
from referee.games.galactic_senate.model.state import ACTIONS, Player, Senate
from referee.games.galactic_senate.senate.achievements import leaders_in_ga


def leave(play: Senate, player: Player) -> None:
    state, name = play.state, player.name
    play.instruct(f"Take {name}'s ships and chits off the table.")
    play.say("By our ruling the planets stay with their defenders, but earn nothing and have no vote (rule leaving).")
    is_fighting = state.battle and name in state.battle.sides
    action = state.action_of(name, state.phase)
    if is_fighting or action:
        play.drop_question()
        state.battle = None
    elif state.battle and state.battle.allies.pop(name, None):
        state.battle.short = [it for it in state.battle.short if it != name]
    if action:
        state.drop_action(action)
    state.actions = [it for it in state.actions if it.player != name]
    gone = [*state.ships(name), *state.cargo(state.ships(name))]
    state.units = [unit for unit in state.units if unit not in gone]
    state.leaders = [leader for leader in state.leaders if leader.owner != name]
    state.ruler = None if state.ruler == name else state.ruler
    player.laid = []


def skip(play: Senate, name: str) -> None:
    """Players act by chits, so a turn here is one action."""
    state = play.state
    action = state.action_of(name, state.phase)
    if name not in state.names or not (action or state.phase in ACTIONS):
        play.say("Nobody has a turn in this phase, so none is passed over. `end` ends the phase.")
    else:
        player = state.player(name)
        if not action and state.phase not in player.chits:
            player.chits.append(state.phase)
        if action:
            state.drop_action(action)
            state.battle = None
        if action or play.asked == name:
            play.drop_question()
        play.say(f"{name}'s {state.called(state.phase)} action is passed over. Enter what it changed with `adjust`.")
    if name in state.names:
        lose_track(play, name, "CR and other stocks")


def finish(play: Senate) -> None:
    state = play.state
    state.jump_to("over")
    state.winners = leaders_in_ga(state)
