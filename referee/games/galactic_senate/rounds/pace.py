"""The brisk pace: called actions open by themselves, empty calls go by, and a move of a later phase leads there."""

from collections.abc import Sequence

from referee.engine.seats import Sender
from referee.engine.verbs import Verb, Verbs
from referee.english import joined
from referee.games.galactic_senate.actions import actor, require_no_battle
from referee.games.galactic_senate.model.state import ACTIONS, AT_ONCE, CHITS_A_ROUND, PHASES, Phase, Senate, State
from referee.games.galactic_senate.rounds import chits, phase_order
from referee.language.slots import Name

verbs = Verbs(needs="chits")
_AT_ANY_TIME = ("link", "miniaturize")
_IN_ANYONES_ACTION = ("give", "hire", "seal")
_PHASES_OF: dict[str, tuple[Phase, ...]] = {
    "seal chits": ("events",),
    "seal vote": ("senate",),
    "seal bids": ("empire", "senate"),
    **dict.fromkeys(("vote", "bid", "elect"), ("senate",)),
    "score": ("achievements",),
    **dict.fromkeys(("scrap", "halve"), ("civilian", "provisions", "production")),
    "fire": ("civilian", "empire"),
}


def _phases_of(verb: Verb) -> Sequence[Phase]:
    """Empty for a verb that belongs to no phase that the pace could lead to."""
    listed = _PHASES_OF.get(verb.word) or _PHASES_OF.get(" ".join(verb.usage.split()[:2]))
    return listed or [it for it in ACTIONS if verb.word in chits.ACTION_VERBS[it] and verb.word not in _AT_ANY_TIME]


def awaited(state: State) -> list[str]:
    if battle := state.battle:
        return [name for name in battle.members(battle.turn) if state.forces(name, battle.system)] or [battle.turn]
    if state.is_called:
        return (state.acting if state.phase in AT_ONCE else state.acting[:1]) or [state.turn]
    return state.not_done or [state.turn]


def stops_short(state: State, ended: str, target: str, speaker: str | None) -> bool:
    """The target has gone by as an empty call, or the speaker's own part is done."""
    order: list[str] = [*PHASES]
    has_gone_by = order.index(ended) < order.index(target) < order.index(state.phase)
    return has_gone_by or (speaker is not None and speaker not in awaited(state))


def before(play: Senate, verb: Verb) -> None:
    state, phases = play.state, _phases_of(verb)
    if not phases or state.battle:
        return
    if state.phase not in phases and not play.forced and _lies_ahead(state, phases):
        _lead_to(play, phases)
    if state.phase in phases:
        state.this_round.gone_by = []
        if verb.word not in _IN_ANYONES_ACTION or actor(play).name == state.turn:
            _take_the_floor(play)


def after(play: Senate, verb: Verb) -> None:
    state = play.state
    if verb.usage == "seal chits" and state.phase == "events":
        _go_on(play)
        play.instruct("Resolve the Galactic Event if you haven't, and report it with `gain`, `lose` or `add`.")
    elif _phases_of(verb) and _is_played_out(state):
        _go_on(play)


def _is_played_out(state: State) -> bool:
    return state.is_called and not (state.acting or state.still_to_flip)


def _go_on(play: Senate, stop_at: Phase | None = None) -> None:
    """Ends this phase, and each one after it that leaves nobody anything to do."""
    state, gone_by = play.state, list[Phase]()
    while not gone_by or (_is_played_out(state) and state.phase != stop_at):
        gone_by.append(state.phase)
        phase_order.end(play)
    if any(len(player.laid) > len(player.chits) for player in state.playing):
        state.this_round.gone_by = [phase for phase in gone_by if phase in ACTIONS]
    if state.this_round.gone_by and (len(gone_by) > 1 or state.phase == "senate") and not stop_at:
        play.say(f"A wild chit can still take {joined(state.this_round.gone_by, 'or')}: `NAME: flip wild for ACTION`.")


