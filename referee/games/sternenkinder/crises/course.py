"""When the crisis comes, and which, and its part in each phase change. A crisis loads only once it has come."""

from typing import TYPE_CHECKING

from referee.engine.questions import numbered_dice
from referee.games.sternenkinder.bookkeeping.points import points
from referee.games.sternenkinder.data.tables import CRISES, CRISIS_LAWS
from referee.games.sternenkinder.effects.holdings import holder_of, is_kosme
from referee.games.sternenkinder.model.records import Law
from referee.games.sternenkinder.model.state import State, Stern

if TYPE_CHECKING:
    from referee.games.sternenkinder.crises.crisis import Crisis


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
        if law := CRISIS_LAWS.get(name):
            if all(it.name != law for it in state.laws):
                state.laws.append(Law(law))
            play.instruct(f"The law {law} is in force. Enter what its card says: `define {law} = ...`.")
        _crisis(name).start(play)


def _crisis(name: str) -> "Crisis":
    from referee.games.sternenkinder.crises import argean, competitive_war, cult, kraken, omega, tor_conspiracy

    return {
        "cult": cult.CRISIS,
        "argean": argean.CRISIS,
        "competitive war": competitive_war.CRISIS,
        "tor": tor_conspiracy.CRISIS,
        "kraken": kraken.CRISIS,
        "omega": omega.CRISIS,
    }[name]


def _running(state: State) -> list["Crisis"]:
    return [_crisis(name) for name in state.crisis]


def enter_politics(play: Stern) -> None:
    for crisis in _running(play.state):
        crisis.enter_politics(play)


def leave_politics(play: Stern) -> None:
    for crisis in _running(play.state):
        crisis.leave_politics(play)


def enter_movement(play: Stern) -> None:
    for crisis in _running(play.state):
        crisis.enter_movement(play)


def leave_end(play: Stern) -> None:
    for crisis in _running(play.state):
        crisis.leave_end(play)


def drop_law(play: Stern, name: str) -> None:
    state = play.state
    state.laws = [law for law in state.laws if law.name != name]
    state.eyes.pop(name, None)
    play.say(f"The law {name} is no longer in force.")
    if name == CRISIS_LAWS["competitive war"]:
        from referee.games.sternenkinder.crises import competitive_war

        competitive_war.end(play)


def check_omega(play: Stern) -> None:
    """For a Hegemony or Kosme fleet that the table has entered itself."""
    state = play.state
    there = any("hegemony" in it.units for it in state.survivors) or any(map(is_kosme, state.neutral.units))
    if there and "omega" not in state.crisis:
        _crisis("omega").start(play)


def bring_kosme_fleet(play: Stern) -> None:
    """The round after a singularity."""
    if play.state.kosme_target:
        from referee.games.sternenkinder.crises.omega import summon_kosme

        summon_kosme(play)
