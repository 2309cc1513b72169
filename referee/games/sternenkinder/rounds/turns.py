"""Who may act, and when. Every verb begins with one of these."""

from collections.abc import Iterator
from contextlib import contextmanager

from referee.games.sternenkinder.battles.naming import to_act
from referee.games.sternenkinder.battles.state import ongoing
from referee.games.sternenkinder.state import Phase, Player, State, Stern
from referee.games.sternenkinder.tables import worded
from referee.views import joined

ACTIONS_IN_A_TURN = 2


def in_game(state: State) -> bool:
    return state.options.skirmish == "no"


def has_turns(state: State) -> bool:
    return state.options.turns == "strict" and state.phase in ("politics", "economy", "movement")


def active(state: State) -> Player:
    if has_turns(state):
        return state.player(state.turn.player)
    return next((it for it in state.in_turn_order if it.name not in state.turn.passed), state.player(state.first))


def any_time(play: Stern) -> Player:
    """The speaker, or whoever has to act."""
    battle = ongoing(play.state)
    return play.state.player(play.speaker or (to_act(battle) if battle else active(play.state).name))


def outside_battle(play: Stern) -> Player:
    player = any_time(play)
    play.insist(not play.state.engagement, "engaging", "The battle must be fought to its end first.")
    return player


def during(play: Stern, *phases: Phase) -> Player:
    """For what needs its phase, but no turn."""
    player = outside_battle(play)
    text = f"That belongs to the {joined(phases, 'or')} phase, and this is the {play.state.phase} phase."
    play.require(play.state.phase in phases, "phases", text)
    return player


def on_turn(play: Stern, *phases: Phase) -> Player:
    """For what needs its phase, the turn, and accounts in order."""
    player = during(play, *phases)
    play.require(player.name not in play.state.turn.passed, "passing", f"{player.name} has passed for this phase.")
    if has_turns(play.state):
        play.require_turn(play.state.turn.player)
    require_solvent(play, player)
    return player


def require_solvent(play: Stern, player: Player) -> None:
    remedy = "`cover` it or `sell`" if player.insolvent else "`cover` it"
    play.require(not player.debts, "bankruptcy", f"{player.name} is {worded(player.debts)} short, and must {remedy}.")


@contextmanager
def action(play: Stern, phase: Phase) -> Iterator[Player]:
    """One of a turn's two actions."""
    player, turn = on_turn(play, phase), play.state.turn
    yield player
    if has_turns(play.state) and play.state.phase == phase and turn.player == player.name:
        turn.actions += 1
        if turn.actions >= ACTIONS_IN_A_TURN:
            next_turn(play.state)


def next_turn(state: State) -> None:
    waiting = [it.name for it in state.others(state.turn.player) if it.name not in state.turn.passed]
    state.turn.player, state.turn.actions = next(iter(waiting), state.turn.player), 0
