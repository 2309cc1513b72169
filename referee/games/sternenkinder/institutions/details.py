"""The forms of the institutional actions' details, with what each slot offers.

Their slots are not named PIECE or HEX, so that `given` still has the verb's own: who acts, and where.
"""

from collections.abc import Callable
from typing import Any

from referee.engine.state import PLAYER
from referee.games.sternenkinder.data.geometry import CENTER
from referee.games.sternenkinder.data.tables import ACTIONS
from referee.games.sternenkinder.effects.sources import technologies
from referee.games.sternenkinder.galaxy.pieces import hull_of, network_level
from referee.games.sternenkinder.institutions.operations import Form, guard_posts, victim_of
from referee.games.sternenkinder.model.offers import OTHER_PLAYER, At, among, hex_among, unit_among, up_to
from referee.games.sternenkinder.model.state import Player, State
from referee.games.sternenkinder.model.systems import System
from referee.games.sternenkinder.model.words import AMOUNTS, BUILDING, CARD, LAW, PIECE, SIDE, TECHNOLOGY, side_at
from referee.games.sternenkinder.politics import contracts
from referee.language.signature import Phrase
from referee.language.slots import ListOf, Name, Number, Offer, Slot


def _form(signature: str, **slots: Slot[Any]) -> Form:
    return Phrase(signature, dict, **slots)


def aimed_at(at: At) -> str:
    """The hex that was named, or else the actor's own: a ship's, or a guard's."""
    player = side_at(at)
    ship = player.pieces.get(at.given["piece"])
    return at.given.get("hex") or (ship.at if ship else next(iter(guard_posts(at.state, player)), CENTER))


def _system(at: At) -> System:
    return at.state.at(aimed_at(at))


def _victim(at: At) -> Player:
    return victim_of(at.state, side_at(at), aimed_at(at)) or side_at(at)


def _others_with(letters: str) -> Slot[Player, State]:
    """Who has such a piece there."""
    return PLAYER.offering(
        lambda at: [it.name for it in at.state.others(at.player) if it.pieces_at(aimed_at(at), letters)]
    )


def _piece_of(owner: str, letters: str) -> Slot[str, State]:
    return PIECE.offering(lambda at: at.given[owner].pieces_at(aimed_at(at), letters))


def _hull_of(piece: str, least: int = 0) -> Slot[int, State]:
    """Only a fleet's is asked for."""
    return Number[State](least).offering(lambda at: [Number(1)] if at.given[piece][0] == "f" else [])


def _bids(at: At) -> list[Offer]:
    """`for PRICE` may stand in for the player's own bid, and never for the opponent's."""
    bidder: Player = at.given["player"]
    return [Number() if bidder.name == at.player else Number(0, max(0, bidder.accounts["culture"]))]


def _bids_against(opponent: Callable[[At], str]) -> Slot[Any, State]:
    def yet_to_bid(at: At) -> list[str]:
        return [name for name in (at.player, opponent(at)) if all(name != bidder.name for bidder, _ in at.items)]

    bidder, amount = PLAYER.offering(yet_to_bid), among(Number(), _bids)
    bid = Phrase[Any, State]("PLAYER N", lambda player, n: (player, n), player=bidder, n=amount)
    return ListOf(bid, counts=False, enough=lambda at: len(at.items) > 1)


def _companions(at: At) -> list[str]:
    named = {at.given["piece"], *dict(at.items)}
    return [name for name in side_at(at).pieces_at(aimed_at(at)) if name not in named]


_ESCORT = ListOf(
    Phrase[Any, State](
        "PIECE [N]",
        lambda piece, n=0: (piece, hull_of(piece, n)),
        piece=PIECE.offering(_companions),
        n=_hull_of("piece", least=1),
    ),
    counts=False,
)
_COUNSELOR = CARD.offering(lambda at: [it.name for it in _victim(at).counselors])


# Diplomats


