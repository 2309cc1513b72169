"""Following another player's die."""

from collections.abc import Iterator

from referee.engine.verbs import Verbs
from referee.errors import Refused
from referee.games.tiny_epic_galaxies.actions import ACTIONS, FACE_OF, Action, legal_lines, read_action
from referee.games.tiny_epic_galaxies.arguments import require_plain_face
from referee.games.tiny_epic_galaxies.components import CULTURE
from referee.games.tiny_epic_galaxies.resources import adjust
from referee.games.tiny_epic_galaxies.scoring import is_ending
from referee.games.tiny_epic_galaxies.state import Galaxies, Lead, State
from referee.games.tiny_epic_galaxies.steps import Actor
from referee.games.tiny_epic_galaxies.vocabulary import STEPS
from referee.language.cursor import Cursor
from referee.language.names import fitting, resolve
from referee.language.signature import Parts
from referee.language.slots import Offer, Slot

verbs = Verbs()


def follows(state: State) -> Iterator[str]:
    for lead in state.turn.leads:
        for name in filter(lead.is_open_to, state.names):
            yield from (
                f"{name}: follow {line}" for line in legal_lines(Actor(STEPS, state, name, following=True), lead.face)
            )


class _ActionLine(Slot[Action, State]):
    def read(self, text: str, state: State) -> Action:
        word, _, arguments = text.partition(" ")
        return read_action(resolve(word, FACE_OF, "action"), arguments, state)

    def completions(self, start: str, state: State) -> list[str]:
        return fitting(start, (*FACE_OF, *state.row, *state.colonized))

    def options(self, at: Cursor[State]) -> list[Offer]:
        """The actions of the dice that the player can pay to follow."""
        turn, culture = at.state.turn, at.state.player(at.player).culture
        faces = {lead.face for lead in turn.leads if lead.is_open_to(at.player) and turn.cost_of(lead) <= culture}
        if at.state.roller.is_rogue and turn.shown and not turn.extra:  # a waiting die acts first
            faces = set(turn.shown) if culture else set()
        return [Parts(verb.usage, **verb.signature.slots) for verb in ACTIONS if FACE_OF[verb.word] in faces]


@verbs.add(
    "follow [ACTION]",
    "copies the last die, for 1 culture; typed as `bob: follow`",
    example="bob: follow orbit maia",
    candidates=follows,
    must_finish=True,
    action=_ActionLine(),
)
def follow(play: Galaxies, action: Action | None = None) -> None:
    state, turn = play.state, play.state.turn
    player = state.player(play.speaker or turn.player)
    play.insist(not player.is_rogue, "rogue-reroll", f"{player.name} never follows.")
    lead = _lead_for(play, player.name, action.face if action else None)
    cost = turn.cost_of(lead)
    price = f"{cost} culture this turn" if turn.taxed else f"{cost} culture"
    play.require(
        player.culture >= cost, "following", f"Following costs {price}, and {player.name} has {player.culture}."
    )
    if action is None:
        require_plain_face(player.name, lead.face)
        action = read_action(lead.face, "", state)

    while any(it is lead for it in turn.leads[:-1]):  # free actions come first, or not at all
        turn.leads.pop()
    lead.followed.append(player.name)
    play.report(player.name, f"follows {action.face}{'' if cost else ' for free'}")
    if cost:
        adjust(play, player, CULTURE, -cost)
    action.do(play, Actor(STEPS, state, player.name, following=True))
    for toll in turn.tolls:
        if toll.player != player.name:
            play.report(toll.player, "takes a toll")
            adjust(play, state.player(toll.player), toll.resource, 1)
    if turn.late and state.closes_the_round(turn.late) and is_ending(state) and not state.is_solo:
        _reopen_last_turn(play)


@verbs.add(
    "follow [ACTION]",
    "copies the last turn's last die, until the next roll; typed as `bob: follow`",
    "aside",
    example="bob: follow orbit maia",
    candidates=follows,
    when=lambda state: state.turn.late,
    action=_ActionLine(),
)
def follow_late(play: Galaxies, action: Action | None = None) -> None:
    """An aside, so that the next player's roll is still asked for."""
    state, name = play.state, play.speaker or play.state.turn.player
    play.act_for(name)
    play.insist(not play.asked, "open-question", f"{play.asked} must first answer.")
    play.insist(name not in state.conceded, "leaving", f"{name} has left the game.")
    follow(play, action)


def _reopen_last_turn(play: Galaxies) -> None:
    """The follow belonged to the round's last turn, so no further round begins."""
    state, turn = play.state, play.state.turn
    play.say(f"That was still in {turn.late}'s turn, so no round follows: `end` ends the game.")
    turn.player, turn.late, turn.pool, turn.untold = turn.late, "", [], 0
    state.round -= 1


def _lead_for(play: Galaxies, name: str, face: str | None) -> Lead:
    """The latest action that the player may follow with that face. If that is overruled, the nearest thing to one."""
    turn = play.state.turn
    leads = [lead for lead in reversed(turn.leads) if lead.player != name]
    matching = [lead for lead in leads if lead.face == face] if face else leads[:1]
    for lead in matching:
        if lead.is_open_to(name):
            return lead
    if matching:
        play.require(False, "following", f"{name} has already followed this {matching[-1].face}.")
        return matching[-1]
    if leads:
        rule, text = "follow-die", f"{name} can follow {leads[0].face} now, not {face}."
    elif play.state.is_solo:
        rule, text = (
            "rogue-reroll",
            "No die is open to follow: only the Rogue's last, unless dropped or extra.",
        )
    elif name == turn.player:
        rule, text = "following", f"It is {name}'s own turn. Name the follower: `PLAYER: follow`."
    else:
        rule, text = "follow-window", f"It is {turn.player}'s turn, and no die is open for {name} to follow."
    if face is None:
        raise Refused(rule, text)
    play.require(False, rule, text)
    return Lead(turn.player, face)
