"""The retail game's secret missions, and what each is worth."""

from collections.abc import Callable
from functools import cache

from msgspec import Struct

from referee.components import read_data
from referee.engine.verbs import Verbs
from referee.engine.visibility import OWNER
from referee.games.tiny_epic_galaxies.components import DIPLOMACY, ECONOMY, GAME_ID, TOP_LEVEL
from referee.games.tiny_epic_galaxies.state import Galaxies, Player, State
from referee.language.names import slug
from referee.language.slots import Name
from referee.lookup.entries import RuleEntry

HOARD = 3
SOURCE = "The conditions and points are from one fan source, unchecked against the cards."


class Mission(Struct, frozen=True, forbid_unknown_fields=True):
    """Only a mission that compares players has points for being `tied`."""

    name: str
    goal: str
    vp: int
    tied: int = 0

    @property
    def reward(self) -> str:
        return f"{self.vp} VP, or {self.tied} if tied" if self.tied else f"{self.vp} VP"


@cache
def missions() -> dict[str, Mission]:
    return {it.name: it for it in read_data(GAME_ID, "missions", dict[str, list[Mission]])["mission"]}


MISSION = Name[object]("mission", lambda _: missions())
verbs = Verbs()


@verbs.add(
    "mission NAME",
    "tells the referee your mission in secret, if you care to",
    "aside",
    example="bob: mission hoarder",
    when=lambda state: state.has_missions,
    seen_by=OWNER,
    name=MISSION,
)
def name_mission(play: Galaxies, name: str) -> None:
    player = play.state.player(play.speaker or play.state.turn.player)
    play.act_for(player.name)
    player.mission = name
    play.say(f"Noted in secret for {player.name}: the mission.")


def _colonies(state: State, player: Player, track: str) -> int:
    return sum(state.planets[name].track == track for name in player.colonies)


# What the highest figure wins, and what a player meets alone.
_COMPARED: dict[str, Callable[[State, Player], int]] = {
    "Charger": lambda _, player: player.energy,
    "Seeker": lambda _, player: player.culture,
    "Conqueror": lambda _, player: len(player.colonies),
    "Hermit": lambda _, player: -len(player.colonies),
    "Noble": lambda state, player: _colonies(state, player, DIPLOMACY),
    "Trader": lambda state, player: _colonies(state, player, ECONOMY),
}
_MET: dict[str, Callable[[State, Player], bool]] = {
    "Equalizer": lambda state, player: _colonies(state, player, ECONOMY) == _colonies(state, player, DIPLOMACY),
    "Elder": lambda state, player: state.ended_by == player.name,
    "Hoarder": lambda _, player: min(player.energy, player.culture) >= HOARD,
    "Industrialist": lambda _, player: player.level == TOP_LEVEL,
    "Explorer": lambda _, player: not player.home,
    "Orbiter": lambda _, player: not player.away,
}


def mission_vp(state: State, player: Player) -> int:
    """If the game ended now."""
    if not player.mission:
        return 0
    mission = missions()[player.mission]
    if mission.name in _MET:
        return mission.vp if _MET[mission.name](state, player) else 0
    figure = _COMPARED[mission.name]
    own, others = figure(state, player), [figure(state, rival) for rival in state.rivals(player.name)]
    if any(other > own for other in others):
        return 0
    return mission.tied if own in others else mission.vp


def is_met_with_nothing(state: State, player: Player) -> bool:
    """Whether the mission's points rest on our ruling."""
    if player.mission == "Equalizer":
        return not player.colonies
    figure = _COMPARED.get(player.mission or "") if player.mission != "Hermit" else None
    return bool(figure and not figure(state, player) and mission_vp(state, player))


def mission_entries() -> list[RuleEntry]:
    return [
        RuleEntry(
            id=f"mission-{slug(it.name)}",
            title=it.name,
            text=f"{it.name}, a mission of the retail game. Its goal: {it.goal}. It gives {it.reward}. {SOURCE}",
            section="Mission cards",
            kind="component",
            noun="mission",
            see=("mission-scoring",),
        )
        for it in missions().values()
    ]
