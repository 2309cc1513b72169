"""Victory points, the end of the game and its tie-breaks."""

from collections.abc import Iterable

from referee.engine.play import change
from referee.engine.sums import Sum
from referee.games.tiny_epic_galaxies.components import ENDING_VP, Level, Planet
from referee.games.tiny_epic_galaxies.missions import mission_vp
from referee.games.tiny_epic_galaxies.state import Galaxies, Player, State
from referee.reply import Term

TIE_BREAKS = ("victory points", "colonies", "level", "energy and culture")


def points(level: int, chart: Level, colonies: Iterable[Planet]) -> Sum:
    planets = [Term(planet.name, planet.vp, "scoring") for planet in colonies]
    return Sum([Term(f"level {level}", chart.vp, "levels"), *planets])


def open_score(state: State, player: Player) -> Sum:
    """What counts towards the end of the game."""
    planets = state.planets
    by_hand = [Term("corrected by the table", player.extra_vp, "corrections")] if player.extra_vp else []
    return Sum([*points(player.level, state.chart(player), (planets[it] for it in player.colonies)).terms, *by_hand])


def score(state: State, player: Player) -> Sum:
    """With the mission, once the game is over."""
    if not (state.over and state.has_missions and player.mission and player in state.playing):
        return open_score(state, player)
    mission = Term(f"mission {player.mission}", mission_vp(state, player), "mission-scoring")
    return Sum([*open_score(state, player).terms, mission])


def vp(state: State, player: Player) -> int:
    return score(state, player).total


def is_ending(state: State) -> bool:
    return any(open_score(state, player).total >= ENDING_VP for player in state.playing)


def is_decided(state: State) -> bool:
    """A solo game has no last round."""
    return state.is_solo and (state.skull or is_ending(state))


def note_who_ends_it(state: State) -> None:
    """The first to have the points, for as long as no correction takes them away."""
    enough = [it.name for it in state.seated_from(state.turn.player) if open_score(state, it).total >= ENDING_VP]
    if state.ended_by not in enough:
        state.ended_by = enough[0] if enough else ""


def announce_gain(play: Galaxies, player: Player, gain: int) -> None:
    """For points that have just been added."""
    state = play.state
    total = vp(state, player)
    play.report(player.name, change("VP", total - gain, total))
    if total - gain < ENDING_VP <= total and all(vp(state, it) < ENDING_VP for it in state.rivals(player.name)):
        when = "at once (rule solo-ending)" if state.is_solo else f"when {state.playing[-1].name}'s turn does"
        play.say(f"{player.name} has reached {ENDING_VP} VP: the game ends {when}.")
    if state.has_missions:
        note_who_ends_it(state)


def rank(state: State, player: Player) -> tuple[int, ...]:
    """The figures of TIE_BREAKS."""
    return vp(state, player), len(player.colonies), player.level, player.energy + player.culture


def winners(state: State) -> list[str]:
    if not state.over:
        return []
    if state.skull:
        return [state.rogue.name]
    best = max(rank(state, player) for player in state.playing)
    return [player.name for player in state.playing if rank(state, player) == best]


def tie_break(state: State) -> str:
    """How the first two places were parted, if their points are equal."""
    first, *others = sorted((rank(state, player) for player in state.playing), reverse=True)
    if not others:
        return ""
    second = others[0]
    if first == second:
        return "Every tie-break is level too, so by our ruling the win is shared (rule full-tie)."
    if first[0] != second[0]:
        return ""
    name, more, less = next((name, a, b) for name, a, b in zip(TIE_BREAKS, first, second, strict=True) if a != b)
    return f"The tie is broken by {name}: {more} against {less} (rule ties)."
