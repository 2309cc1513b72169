"""The slots of `hire`, `dismiss` and `auction mercenaries`, each with what it offers."""

import re

from referee.engine.rehearsal import would_allow
from referee.engine.state import PLAYER
from referee.errors import Invalid
from referee.games.sternenkinder.bookkeeping.allowances import action_for
from referee.games.sternenkinder.bookkeeping.income import mercenaries_of
from referee.games.sternenkinder.data.geometry import HEX
from referee.games.sternenkinder.data.tables import SEELE_COUNSELORS, SEELE_SHIPS
from referee.games.sternenkinder.data.units import units
from referee.games.sternenkinder.economy.forces import own_units
from referee.games.sternenkinder.effects.holdings import factions
from referee.games.sternenkinder.effects.icons import icon
from referee.games.sternenkinder.effects.standing import has_trait
from referee.games.sternenkinder.model.offers import At, among, hex_where, not_yet_listed, own_planets
from referee.games.sternenkinder.model.state import Player, State
from referee.games.sternenkinder.model.turns import on_turn
from referee.games.sternenkinder.model.words import PIECE, RESOURCE, UNIT, for_players, side_at
from referee.games.sternenkinder.powers.hiring import (
    RULE,
    SEELE,
    for_hire,
    lot_of,
    phase_for,
    posts,
    total_upkeep,
)
from referee.language.names import fitting, resolve
from referee.language.signature import Phrase
from referee.language.slots import ListOf, Number, Offer, Slot


class _Mercenary(Slot[str, State]):
    """A unit's id, or one of Seele's counselors."""

    most_words = UNIT.most_words

    def read(self, text: str, state: State) -> str:
        text = re.sub(r"^the ", "", text, flags=re.IGNORECASE)
        try:
            return UNIT.read(text, state)
        except Invalid:
            if not fitting(text, SEELE_COUNSELORS):
                raise
        return resolve(text, SEELE_COUNSELORS, "mercenary")

    def completions(self, start: str, state: State) -> list[str]:
        return UNIT.completions(start, state) + fitting(start, SEELE_COUNSELORS)


def _armies(at: At) -> list[Player]:
    return [it for it in at.state.others(at.player) if has_trait(at.state, it, "army-for-hire")]


@for_players
def _names(at: At) -> list[str]:
    """Of each kind of mercenary that there is time to hire."""
    state, player = at.state, side_at(at)
    knows_seele = "seele" in factions(player) or has_trait(state, player, "seele-partner")
    ordinary = [unit for unit in units() if for_hire(state, unit)]
    seele = not_yet_listed(at, SEELE if knows_seele else ())
    lent = [unit for army in _armies(at) for unit in not_yet_listed(at, own_units(army))]
    return [*_if_in_time(at, ordinary), *_if_in_time(at, seele), *_if_in_time(at, lent, army=True)]


def _if_in_time(at: At, kind: list[str], *, army: bool = False) -> list[str]:
    state, player = at.state, side_at(at)
    phase = phase_for(state, player, kind, army=army)
    has_turn = kind and would_allow(state, at.player, lambda play: on_turn(play, phase))
    return kind if has_turn and (phase == "economy" or action_for(state, player, "contract")) else []


@for_players
def _fleets(at: At) -> list[str]:
    player = side_at(at)
    may_join = has_trait(at.state, player, "flash-contracts") or {*at.given["units"]} <= {*SEELE}
    return player.named("f") if may_join else []


@for_players
def _hexes(at: At) -> list[Offer]:
    """A fleet stands for its hex."""
    hired = {*at.given["units"]}
    if "piece" in at.given:
        return []
    if "regenpfeifer" in hired:
        return [hex_where(lambda system: system.kind != "unknown")]
    return [*(posts(at.state, side_at(at)) if hired & {*SEELE_SHIPS} else own_planets(at))]


@for_players
def _lenders(at: At) -> list[str]:
    """A hired army stays where it is."""
    return [] if at.given.keys() & {"piece", "hex"} else [it.name for it in _armies(at)]


def _bidders(at: At) -> list[str]:
    """The owner bids only last, and nobody outbids themselves."""
    owner: Player = at.given["owner"]
    last = at.items[-1][0] if at.items else owner
    if at.items and last is owner:
        return []
    return [it.name for it in sorted(at.state.survivors, key=lambda it: it is not owner) if it is not last]


def _bids(at: At) -> list[Offer]:
    return [Number(at.items[-1][1] + 1 if at.items else total_upkeep(at.state, at.given["owner"], _currency(at.state)))]


def _currency(state: State) -> str:
    return icon(state, RULE, "awe")


def _may_win(at: At) -> bool:
    """Easy combat's mercenary can't go to a player who has one, so their bid must be topped."""
    owner, last = at.given["owner"], at.items[-1][0]
    return last is owner or "mercenary" not in last.units or "mercenary" not in owner.units


FOR_HIRE = ListOf(_Mercenary().offering(_names))
MERCENARIES = ListOf(_Mercenary().offering(lambda at: not_yet_listed(at, mercenaries_of(side_at(at)))))
FLEET = PIECE.offering(_fleets)
POST = among(HEX, _hexes)
LENDER = PLAYER.offering(_lenders)
OWNER = PLAYER.offering(lambda at: [it.name for it in at.state.players if lot_of(it)])
_BID = Phrase[tuple[Player, int, str], State](
    "PLAYER N [RES]",
    lambda player, n, res="": (player, n, res),
    player=PLAYER.offering(_bidders),
    n=Number().offering(_bids),
    res=RESOURCE.offering(lambda at: [_currency(at.state)]),
)
BIDS = ListOf(_BID, counts=False, enough=_may_win)
