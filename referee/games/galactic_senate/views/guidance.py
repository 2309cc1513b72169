"""What the table is told unasked: how to begin, the scores, and what to type next."""

from collections.abc import Iterator, Sequence

from referee.blocks import Block, Grid, Line
from referee.english import joined, victory
from referee.games.galactic_senate.model import sums
from referee.games.galactic_senate.model.state import ACTIONS, AT_ONCE, Action, Player, State
from referee.games.galactic_senate.rounds.chits import verbs_of_use
from referee.games.galactic_senate.senate import meetings

MOST_VERBS = 14  # what `help` can explain on one screen
ASKED_ONCE = "A figure that the sheet lacks is asked for once. `keep NAME` saves them all."
SPEAKING = "A line is spoken by the player at the prompt, unless it starts with `NAME:`."
_NEXT = {
    "events": "Resolve the event, then `end` for revenue and upkeep.",
    "civilian": "`grow`, `reassign`, `tax`, `scrap` or `fire`, then `end`.",
    "provisions": "Whoever is short may `scrap` or `halve` for FP, then `end`.",
    "achievements": "`score colonies`, `score CATEGORY NAME N, ...`, then `end`.",
}
_ANY_TIME = ("gain", "lose", "add", "define")
_IN_BATTLE = ("attack", "step", "pass", "cease", "join")
_OUTSIDE_ACTIONS = {
    "setup": ("link", "home", "colonize", "outpost", "hire"),
    "events": ("seal", "lastround"),
    "civilian": ("grow", "reassign", "tax", "scrap", "halve", "fire"),
    "provisions": ("scrap", "halve"),
    "senate": ("vote", "bid", "elect", "seal"),
    "achievements": ("score",),
}


def main_verbs(state: State) -> Sequence[str]:
    if state.battle:
        return (*_IN_BATTLE, *_ANY_TIME)
    if state.phase in ACTIONS:
        own = verbs_of_use(state) if state.open_actions else []
        return (*own, "flip", "end", *_ANY_TIME)[:MOST_VERBS]
    return (*_OUTSIDE_ACTIONS.get(state.phase, ()), "end", *_ANY_TIME)


def introduction(state: State) -> list[Block]:
    if state.is_brisk:
        return [
            Line("Set up as your rulebook says: we have only its reference sheet.", "hands"),
            Line("Then answer a few questions. `no` passes over one, and `undo` goes back."),
            Line(ASKED_ONCE),
        ]
    last = state.names[-1]
    return [
        Line("Set up as your rulebook says: we have only its reference sheet.", "hands"),
        Line(f"Then say or type it in, with names of your own. {SPEAKING}"),
        Grid(
            [
                ("link Sol Vega 2, Vega Mira 1", "systems and their distance chits"),
                ("home", "asks for the next homeworld, field by field"),
                ("home Terra Sol ocean f=2 w=1 s=1", "or at once: farmers, workers, scientists"),
                (f"{last}: add 2 scout at Sol", "starting units"),
                (f"{last}: gain 5 cr", "starting stocks: cr, ga, intel"),
                ("end", "once everything is in"),
            ]
        ),
        Line(ASKED_ONCE),
    ]


def scores(state: State) -> str:
    return ", ".join(f"{player.name} {player.ga} GA" for player in state.players)


def shorter_scores(state: State) -> Iterator[str]:
    """GA is said once, and then the players with least are left out."""

    def listed(players: list[Player]) -> str:
        return "GA " + ", ".join(f"{player.name} {player.ga}" for player in players)

    yield listed(state.players)
    ranked = sorted(state.players, key=lambda player: -player.ga)
    for count in range(len(ranked) - 1, 0, -1):
        yield f"{listed(ranked[:count])} …"


def standing(state: State) -> str:
    """Empty in the setup, whose next step is said once, with each homeworld."""
    if state.winners:
        return f"{victory(state.winners)} {scores(state)}."
    if state.battle:
        return f"Battle at {state.battle.system}, {state.turn}'s turn: `attack`, `step`, `pass` or `cease`."
    if state.phase == "setup":
        is_asked_out = state.is_brisk and (state.links or "links" in state.playing[0].told) and not state.homeless
        return "Add anything else with `colonize`, `outpost`, `hire` or `link`. Then `end`." if is_asked_out else ""
    now = f"Round {state.round}{' (the last)' if state.last_round else ''}, {state.phase}"
    if state.action and state.phase in ACTIONS:
        return f"{now}: {_open_action(state, state.action)}"
    if state.acting:
        return f"{now}: {_open_actions(state)}"
    if state.this_round.done:
        return f"{now}. Still to `end`: {joined(state.not_done)}."
    return f"{now}. {_next_step(state)}"


def guide(state: State) -> str:
    if state.battle:
        return f"Battle at {state.battle.system}: {state.turn}'s turn."
    if state.phase != "setup":
        return ""
    if state.homeless:
        return f"{joined(state.homeless)}: enter a homeworld with `home`, in names of your own."
    return standing(state) or "Enter the map with `link`, units with `add` and stocks with `gain`. Then `end`."


def _means(state: State, action: Action) -> str:
    player = state.player(action.player)
    used = f" ({min(action.staked, player.intel)} used)" if action.staked and player.intel else ""
    return {
        "production": f"{player.lp} LP",
        "diplomacy": f"{player.cr} CR, {player.intel} Intel{used}",
        "research": f"{player.rp} RP",
    }.get(state.phase, f"{player.cr} CR")


def _open_action(state: State, action: Action) -> str:
    waiting = state.still_to_flip
    then = f"`{waiting[0]}: flip`" if waiting else "`NAME: flip` or `end`"
    return f"{action.player} has {_means(state, action)}. When done, {then}."


def _open_actions(state: State) -> str:
    actions = [action for action in state.open_actions if action.player in state.acting]
    if state.phase in AT_ONCE:
        return f"{', '.join(f'{it.player} {_means(state, it)}' for it in actions)}. When done, `end`."
    first, *later = actions
    then = f"Then {joined(it.player for it in later)}" if later else "When done, `end`"
    return f"{first.player} has {_means(state, first)}. {then}."


def _next_step(state: State) -> str:
    sealed = [bool(player.laid) for player in state.players]
    if waiting := state.still_to_flip:
        return f"Still to flip: {joined(f'`{name}: flip`' for name in waiting)}."
    if state.phase == "events" and not any(sealed):
        if state.is_brisk:
            return "`seal chits`; or to flip them by hand, `end`."
        return "`seal chits` if you like, then `end` for the income."
    if state.phase == "senate":
        return _next_in_senate(state)
    if state.phase not in ACTIONS:
        return _NEXT[state.phase]
    if all(sealed):
        return "`NAME: flip wild`, or `end`."
    return "`NAME: flip` if you chose it (or `NAME: flip wild`), else `end`."


def _next_in_senate(state: State) -> str:
    meeting, steps = state.this_round, []
    if meeting.election:
        return "`end`."
    if meeting.votes <= meeting.bids:
        steps += ["`vote for NAMES against NAMES`", "`seal vote`"]
    elif meeting.bids < meetings.MOST_BIDS:
        steps += ["`NAME: bid N` for another card", "`seal bids`"]
    if sums.election_due(state.round, state.last_round):
        steps.append("`elect NAME by NAMES`")
    return f"{joined([*steps, '`end`'], 'or')}."
