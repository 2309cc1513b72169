"""The paths of the rosters."""

from collections import Counter

from referee.engine.option_paths import option_paths
from referee.engine.paths import Paths, insist_possible
from referee.engine.visibility import OWNER
from referee.games.sternenkinder.fleets.contents import aboard, fleet_speed, listed, types, unseal
from referee.games.sternenkinder.fleets.designs import ROSTER, Design
from referee.games.sternenkinder.model.options import Options
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.words import PIECE
from referee.games.sternenkinder.rosters.entering import own_fleet
from referee.language.names import fitting
from referee.language.slots import Slot


class _Fleet(Slot[str, State]):
    def read(self, text: str, state: State) -> str:
        return PIECE.read(text, state)

    def completions(self, start: str, state: State) -> list[str]:
        return fitting(start, dict.fromkeys(name for player in state.players for name in player.named("f")))


paths = Paths(needs="map", piece=_Fleet())
paths.value("PLAYER.PIECE.roster", "a fleet's units", "rosters", listed, seen_by=OWNER)
paths.value("PLAYER.PIECE.speed", "its slowest ship's", "fleet-speed", fleet_speed, seen_by=OWNER)
option = option_paths(Options, {"rosters": "rosters"}, needs="map")


@paths.setter("PLAYER.PIECE.roster", ROSTER)
def correct(play: Stern, ships: list[Design], player: Player, name: str) -> None:
    fleet = own_fleet(play, player, name)
    unseal(play, player.name)
    others = aboard(play.state, player, (it for it in player.named("f") if it != name))
    text = f"With the other fleets, that is more than {player.name} owns."
    insist_possible(play, not types([*ships, *others]) - Counter(player.units), text)
    fleet.roster = sorted(map(str, ships))
