"""Changes of plan: a player leaves, a turn goes untyped, or the game ends early."""

from referee.engine.skipping import insist_on_turn, lose_track
from referee.games.sternenkinder.battles.state import ongoing
from referee.games.sternenkinder.bookkeeping.endings import check_last_survivor, end_early, knock_out
from referee.games.sternenkinder.model.state import Player, Stern
from referee.games.sternenkinder.model.turns import has_turns, in_game, next_turn


def leave(play: Stern, player: Player) -> None:
    state = play.state
    if not in_game(state):
        player.out = True
        return
    battle = ongoing(state)
    is_fighting = battle and player.name in (battle.side("attacker").player, battle.side("defender").player)
    ends_the_game = len([it for it in state.survivors if it is not player]) < 2
    text = f"{player.name}'s battle must end first. `set battle.winner SIDE` ends it at once."
    play.insist(ends_the_game or not is_fighting, "leaving", text)
    if not player.out:
        knock_out(play, player, f"{player.name} concedes")
    play.say("By our ruling the planets and pieces stay, and can be fought for, but never act (rule leaving).")
    state.contracts = [contract for contract in state.contracts if player.name not in contract.parties]
    check_last_survivor(play)


def skip(play: Stern, name: str) -> None:
    state = play.state
    play.insist(in_game(state) and not ongoing(state), "skipping", "A battle's turns can't be passed over.")
    if has_turns(state):
        insist_on_turn(play, name, state.turn.player)
        play.drop_question()
        next_turn(state)
        play.say(f"{name}'s turn is passed over. Enter what it changed with `adjust` and `set`.")
    else:
        play.say("Nobody has a turn of their own here, so none is passed over. `end` ends the phase.")
    lose_track(play, name, "accounts")


def finish(play: Stern) -> None:
    end_early(play, "The table ends the game")
