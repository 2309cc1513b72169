"""The running totals of a log. Each must be the one before it plus the stated change, which the rules then confirm."""

from collections.abc import Iterator

from referee.games.star_realms.happenings import What
from referee.games.star_realms.importing.actions import Doing, Fact, Log
from referee.games.star_realms.state import STARTING_AUTHORITY

POOLS = {"Trade": What.TRADE, "Combat": What.COMBAT, "Authority": What.AUTHORITY}
RULES = {What.TRADE: "trade", What.COMBAT: "combat", What.AUTHORITY: "authority"}


def _changes_of_authority(log: Log, player: str) -> Iterator[Fact]:
    return (it for action in log.actions for it in action.facts if (it.what, it.player) == (What.AUTHORITY, player))


def stated_start(log: Log, player: str) -> int | None:
    """The starting Authority that most of the player's first totals lead back to. None if the log has no total."""
    change, starts = 0, []
    for fact, _ in zip(_changes_of_authority(log, player), range(5), strict=False):
        change += fact.amount
        starts.append((fact.total or 0) - change)
    return max(starts, key=lambda it: (starts.count(it), it == STARTING_AUTHORITY), default=None)


def check_totals(log: Log, starts: dict[str, int]) -> None:
    """Raises Refused at the first total that doesn't follow."""
    totals = {(What.AUTHORITY, player): start for player, start in starts.items()}
    for action in log.actions:
        if action.does(Doing.END):
            totals = {key: total for key, total in totals.items() if key[0] is What.AUTHORITY}
        for fact in (it for it in action.facts if it.total is not None):
            before = totals.get((fact.what, fact.player), 0)
            totals[fact.what, fact.player] = ours = before + fact.amount
            if ours != fact.total:
                result = f"so our figure is {ours}" if fact.amount else "by our figures"
                text = f"{fact.player} had {before} {fact.what.value}, {result}, not {fact.total}."
                raise fact.place.disagreement(RULES[fact.what], text)
