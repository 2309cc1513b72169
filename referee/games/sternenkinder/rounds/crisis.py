"""When the crisis comes, and which."""

from referee.engine.questions import numbered_dice
from referee.games.sternenkinder.politics.governments import holder_of
from referee.games.sternenkinder.rounds.points import points
from referee.games.sternenkinder.state import State, Stern

# Each with the id of its rule.
CRISES = {
    "cult": "cult",
    "argean": "argean",
    "competitive war": "competitive-war",
    "tor": "tor-conspiracy",
    "kraken": "kraken",
}
AVERAGE_LEVELS = 5
POINTS = 5


def is_triggered(players: int, levels: int, most_points: int) -> bool:
    return 0 < AVERAGE_LEVELS * players <= levels or most_points >= POINTS


def measures(state: State) -> dict[str, int]:
    return {
        "players": len(state.players),
        "levels": sum(system.level for system in state.systems.values()),
        "vp": max(points(state, player).total for player in state.players),
    }


def rolled(die: int) -> str:
    return list(CRISES)[(die - 1) // 2]


def check_crisis(play: Stern) -> None:
    state = play.state
    players, levels, most = measures(state).values()
    if state.options.crisis == "off" or state.crisis_came or not is_triggered(players, levels, most):
        return
    play.say(f"The crisis comes: {levels} colony levels among {players} players, and the leader has {most} VP.")
    lobbyocrat = holder_of(state, "enterprise")
    crises = ["tor"] * bool(lobbyocrat and "tor" in lobbyocrat.factions) + ["kraken"] * bool(holder_of(state, "clan"))
    if not crises:
        question = numbered_dice(state.first, "Roll for the crisis.", "crisis", 1)
        question.anyone = True
        crises = [rolled(die) for die in play.ask(question) or ()]
    state.crisis, state.crisis_came = crises, True
    for name in crises:
        play.instruct(f"The crisis is {name}. The table runs it: `rule {CRISES[name]}` says how.")
