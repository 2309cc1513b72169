"""When the crisis comes, and which, and what all crises share. Each has its own module in `crises`."""

from collections.abc import Callable
from importlib import import_module

from referee.engine.questions import numbered_dice
from referee.games.sternenkinder.bookkeeping.points import points
from referee.games.sternenkinder.model.state import Law, State, Stern
from referee.games.sternenkinder.politics.cabinet import is_kosme
from referee.games.sternenkinder.politics.governments import holder_of

# Each with the id of its rule.
CRISES = {
    "cult": "cult",
    "argean": "argean",
    "competitive war": "competitive-war",
    "tor": "tor-conspiracy",
    "kraken": "kraken",
    "omega": "omega",
}
LAWS = {
    "cult": "network initiative",
    "argean": "allow colonization storm of the regen",
    "competitive war": "call for a competitive war",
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
    may_come = state.options.crisis == "on" and not state.crisis_came and "omega" not in state.crisis
    if not may_come or not is_triggered(players, levels, most):
        return
    play.say(f"The crisis comes: {levels} colony levels among {players} players, and the leader has {most} VP.")
    lobbyocrat = holder_of(state, "enterprise")
    crises = ["tor"] if lobbyocrat and "tor" in lobbyocrat.factions else []
    if holder_of(state, "clan"):
        crises.append("kraken")
    if not crises:
        question = numbered_dice(state.first, "Roll for the crisis.", "crisis", 1)
        question.anyone = True
        crises = [rolled(die) for die in play.ask(question) or ()]
    state.crisis, state.crisis_came, state.crisis_round = crises, True, state.round + 1
    for name in list(crises):
        play.say(f"The crisis is {name}: `rule {CRISES[name]}` explains it.")
        if law := LAWS.get(name):
            if all(it.name != law for it in state.laws):
                state.laws.append(Law(law))
            play.instruct(f"The law {law} is in force. Enter what its card says: `define {law} = ...`.")
        _run(play, name, "start")


def _run(play: Stern, name: str, moment: str) -> None:
    """A crisis's module has a function for each moment that concerns it. It is loaded only while the crisis runs."""
    module = import_module(f"referee.games.sternenkinder.crises.{CRISES[name].replace('-', '_')}")
    if step := getattr(module, moment, None):
        step(play)


def crises_at(moment: str) -> Callable[[Stern], None]:
    """The step of a phase change in which the running crises act."""

    def step(play: Stern) -> None:
        for name in list(play.state.crisis):
            _run(play, name, moment)

    return step


def end_crisis(play: Stern, name: str) -> None:
    state = play.state
    if name in state.crisis:
        state.crisis.remove(name)
        state.laws = [law for law in state.laws if law.name != LAWS.get(name)]
        play.say(f"The crisis {name} is over.")
        _run(play, name, "clear_away")


def drop_law(play: Stern, name: str) -> None:
    state = play.state
    state.laws = [law for law in state.laws if law.name != name]
    state.eyes.pop(name, None)
    play.say(f"The law {name} is no longer in force.")
    if name == LAWS["competitive war"]:
        end_crisis(play, "competitive war")


def check_omega(play: Stern) -> None:
    """For a Hegemony or Kosme fleet that the table has entered itself."""
    state = play.state
    there = any("hegemony" in it.units for it in state.survivors) or any(map(is_kosme, state.neutral.units))
    if there and "omega" not in state.crisis:
        _run(play, "omega", "start")


def bring_kosme_fleet(play: Stern) -> None:
    """The round after a singularity."""
    if play.state.kosme_target:
        _run(play, "omega", "summon_kosme")
