"""Activating a die. The same line from another player follows one."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from referee.engine.state import clone
from referee.engine.verbs import Verb, Verbs
from referee.games.tiny_epic_galaxies.actions import ACTIONS, FACE_OF, Action, legal_lines
from referee.games.tiny_epic_galaxies.dice import dice_for, require_roller, take
from referee.games.tiny_epic_galaxies.following import follow
from referee.games.tiny_epic_galaxies.state import Galaxies, Lead, State
from referee.games.tiny_epic_galaxies.steps import Actor
from referee.games.tiny_epic_galaxies.vocabulary import STEPS


def activate(play: Galaxies, action: Action) -> None:
    require_roller(play)
    turn = play.state.turn
    take(play, [action.face], "activating")
    turn.activated.append(action.face)
    action.do(play, Actor(STEPS, play.state, turn.player))
    if not play.state.is_solo:  # the Rogue never follows
        turn.leads.insert(0, Lead(turn.player, action.face))


def _activate_or_follow(verb: Verb, play: Galaxies, **arguments: Any) -> None:
    if play.speaker in (None, play.state.turn.player):
        activate(play, Action(verb, arguments))
    else:
        turn = play.state.turn
        text = f"{turn.late}'s turn has ended. Until the next roll, its last die is followed with the word `follow`."
        play.require(not turn.late, "follow-window", text)
        follow(play, Action(verb, arguments))


def _activations(word: str, state: State) -> Iterator[str]:
    face = FACE_OF[word]
    if dice_for(state.turn.pool, [face]):
        state = clone(state)
        state.turn.close_late_follows()
        state.turn.activated.append(face)
        yield from (
            line for line in legal_lines(Actor(STEPS, state, state.turn.player), face) if line.split()[0] == word
        )


verbs = Verbs(
    replace(verb, run=partial(_activate_or_follow, verb), candidates=partial(_activations, verb.word))
    for verb in ACTIONS
)