def _lies_ahead(state: State, phases: Sequence[Phase]) -> bool:
    """Whether one of them may be next to be played, as far as everybody can tell."""
    if "events" in phases:
        return state.phase in ("senate", "achievements")
    now = PHASES.index(state.phase)
    goal = next((it for it in phases if PHASES.index(it) > now), None)
    if goal is None or state.phase in ("setup", "events"):
        return False
    if state.phase == "senate":
        return True
    calls_left = len([it for it in ACTIONS if PHASES.index(it) >= PHASES.index(goal)])
    face_down = [len(player.laid) - len(player.chits) for player in state.playing]
    return all(player.laid for player in state.playing) and max(face_down) <= calls_left + 1


def _lead_to(play: Senate, phases: Sequence[Phase], stop_at: Phase | None = None) -> None:
    """The host's move ends the phases before its own, but passes over no call that somebody has chosen."""
    state, goal = play.state, joined(phases, "or")
    text = f"That belongs to the {goal} phase, and this is {state.phase}. It ends once everybody has typed `end`."
    play.insist(not play.seat, "pace", text)
    play.speaker = play.speaker or play.player  # whoever was at the prompt, though the turn moves on
    if idle := [action.player for action in state.open_actions if not action.begun and state.phase not in AT_ONCE]:
        play.warn(f"{joined(idle)} did nothing in {state.phase}. If that was too soon, `undo`.")
    _go_on(play, stop_at)
    while state.phase not in phases:
        is_late = state.phase in ("senate", "achievements") and phases[-1] in ("achievements", "events")
        may_pass = is_late or state.phase == "provisions"
        play.insist(may_pass, "pace", f"That belongs to the {goal} phase, which is not next. `end` goes on.")
        _go_on(play)


def _take_the_floor(play: Senate) -> None:
    """Whoever acts is on turn. Where actions go in turn, that closes one that another player had begun."""
    state = play.state
    action = state.action_of(actor(play).name, state.phase)
    if action is None or action.phase is None:
        return
    begun = [it for it in state.open_actions if it.begun and it is not action and state.phase not in AT_ONCE]
    for other in begun:
        play.insist(not play.seat, "pace", f"{other.player}'s {state.phase} action goes on until their `end`.")
        play.say(f"{other.player}'s action ends.")
    chits.close_actions(play, begun)
    action.begun = True
    state.actions.sort(key=lambda it: it is not action)


@verbs.add(
    "end",
    "ends the phase; after a name, only that player's part",
    when=lambda state: state.is_brisk,
    candidates=lambda _: ["end"],
    sent_by=Sender.SPEAKER,
)
def end(play: Senate) -> None:
    state = play.state
    require_no_battle(play)
    has_queue = state.is_called and state.phase not in AT_ONCE and len(state.acting) > 1
    if not (play.speaker or has_queue):
        _go_on(play)
        return
    name = actor(play).name
    own = [action for action in state.open_actions if action.player == name]
    is_awaited = own or (name in state.not_done and not state.is_called)
    play.insist(is_awaited or _is_played_out(state), "pace", f"{name} has nothing to end in the {state.phase} phase.")
    chits.require_closable(play, own)
    chits.close_actions(play, own)
    if name in state.not_done and not state.is_called:
        state.this_round.done.append(name)
    play.say(f"{name} is done.")
    if _is_played_out(state) or not state.not_done:
        _go_on(play)


def _other_calls(state: State) -> list[Phase]:
    return state.this_round.gone_by if state.is_brisk else []


@verbs.add(
    "flip wild for ACTION",
    "the wild chit; at the brisk pace also for a call just gone by",
    candidates=lambda state: (
        f"{player.name}: flip wild for {action}"
        for player in state.playing
        for action in _other_calls(state)
        if len(player.chits) < CHITS_A_ROUND
    ),
    action=Name("action", ACTIONS),
)
def flip_wild_for(play: Senate, action: Phase) -> None:
    state = play.state
    require_no_battle(play)
    play.speaker = actor(play).name
    if action in _other_calls(state):
        gone_by = state.this_round.gone_by
        state.phase, state.this_round.done, state.this_round.gone_by = action, [], gone_by[: gone_by.index(action)]
    elif action != state.phase and state.is_brisk and _lies_ahead(state, [action]):
        _lead_to(play, [action], stop_at=action)
    play.insist(
        action == state.phase, "chits", f"A wild chit is flipped when its action is called, and this is {state.phase}."
    )
    chits.flip(play, wild=True)
    if _is_played_out(state):
        _go_on(play)
