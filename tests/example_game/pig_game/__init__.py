"""Pig, the folk dice game, as a package of its own: the example of docs/adding-a-game.md."""

from typing import Annotated

from referee.engine.game import Game
from referee.engine.paths import Paths
from referee.engine.play import change
from referee.engine.questions import numbered_dice
from referee.engine.restoring import known
from referee.engine.state import GameState, Record, Seat
from referee.engine.verbs import Verbs
from referee.language.keys import Key
from referee.language.slots import Number
from referee.views import Grid, Line


class Options(Record):
    goal: Annotated[int, Key("the score that wins", Number(1))] = 100


class Player(Seat):
    score: int = 0


class State(GameState[Player], kw_only=True):
    options: Options
    turn: str
    pot: int = 0


verbs, paths = Verbs(), Paths()
paths.field("pot", "the points at stake this turn", "throwing", Number())
paths.field("PLAYER.score", "the points banked", "banking", Number())


@verbs.add("throw", "throws the die; a 1 loses the pot", candidates=lambda _: ["throw"])
def throw(play):
    play.require_turn(play.state.turn)
    (die,) = play.ask(numbered_dice(play.state.turn, "What does the die show?", "throwing", 1)) or [0]
    if die == 1:
        play.say("A 1: the pot is lost.")
        pass_the_die(play)
    else:
        play.state.pot += die


@verbs.add("end", "banks the pot", candidates=lambda _: ["end"])
def bank(play):
    state, player = play.state, play.state.player(play.state.turn)
    play.require_turn(player.name)
    play.require(state.pot, "banking", f"{player.name} must throw at least once.")
    play.say(change(player.name, player.score, player.score + state.pot))
    player.score += state.pot
    pass_the_die(play)


def pass_the_die(play):
    state = play.state
    state.turn, state.pot = state.others(state.turn)[0].name, 0
    state.round += state.turn == state.names[0]
    play.instruct(f"Pass the die to {state.turn}.")


class Pig(Game[State]):
    id, title, seats = "pig", "Pig", range(2, 7)
    state_type, options, verbs, path_groups = State, Options, verbs, (paths,)

    def set_up(self, names, options):
        return State(players=[Player(name) for name in names], options=options, turn=names[0])

    def introduce(self, state):
        return [Line(f"Give {state.turn} one die.", "hands"), Line("Type `throw; 4`, and `end` to bank.")]

    def restore(self, state):
        state.turn = known(state.turn, state.names, "player", "turn")

    def turn(self, state):
        return state.turn

    def phase(self, state):
        return "over" if self.winners(state) else "play"

    def winners(self, state):
        return [player.name for player in state.players if player.score >= state.options.goal]

    def scores(self, state):
        return ", ".join(f"{player.name} {player.score}" for player in state.players)

    def standing(self, state):
        return "".join(f"{name} wins!" for name in self.winners(state)) or f"{state.turn} to throw. Pot {state.pot}."

    def figures(self, state):
        return {"Turn": state.turn, "Pot": state.pot} | {player.name: player.score for player in state.players}

    def things(self, state):
        return []

    def show(self, state, thing):
        return [Grid(list(self.figures(state).items()))]


GAME = Pig()
