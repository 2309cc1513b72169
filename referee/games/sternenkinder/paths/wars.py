"""The paths of warfare: neutral fleets' ships, armies, starbases, loot and war objectives."""

from collections import Counter

from referee.engine.paths import Paths, insist_possible
from referee.engine.state import PLAYER
from referee.games.sternenkinder.data.geometry import HEX
from referee.games.sternenkinder.effects.holdings import is_warship
from referee.games.sternenkinder.fleets.holds import built_starbases, is_starbase
from referee.games.sternenkinder.fleets.neutrals import neutral_ships
from referee.games.sternenkinder.galaxy.control import leave
from referee.games.sternenkinder.galaxy.neutrals import stewards
from referee.games.sternenkinder.galaxy.pieces import piece_of
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import Piece
from referee.games.sternenkinder.model.words import PIECE, UNIT
from referee.games.sternenkinder.paths.hexes import require_tile
from referee.language.slots import ListOf, Number, YesNo

paths = Paths(needs="map", piece=PIECE, rival=PLAYER)


def _ships(state: State, name: str) -> list[str]:
    return neutral_ships(state, [name]) if name in state.neutral.pieces else []


def _open_aims(state: State, player: Player, rival: Player) -> list[str]:
    war = state.war_between(player, rival)
    return [str(aim) for aim in war.aims if not aim.met] if war else []


paths.value("neutral.controller", "who has the fewest points", "neutral-fleets", stewards)
paths.value("neutral.PIECE.ships", "a neutral fleet's ships", "neutral-fleets", _ships)
paths.value(
    "PLAYER.PIECE.army",
    "whether it is an army",
    "armies",
    lambda _, it, name: it.pieces.get(name, Piece("")).army,
    rare=True,
)
paths.value("PLAYER.starbases", "where theirs were built", "starbases", lambda _, it: built_starbases(it))
paths.field("PLAYER.loot", "loot points still to spend", "loot", Number())
paths.value("PLAYER.war.RIVAL.objectives", "the named ones still to be met", "war-objectives", _open_aims)


@paths.setter("neutral.PIECE.ships", ListOf(UNIT, may_be_empty=True))
def set_ships(play: Stern, ships: list[str], name: str) -> None:
    neutral = play.state.neutral
    fleet = piece_of(play, neutral, name)
    insist_possible(play, all(map(is_warship, ships)), "A neutral fleet holds warships.")
    others = Counter(neutral.units) - Counter(_ships(play.state, name))
    neutral.units, fleet.ships = [*others.elements(), *ships], ships


@paths.setter("PLAYER.PIECE.army", YesNo())
def set_army(play: Stern, army: bool, player: Player, name: str) -> None:
    piece = piece_of(play, player, name)
    insist_possible(play, name[0] == "f" and not piece.roster, "That is for a marker without a roster.")
    piece.army = army
    leave(play, player, piece.at)


@paths.setter("PLAYER.starbases", ListOf(HEX, may_be_empty=True, counts=False))
def set_starbases(play: Stern, labels: list[str], player: Player) -> None:
    owned = sum(map(is_starbase, player.units))
    insist_possible(play, len(labels) <= owned, f"{player.name} owns {owned or 'none'}. `set` their units first.")
    for label in labels:
        require_tile(play, label)
    player.starbases = labels
