"""The paths of the game as a whole: its phase, its turn, its laws and its crises."""

from typing import Literal

from referee.engine.paths import Paths
from referee.engine.state import PLAYER_NAME
from referee.games.sternenkinder.data.tables import CRISES
from referee.games.sternenkinder.galaxy.discovery import council_meets
from referee.games.sternenkinder.model.records import Law, Pace, Turn
from referee.games.sternenkinder.model.state import PHASES, Phase, Player, Stern
from referee.games.sternenkinder.model.turns import outside_battle
from referee.games.sternenkinder.model.words import (
    LAW,
)
from referee.games.sternenkinder.paths.players import PLAYERS, list_of, once_each
from referee.language.slots import Name

paths = Paths()
paths.value("pace", "plain or brisk", "pace", lambda state: state.options.pace, needs="turns", rare=True)
paths.value("first", "the round's first player", "first-player", lambda state: state.first, needs="turns")
paths.value("laws", "the laws in force", "laws", lambda state: [law.name for law in state.laws])
paths.value("council", "whether the High Council can meet", "council", council_meets, needs="council")
paths.value("crisis", "the running crises", "crisis", lambda state: state.crisis, needs="map")


@paths.setter("phase", Name("phase", PHASES))
def set_phase(play: Stern, phase: Phase) -> None:
    from referee.games.sternenkinder.rounds.phases import open_phase

    outside_battle(play)
    open_phase(play.state, phase)
    if phase != "politics":
        play.state.proposal, play.state.cards.announced = None, []
    play.drop_question()


@paths.setter("first", PLAYER_NAME)
def set_first(play: Stern, name: str) -> None:
    """A phase that has only just opened starts with them."""
    state = play.state
    if state.turn == Turn(state.first):
        state.turn.player = name
    state.first = name


@paths.setter("active", PLAYER_NAME, needs="turns")
def set_active(play: Stern, name: str) -> None:
    outside_battle(play)
    turn, play.state.pace, play.state.cards.drawing = play.state.turn, Pace(), None
    turn.player, turn.actions, turn.passed = name, 0, [it for it in turn.passed if it != name]


@paths.setter("pace", Name("pace", ("plain", "brisk")), needs="turns")
def set_pace(play: Stern, pace: Literal["plain", "brisk"]) -> None:
    play.state.options.pace, play.state.pace.latest = pace, None


@paths.setter("winners", PLAYERS)
def set_winners(play: Stern, winners: list[Player]) -> None:
    outside_battle(play)
    play.state.winners = once_each([it.name for it in winners])


@paths.setter("laws", list_of(LAW))
def set_laws(play: Stern, names: list[str]) -> None:
    known = {law.name: law for law in play.state.laws}
    play.state.laws = [known.get(name, Law(name)) for name in once_each(names)]


@paths.setter("crisis", list_of(Name("crisis", CRISES)))
def set_crisis(play: Stern, names: list[str]) -> None:
    state = play.state
    state.crisis_round = state.crisis_round if {*names} <= {*state.crisis} else state.round + (state.phase == "end")
    state.crisis = once_each(names)
    state.crisis_came |= bool({*names} - {"omega"})
