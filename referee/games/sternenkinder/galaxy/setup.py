"""Laying out the galaxy."""

from referee.errors import Invalid
from referee.games.sternenkinder.data.geometry import CENTER, around, order
from referee.games.sternenkinder.data.tables import RESOURCES, Layout, layouts
from referee.games.sternenkinder.model.options import Options
from referee.games.sternenkinder.model.records import Grant, Turn
from referee.games.sternenkinder.model.state import Player, State
from referee.games.sternenkinder.model.systems import Piece, System

HOME_LEVEL = 3
HOME_YIELD = 3
QUICK_START = "the quick start"


def check_seating(players: int, size: str, teams: bool) -> None:
    """Raises Invalid unless a layout is printed for it."""
    if teams and (size == "short" or players not in (4, 6)):
        raise Invalid("Teams take 4 or 6 players, on the full map.")
    if not 2 <= players <= (3 if size == "short" else 6):
        raise Invalid(f"The {size} map takes {'2 or 3' if size == 'short' else '2 to 6'} players, not {players}.")


def layout_for(players: int, size: str, teams: bool) -> Layout:
    check_seating(players, size, teams)
    return layouts()[f"{'teams' if teams else size}-{players}"]


def homeworld(owner: str) -> System:
    yields = [resource for resource in RESOURCES for _ in range(HOME_YIELD)]
    return System("homeworld", yields, owner=owner, founder=owner, level=HOME_LEVEL)


def set_up(names: list[str], options: Options) -> State:
    printed = layout_for(len(names), options.map, options.teams)
    homes = options.homes or printed.homes
    state = State(players=[], options=options, first=names[0], turn=Turn(names[0]), watched=True)
    if len(set(homes)) != len(names) or len(homes) != len(names):
        raise Invalid(f"homes: name {len(names)} different hexes, one for each player.")
    state.systems[CENTER] = System("galactic center")
    for name, home in zip(names, homes, strict=True):
        if home == CENTER or not any(order(near)[0] <= state.rings for near in around(home)):
            raise Invalid(f"homes: a homeworld lies in rings 2 to {state.rings + 1}, and {home} doesn't.")
        accounts = dict.fromkeys(RESOURCES, options.start_account)
        state.players.append(Player(name, home, accounts, pieces={"r1": Piece(home)}))
        state.systems[home] = homeworld(name)
    for player in state.players if options.quick_start else ():
        player.grants = [Grant(kind, QUICK_START, lapses=True) for kind in ("planet", "building", "building")]
        if options.mode != "war":
            player.techs = ["political philosophy"]
            player.grants.append(Grant("government", QUICK_START, lapses=True))
    if options.teams:
        half = len(names) // 2
        state.circles, state.federations = [list(names)], [names[:half], names[half:]]
    return state
