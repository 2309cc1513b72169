"""The slots of the grants' details, each with what it offers."""

from collections.abc import Callable
from functools import partial

from referee.engine.rehearsal import would_allow
from referee.games.sternenkinder.crises.cult import cult_ships
from referee.games.sternenkinder.data.tables import CHALLENGE, SOVEREIGN, policies
from referee.games.sternenkinder.data.units import Unit, units
from referee.games.sternenkinder.economy.buying import require_available
from referee.games.sternenkinder.galaxy.pieces import shipyards
from referee.games.sternenkinder.model.offers import At, hex_among, named_or_new, unit_among
from referee.games.sternenkinder.model.state import State
from referee.games.sternenkinder.model.words import COUNSELOR, LAW, POLICY, side_at
from referee.games.sternenkinder.politics.governments import known_counselors, require_policy
from referee.games.sternenkinder.powers.grant_limits import CLANS_REQUEST, objection
from referee.games.sternenkinder.procedures.declaring import REVEALED
from referee.language.slots import Offer, Slot


def _policies(at: At) -> list[str]:
    fits = partial(require_policy, player=side_at(at))
    return [name for name in policies() if would_allow(at.state, at.player, partial(fits, name=name))]


def on_sale(kind: str, fits: Callable[[Unit], bool]) -> Slot[str, State]:
    """The units of that kind of grant which the player could buy, and for which one of their grants will do."""

    def names(at: At) -> list[str]:
        state, player = at.state, side_at(at)
        grants = [it for it in player.grants if it.kind == kind]
        return [
            unit.id
            for unit in filter(fits, units().values())
            if any(not objection(state, player, grant, {"unit": unit.id}) for grant in grants)
            and would_allow(state, at.player, partial(require_available, player=player, names=[unit.id]))
        ]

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


ANY_COUNSELOR = named_or_new(COUNSELOR, known_counselors)
ANY_LAW = named_or_new(LAW, lambda at: [SOVEREIGN, CHALLENGE, *(law.name for law in at.state.laws)])
NEW_POLICY = POLICY.offering(_policies)
CIVILIAN_LAUNCH = REVEALED.offering(_civilian_launches)
WARSHIP_LAUNCH = hex_among(_warship_launches)
FACE_DOWN = hex_among(lambda at: [label for label in at.state.tiles if at.state.at(label).kind == "unknown"])
CULT_SHIP = unit_among(lambda at: cult_ships(at.state))
OTHERS_GROUND_UNIT = unit_among(
    lambda at: [it for it in dict.fromkeys(at.given["other"].units) if units()[it].kind == "ground"]
)
