"""The quick start's three grants: a colony beyond the map, two buildings and a government."""

from referee.english import counted
from referee.games.sternenkinder.data.geometry import order, ring
from referee.games.sternenkinder.data.tables import RESOURCES, governments, split_building
from referee.games.sternenkinder.economy.buildings import require_site
from referee.games.sternenkinder.economy.colonies import found
from referee.games.sternenkinder.model.distances import apart
from referee.games.sternenkinder.model.offers import At
from referee.games.sternenkinder.model.records import Grant
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import System
from referee.games.sternenkinder.model.words import side_at
from referee.games.sternenkinder.politics.governments import activate_enterprise, adopt, require_government

RULE = "quick-start"
REACH = 2
BASIC_BUILDINGS = (*RESOURCES, "capacity")


def sites(state: State, player: Player) -> list[str]:
    return [it for it in ring(state.rings + 1) if not state.has_tile(it) and apart(it, player.home) <= REACH]


def offered_sites(at: At) -> list[str]:
    return sites(at.state, side_at(at))


def first_governments() -> list[str]:
    return [name for name, card in governments().items() if card.tier == 1]


def settle(play: Stern, player: Player, grant: Grant, hex: str, yields: list[str]) -> None:
    state = play.state
    is_free = order(hex)[0] == state.rings + 1 and not state.has_tile(hex)
    play.insist(is_free, RULE, f"It goes on an empty hex of ring {state.rings + 1}: {', '.join(sites(state, player))}.")
    play.require(hex in sites(state, player), RULE, f"{hex} is more than {REACH} systems from {player.home}.")
    state.systems[hex] = System("planet", yields)
    play.instruct(f"Lay the planet on {hex}, yielding {counted(yields, 'nothing')}, with a d4 showing 1.")
    found(play, player, hex)


def build(play: Stern, player: Player, grant: Grant, hex: str, building: str) -> None:
    """It stands from before the game, so its capacity counts at once."""
    kind, level = split_building(building)
    play.insist(
        kind in BASIC_BUILDINGS and level == 1, RULE, "Only basic resource and capacity buildings are unlocked."
    )
    require_site(play, player, hex, building)
    play.state.systems[hex].buildings.append(building)


def govern(play: Stern, player: Player, grant: Grant, government: str, enterprise: str = "") -> None:
    play.require(government in first_governments(), RULE, "Political Philosophy unlocks only tier I governments.")
    require_government(play, player, government, enterprise)
    adopt(play, player, government)
    activate_enterprise(play, player, enterprise)
