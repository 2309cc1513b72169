"""What the fleets' verbs offer. A roster is drawn on only at its owner's seat."""

from collections import Counter

from referee.games.sternenkinder.fleets.contents import aboard, fleet_hexes, rostered, types
from referee.games.sternenkinder.model.offers import At, hex_among, not_yet_listed, unit_among
from referee.games.sternenkinder.model.words import PIECE, side_at
from referee.language.slots import ListOf


def _aboard(at: At) -> list[str]:
    """For the next item of a list. Anybody else sees only what the player owns."""
    player = side_at(at)
    if not at.private:
        return not_yet_listed(at, player.units)
    fleets = (types(aboard(at.state, player, [name])) for name in rostered(player))
    return [unit for held in fleets if not Counter(at.items) - held for unit in not_yet_listed(at, held.elements())]


FLEET_HEX = hex_among(lambda at: fleet_hexes(side_at(at)))
ROSTERED_FLEET = PIECE.offering(lambda at: rostered(side_at(at)))
UNITS_ABOARD = ListOf(unit_among(_aboard))
