"""What the table is told unasked: how to begin, the scores, and what to type next."""

from collections.abc import Iterator

from referee.games.galactic_senate.state import ACTIONS, Action, Player, State
from referee.views import Block, Grid, Line, joined

ASKED_ONCE = "A figure that the sheet lacks is asked for once. `keep NAME` saves them all."
SPEAKING = "A line is spoken by the player at the prompt, unless it starts with `NAME:`."
STATUS_WIDTH = 77
FEWEST_LETTERS = 3
_NEXT = {
    "events": "Resolve the event, then `end` for revenue and upkeep.",
    "civilian": "`tax`, `scrap`, `halve` or `fire` if need be, then `end`.",
    "provisions": "Whoever is short may `scrap` or `halve` for FP, then `end`.",
    "senate": "`vote`, `bid`, `elect`, `seal vote` or `seal bids`; then `end`.",
    "achievements": "`score CATEGORY NAME N, NAME N` for each, then `end`.",
}
_VERBS = {
    "production": "`build`, `repair` or `reserve`",
    "diplomacy": "`treaty`, `sell`, `give`, `spy` or `war`",
    "research": "`research TECH RP`",
    "movement": "`move`, `colonize`, `fight` or `transfer`",
    "empire": "`hire`, `upgrade`, `morale` or `capital`",
}


def introduction(state: State) -> list[Block]:
    last = state.names[-1]
    return [
        Line("Set up as your rulebook says: we have only its reference sheet.", "hands"),
        Line(f"Then type it in, with names of your own. {SPEAKING}"),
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


def _in_full(state: State) -> str:
    return ", ".join(f"{player.name} {player.ga} GA" for player in state.players)


def scores(state: State) -> str:
    """The fullest form that fits the status bar."""
    room = STATUS_WIDTH - max(map(len, state.names)) - len(f" to act | round {state.round}, {state.phase} | ")
    forms = list(_ever_shorter_scores(state))
    return next((form for form in forms if len(form) <= room), forms[-1])


def _ever_shorter_scores(state: State) -> Iterator[str]:
    """Names are cut short while they still differ, and then the players with least GA are left out."""

    def listed(players: list[Player], letters: int) -> str:
        return "GA " + ", ".join(f"{player.name[:letters]} {player.ga}" for player in players)

    yield _in_full(state)
    letters = max(map(len, state.names))
    yield listed(state.players, letters)
    while letters > FEWEST_LETTERS and len({name[: letters - 1] for name in state.names}) == len(state.names):
        letters -= 1
        yield listed(state.players, letters)
    ranked = sorted(state.players, key=lambda player: -player.ga)
    for count in range(len(ranked) - 1, 0, -1):
        yield f"{listed(ranked[:count], letters)} …"


def standing(state: State) -> str:
    """Empty in the setup, whose next step is said once, with each homeworld."""
    if state.winners:
        return f"{joined(state.winners)} {'wins' if len(state.winners) == 1 else 'win'}! {_in_full(state)}."
    if state.battle:
        return f"Battle at {state.battle.system}, {state.turn}'s turn: `attack`, `step`, `pass` or `cease`."
    if state.phase == "setup":
        return ""
    now = f"Round {state.round}{' (the last)' if state.last_round else ''}, {state.phase}"
    if state.action and state.phase in ACTIONS:
        return f"{now}: {_open_action(state, state.action)}"
    return f"{now}. {_next_step(state)}"


def _open_action(state: State, action: Action) -> str:
    player, waiting = state.player(action.player), state.still_to_flip
    means = {
        "production": f"{player.lp} LP",
        "diplomacy": f"{player.cr} CR, {max(0, player.intel - action.staked)} Intel",
        "research": f"{player.rp} RP",
    }.get(state.phase, f"{player.cr} CR")
    then = f"`{waiting[0]}: flip`" if waiting else "`NAME: flip` or `end`"
    return f"{player.name} has {means}. Type {_VERBS[state.phase]}; then {then}."


def _next_step(state: State) -> str:
    sealed = [bool(player.laid) for player in state.players]
    if waiting := state.still_to_flip:
        return f"Still to flip: {joined(f'`{name}: flip`' for name in waiting)}."
    if state.phase == "events" and not any(sealed):
        return "`seal chits` if you like, then `end` for the income."
    if state.phase not in ACTIONS:
        return _NEXT[state.phase]
    if all(sealed):
        return "`NAME: flip wild`, or `end`."
    return "`NAME: flip` if you chose it (or `flip wild`), else `end`."
