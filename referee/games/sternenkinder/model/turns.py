"""Who may act, and when. Every verb begins with one of these."""

from collections.abc import Iterator
from contextlib import contextmanager

from referee.english import joined
from referee.games.sternenkinder.battles.naming import to_act
from referee.games.sternenkinder.battles.state import ongoing
from referee.games.sternenkinder.data.tables import worded
from referee.games.sternenkinder.model.state import Phase, Player, State, Stern
from referee.games.sternenkinder.model.systems import NEUTRAL

ACTIONS_IN_A_TURN = 2


def in_game(state: State) -> bool:
    return state.options.skirmish == "no"


def on_the_galaxy(state: State) -> bool:
    """A whole game, with no battle being set up or fought."""
    return in_game(state) and not ongoing(state)


def keeps_rosters(state: State) -> bool:
    return in_game(state) and state.options.rosters


def end_reaction_time(state: State) -> None:
    """A reaction answers only the line just before it."""
    state.last_line = None


def has_turns(state: State) -> bool:
    return state.options.turns == "strict" and state.phase in ("politics", "economy", "movement")


def active(state: State) -> Player:
    if has_turns(state):
        return state.player(state.turn.player)
    return next((it for it in state.in_turn_order if it.name not in state.turn.passed), state.player(state.first))


def any_time(play: Stern) -> Player:
    """The speaker, or the explorer who is carrying out an event card, or whoever has to act."""
    battle, drawing = ongoing(play.state), play.state.cards.drawing
    play.insist(play.speaker != NEUTRAL, "neutral-fleets", "The neutral fleets have no turn and no accounts.")
    unnamed = to_act(battle) if battle else drawing.player if drawing else active(play.state).name
    return play.state.player(play.speaker or play.asked or unnamed)


def outside_battle(play: Stern) -> Player:
    player = any_time(play)
    way_out = " `set battle.winner SIDE` ends it at once." if ongoing(play.state) else ""
    play.insist(not play.state.engagement, "engaging", f"The battle must be fought to its end first.{way_out}")
    return player


def either_side(play: Stern) -> Player:
    """Outside a battle, for what `neutral` can do too."""
    with play.speaking(None if play.speaker == NEUTRAL else play.speaker, forced=play.forced):
        player = outside_battle(play)
    return play.state.neutral if play.speaker == NEUTRAL else player


def require_in(play: Stern, player: Player) -> None:
    play.require(not player.out, "anarchy", f"{player.name} is out of the game.")


def during(play: Stern, *phases: Phase) -> Player:
    """For what needs its phase, but no turn."""
    player = outside_battle(play)
    text = f"That belongs to the {joined(phases, 'or')} phase, and this is the {play.state.phase} phase."
    play.require(play.state.phase in phases, "phases", text)
    require_in(play, player)
    return player


def on_turn(play: Stern, *phases: Phase) -> Player:
    """For what needs its phase, the turn, and accounts in order."""
    player = during(play, *phases)
    if player.name not in play.state.pace.excused:  # who was passed unasked may still act while the phase lasts
        has_passed = player.name in play.state.turn.passed
        play.require(not has_passed, "passing", f"{player.name} has passed for this phase.")
        if has_turns(play.state):
            play.require_turn(play.state.turn.player)
    require_solvent(play, player)
    return player


def require_solvent(play: Stern, player: Player) -> None:
    remedy = "`cover` it or `sell`" if player.insolvent else "`cover` it"
    play.require(
        player.out or not player.debts,
        "bankruptcy",
        f"{player.name} is {worded(player.debts)} short, and must {remedy}.",
    )


@contextmanager
def action(play: Stern, phase: Phase) -> Iterator[Player]:
    """One of a turn's two actions."""
    player = on_turn(play, phase)
    yield player
    if play.state.phase == phase:
        count_action(play, player)


def count_action(play: Stern, player: Player) -> None:
    turn = play.state.turn
    if has_turns(play.state) and play.state.phase != "politics" and turn.player == player.name:
        turn.actions += 1
        if turn.actions >= ACTIONS_IN_A_TURN:
            next_turn(play.state)


def next_turn(state: State) -> None:
    waiting = [it.name for it in state.others(state.turn.player) if it.name not in state.turn.passed]
    state.turn.player, state.turn.actions = next(iter(waiting), state.turn.player), 0


def sit_out(state: State) -> None:
    """Those who are out count as having passed."""
    state.turn.passed += [it.name for it in state.players if it.out and it.name not in state.turn.passed]
    if state.player(state.turn.player).out:
        next_turn(state)
