"""The slots of the grants' details, each with what it offers."""

from collections.abc import Callable

from referee.games.sternenkinder.crises.cult import cult_ships
from referee.games.sternenkinder.data.tables import policies
from referee.games.sternenkinder.data.units import Unit, units
from referee.games.sternenkinder.economy.forces import BATTLESUITS, for_sale
from referee.games.sternenkinder.effects.holdings import factions, is_warship
from referee.games.sternenkinder.galaxy.pieces import shipyards
from referee.games.sternenkinder.model.offers import At, hex_among, unit_among
from referee.games.sternenkinder.model.state import State
from referee.games.sternenkinder.model.words import CARD, POLICY, TECHNOLOGY, side_at
from referee.games.sternenkinder.procedures.declaring import REVEALED
from referee.language.slots import Offer, Slot

CLANS_REQUEST = "request of clans"


def _technologies(at: At) -> list[Offer]:
    """Those that others have come first."""
    held = [name for other in at.state.others(at.player) for name in other.techs]
    return [it for it in (*held, *TECHNOLOGY.options(at)) if it not in side_at(at).techs]


def _counselors(at: At) -> list[Offer]:
    return [*(it.name for it in side_at(at).counselors), *CARD.options(at)]


def _policies(at: At) -> list[str]:
    """An enterprise or clan may have a slot for another government's."""
    player = side_at(at)
    active = factions(player)
    fitting = (name for name, it in policies().items() if active or it.government in ("", player.government))
    return [name for name in fitting if policies()[name].faction in ("", *active)]


def on_sale(fits: Callable[[Unit], bool]) -> Slot[str, State]:
    def names(at: At) -> list[str]:
        sold = (it for it in units().values() if fits(it) and (for_sale(it) or it.id == BATTLESUITS))
        return [it.id for it in sold if not (at.state.easy and is_warship(it.id) and it.kind in ("hull", "standard"))]

    return unit_among(names)


def _civilian_launches(at: At) -> list[Offer]:
    player = side_at(at)
    yards: list[Offer] = [*shipyards(at.state, player)]
    return [*yards, REVEALED] if any(it.source == CLANS_REQUEST for it in player.grants) else yards


def _warship_launches(at: At) -> list[str]:
    """The Sovereignty may launch starbases where it is."""
    player = side_at(at)
    fleets = player.named("f") if "sovereignty" in player.units else []
    return [*shipyards(at.state, player), *(player.pieces[name].at for name in fleets)]


TECH = TECHNOLOGY.offering(_technologies)
COUNSELOR = CARD.offering(_counselors)
NEW_POLICY = POLICY.offering(_policies)
CIVILIAN_LAUNCH = REVEALED.offering(_civilian_launches)
WARSHIP_LAUNCH = hex_among(_warship_launches)
FACE_DOWN = hex_among(lambda at: [label for label in at.state.tiles if at.state.at(label).kind == "unknown"])
CULT_SHIP = unit_among(lambda at: cult_ships(at.state))
OTHERS_GROUND_UNIT = unit_among(
    lambda at: [it for it in dict.fromkeys(at.given["other"].units) if units()[it].kind == "ground"]
)