def _present(at: At) -> list[str]:
    sides = (*at.state.others(at.player), at.state.neutral)
    return [it.name for it in sides if it.pieces_at(aimed_at(at)) or _system(at).owner == it.name]


def _laws(at: At) -> list[Offer]:
    """Those with a cube on them come first."""
    return [*(law for it in at.state.players for cubes in it.campaigns.values() for law in cubes), *LAW.options(at)]


_CARD_UNDER_PRESSURE = Name[State]("card", ("war", *contracts.KINDS))
RECRUITED_UNIT = _form("SIDE UNIT", side=SIDE.offering(_present), unit=unit_among(lambda at: at.given["side"].units))
RECRUITED_SHIP = _form("SIDE SHIP", side=SIDE.offering(_present), ship=_piece_of("side", "rc"))
BRIBED = _form("COUNSELOR N", counselor=_COUNSELOR, n=Number())
PRESSURE = _form("KIND [remove]", kind=_CARD_UNDER_PRESSURE)
PRESSURE_AT_WAR = _form("[KIND] [remove]", kind=_CARD_UNDER_PRESSURE)
CAMPAIGN = _form("LAW [remove]", law=LAW.offering(_laws))
SUPPORT = _form(
    "[from] CARD", card=CARD.offering(lambda at: [*ACTIONS, "card", *side_at(at).cards, *_victim(at).cards])
)


# Agents


def networks(state: State, player: Player) -> list[str]:
    """Those that the player may use."""
    return [label for label, _ in state.charted() if network_level(state, player, label)]


def _next_door(at: At) -> list[str]:
    return [label for label in at.state.neighbors(aimed_at(at)) if at.state.at(label).kind != "unknown"]


def _loot(at: At) -> list[Offer]:
    return [AMOUNTS.listed(among(Number(), lambda _: up_to(*_victim(at).accounts.values())))]


def _standing(at: At) -> list[str]:
    system = _system(at)
    return [*system.buildings, "embassy"] if system.embassy else system.buildings


def _unknown_to_player(at: At) -> list[str]:
    return [name for name in technologies(at.state, _victim(at)) if name not in side_at(at).techs]


HIDEOUT = _form("to GOAL", goal=hex_among(lambda at: [*networks(at.state, side_at(at)), *_next_door(at)]))
MURDER = _form("COUNSELOR, BIDS", counselor=_COUNSELOR, bids=_bids_against(lambda at: _victim(at).name))
LOOT = _form("AMOUNTS", amounts=among(AMOUNTS, _loot))
STOLEN_CARD = _form("CARD", card=CARD.offering(lambda at: [*_victim(at).cards, "card"]))
STANDING = _form("BUILDING", building=among(BUILDING, _standing))
BRANCH = _form("branch")
OTHERS_SHIP = _form("PLAYER SHIP", player=_others_with("rc"), ship=_piece_of("player", "rc"))
OTHERS_GUARD = _form("PLAYER guard", player=PLAYER.offering(lambda at: _system(at).guards))
SLOWED = _form("PLAYER SHIP [N]", player=_others_with("rcf"), ship=_piece_of("player", "rcf"), n=_hull_of("ship"))
COPIED = _form("TECH N", tech=TECHNOLOGY.offering(_unknown_to_player), n=Number())
SUBVERTED = _form("[UNIT]", unit=unit_among(lambda at: _victim(at).units))
ESCAPE = _form("to GOAL [N] [network] [, ESCORT]", goal=hex_among(_next_door), n=_hull_of("piece"), escort=_ESCORT)


# Police

NETWORK_OWNER = _form("PLAYER", player=PLAYER.offering(lambda at: _system(at).networks))
CULT = _form("cult")
PATROL = _form("to GOAL [, ESCORT]", goal=hex_among(lambda at: guard_posts(at.state, side_at(at))), escort=_ESCORT)
ARREST = _form("BIDS", bids=_bids_against(lambda at: at.state.last_line.actor if at.state.last_line else at.player))
FRAMED = _form("PLAYER", player=OTHER_PLAYER)
