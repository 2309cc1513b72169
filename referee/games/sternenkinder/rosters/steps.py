"""Building a roster step by step, which only its owner's seat can do."""

from collections import Counter

from referee.games.sternenkinder.battles.unit_steps import Entry, listed_so_far
from referee.games.sternenkinder.fleets.contents import aboard, types
from referee.games.sternenkinder.fleets.designs import ROSTER, SPEEDS
from referee.games.sternenkinder.fleets.holds import disembarks
from referee.games.sternenkinder.galaxy.pieces import shipyards
from referee.games.sternenkinder.model.offers import At
from referee.games.sternenkinder.model.words import side_at
from referee.language.slots import ListOf, Offer


def roster_of(at: At, piece: str) -> list[Offer]:
    """What the fleet has comes first. Away from a shipyard it must keep all that, and the reserve is out of reach."""
    state, player = at.state, side_at(at)
    if not (at.private and state.options.rosters and piece in player.pieces):
        return []
    label = player.pieces[piece].at
    docked, had = label in shipyards(state, player, by_rosters=True), types(aboard(state, player, [piece]))
    stock = had | types(aboard(state, player, player.pieces_at(label, "f")))

    def is_free(unit: str) -> bool:
        return docked or disembarks(state, player, label, unit)

    reserve = Counter(player.units) - types(aboard(state, player, player.named("f")))
    stock.update(filter(is_free, reserve.elements()))

    def hulls_in(text: str) -> list[str]:
        return [design.type for design in ROSTER.read(text, state)]

    entry = Entry(hulls_in, stock, easy=state.easy, speed=SPEEDS)
    kept = Counter(unit for unit in had.elements() if not is_free(unit))
    return [ListOf(entry, counts=False, may_be_empty=not kept, enough=lambda at: not kept - listed_so_far(at))]
