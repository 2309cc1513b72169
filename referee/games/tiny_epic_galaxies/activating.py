"""Activating a die, and following one."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from referee.engine.state import clone
from referee.engine.verbs import Verb, Verbs
from referee.errors import Invalid, Refused
from referee.games.tiny_epic_galaxies.actions import ACTIONS, FACE_OF, Action, legal_lines, read_action
from referee.games.tiny_epic_galaxies.components import COLONY, CULTURE, MOVE
from referee.games.tiny_epic_galaxies.dice import dice_for, require_roller, take
from referee.games.tiny_epic_galaxies.resources import adjust
from referee.games.tiny_epic_galaxies.state import Actor, Galaxies, Lead, State
from referee.language.names import fitting, resolve
from referee.language.slots import Slot
from referee.views import joined


def activate(play: Galaxies, action: Action) -> None:
    require_roller(play)
    turn = play.state.turn
    take(play, [action.face], "activating")
    turn.activated.append(action.face)
    action.do(play, Actor(play.state, turn.player))
    turn.leads.insert(0, Lead(turn.player, action.face))


def _activate_or_follow(verb: Verb, play: Galaxies, **arguments: Any) -> None:
    if play.speaker in (None, play.state.turn.player):
        activate(play, Action(verb, arguments))
    else:
        follow(play, Action(verb, arguments))


def _activations(word: str, state: State) -> Iterator[str]:
    face = FACE_OF[word]
    if dice_for(state.turn.pool, [face]):
        state = clone(state)
        state.turn.activated.append(face)
        yield from (line for line in legal_lines(Actor(state, state.turn.player), face) if line.split()[0] == word)


verbs = Verbs(
    replace(verb, run=partial(_activate_or_follow, verb), candidates=partial(_activations, verb.word))
    for verb in ACTIONS
)


def current_lead(state: State) -> Lead | None:
    """What is followed next: a free action until all have followed it, then the die."""
    leads = reversed(state.turn.leads)
    return next((it for it in leads if not it.free or any(map(it.is_open_to, state.names))), None)


def _follows(state: State) -> Iterator[str]:
    for lead in state.turn.leads:
        for name in filter(lead.is_open_to, state.names):
            yield from (f"{name}: follow {line}" for line in legal_lines(Actor(state, name, following=True), lead.face))


class _ActionLine(Slot[Action]):
    def read(self, text: str, state: State) -> Action:
        word, _, arguments = text.partition(" ")
        return read_action(resolve(word, FACE_OF, "action"), arguments, state)

    def completions(self, start: str, state: State) -> list[str]:
        return fitting(start, (*FACE_OF, *state.row, *state.colonized))


@verbs.add(
    "follow [ACTION]",
    "`bob: follow` copies the last die, for 1 culture",
    example="bob: follow orbit maia",
    candidates=_follows,
    action=_ActionLine(),
)
def follow(play: Galaxies, action: Action | None = None) -> None:
    state, turn = play.state, play.state.turn
    player = state.player(play.speaker or turn.player)
    lead = _lead_for(play, player.name, action)
    cost = turn.cost_of(lead)
    text = (
        f"Following costs {cost} culture{' this turn' if turn.taxed else ''}, and {player.name} has {player.culture}."
    )
    play.require(player.culture >= cost, "following", text)
    if action is None and lead.face in (MOVE, COLONY):
        words = joined((f"`{word}`" for word, face in FACE_OF.items() if face == lead.face), "or")
        raise Invalid(f"Say how {player.name} follows the {lead.face} die: with {words}.")
    action = action or read_action(lead.face, "", state)

    while any(it is lead for it in turn.leads[:-1]):  # free actions come first, or not at all
        turn.leads.pop()
    lead.followed.append(player.name)
    play.report(player.name, f"follows {action.face}{'' if cost else ' for free'}")
    if cost:
        adjust(play, player, CULTURE, -cost)
    action.do(play, Actor(state, player.name, following=True))
    for toll in turn.tolls:
        if toll.player != player.name:
            play.report(toll.player, "takes a toll")
            adjust(play, state.player(toll.player), toll.resource, 1)


def _lead_for(play: Galaxies, name: str, action: Action | None) -> Lead:
    """The latest action that the player may follow in that way. If that is overruled, the nearest thing to one."""
    turn = play.state.turn
    leads = [lead for lead in reversed(turn.leads) if lead.player != name]
    matching = [lead for lead in leads if action is None or lead.face == action.face]
    if action is None:
        matching = matching[:1]
    if lead := next((lead for lead in matching if lead.is_open_to(name)), None):
        return lead
    if matching:
        play.require(False, "following", f"{name} has already followed this {matching[-1].face}.")
        return matching[-1]
    if leads and action:
        play.require(False, "follow-die", f"{name} can follow {leads[0].face} now, not {action.face}.")
        return Lead(turn.player, action.face)
    if name == turn.player:
        rule, text = (
            "following",
            f"It is {name}'s own turn. Name the follower: `{play.state.others(name)[0].name}: follow`.",
        )
    else:
        rule, text = "follow-window", f"It is {turn.player}'s turn, and no die is open for {name} to follow."
    if action is None:
        raise Refused(rule, text)
    play.require(False, rule, text)
    return Lead(turn.player, action.face)
