"""The counts that are whole sums. Only triggered effects and the rules of a use may name them."""

from referee.games.sternenkinder.bookkeeping.allowances import capacity
from referee.games.sternenkinder.bookkeeping.income import income
from referee.games.sternenkinder.data.tables import CAPACITIES, RESOURCES
from referee.games.sternenkinder.effects.counts import Counting, Source
from referee.games.sternenkinder.effects.standing import STANDING_COUNTS
from referee.games.sternenkinder.model.state import Player, State


def _income(resource: str, *, received: bool = False) -> Counting:
    def count(state: State, player: Player, _: Source) -> int:

        return 0 if received and player.skipped_income else max(0, income(state, player, resource).total)

    return count


def _capacity(pool: str) -> Counting:
    def count(state: State, player: Player, _: Source) -> int:

        return capacity(state, player, pool).total

    return count


ALL_COUNTS: dict[str, Counting] = {
    **STANDING_COUNTS,
    **{f"{resource} income": _income(resource) for resource in RESOURCES},
    **{f"{resource} received": _income(resource, received=True) for resource in RESOURCES},
    **{f"{pool} capacity": _capacity(pool) for pool in CAPACITIES},
}
