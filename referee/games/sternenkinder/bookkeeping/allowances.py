"""What refills each round: capacity, political actions and votes.

What is left is the allowance, worked out from what the player owns now, plus this round's bookings.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from referee.engine.remembering import remembered
from referee.engine.sums import Sum
from referee.games.sternenkinder.bookkeeping.income import floored, income
from referee.games.sternenkinder.data.tables import ACTIONS, CAPACITIES
from referee.games.sternenkinder.effects.holdings import STARBASES
from referee.games.sternenkinder.effects.standing import card_terms
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.reply import Term

INCOME_PER_EMBASSY_VOTE = 10


def capacity(state: State, player: Player, pool: str) -> Sum:
    lines = []
    for label, planet in state.planets(player).items():
        if pool == "space" and planet.blockade:
            continue
        if pool == "ground":
            lines.append(Term(f"{label}, level {planet.level}", planet.level, "colony-levels"))
        elif planet.kind == "homeworld":
            lines.append(Term(f"homeworld {label}", 1, "setup"))
        for level in planet.levels("capacity"):
            lines.append(Term(f"capacity {level} on {label}", level, "capacity-buildings"))
            if planet.centered:
                lines.append(Term(f"the center on {label}", level, "center"))
    lines += [Term(unit, STARBASES[unit], "capacity") for unit in player.units if unit in STARBASES and pool == "space"]
    return floored(lines + card_terms(state, player, pool), "capacity")


def votes(state: State, player: Player) -> Sum:
    if player.out:
        return Sum([])
    planets = state.planets(player).items()
    lines = [Term(f"{label}, level {it.level}", it.level, "council") for label, it in planets if not it.blockade]
    for label, system in state.charted():
        if system.embassy == player.name:
            count = max(0, income(state, player, "culture").total) // INCOME_PER_EMBASSY_VOTE
            lines.append(Term(f"embassy on {label}, 1 per 10 culture income", count, "embassies"))
    return Sum(lines + card_terms(state, player, "votes"))


def allowance(state: State, player: Player, pool: str) -> Sum:
    if pool in ACTIONS:
        return Sum(card_terms(state, player, "actions", pool))
    return capacity(state, player, pool) if pool in CAPACITIES else votes(state, player)


def swayed_votes(state: State) -> list[tuple[Player, Player, int]]:
    """In the open ballot: who has campaigned, against whom, and how many votes that moves."""
    found: list[tuple[Player, Player, int]] = []
    if not state.proposal:
        return found
    for player in state.survivors:
        for target in state.others(player.name):
            if cubes := player.campaigns.get(target.name, []).count(state.proposal.name):
                has = Sum(votes(state, target).terms + target.this_round.bookings.get("votes", [])).total
                has -= sum(count for _, earlier, count in found if earlier is target)
                found.append((player, target, max(0, min(cubes, has))))
    return found


@remembered
def left(state: State, player: Player, pool: str) -> Sum:
    lines = allowance(state, player, pool).terms + player.this_round.bookings.get(pool, [])
    for swayer, target, count in swayed_votes(state) if pool == "votes" else ():
        if count and (swayer is player or target is player):
            by = count if swayer is player else -count
            lines.append(Term(f"{swayer.name}'s campaign against {target.name}", by, "ia-influence"))
    overdrawn = -Sum(lines).total
    return Sum([*lines, Term("never below 0", overdrawn, _rule(pool))] if overdrawn > 0 else lines)


def _rule(pool: str) -> str:
    return "capacity" if pool in CAPACITIES else "political-actions" if pool in ACTIONS else "council"


def book(state: State, player: Player, pool: str, amount: int, why: str, rule: str = "") -> None:
    """Changes what is left this round by that much."""
    booked = player.this_round.bookings.get(pool, [])
    overdrawn = -Sum(allowance(state, player, pool).terms + booked).total
    if amount > 0 and overdrawn > 0:
        booked = [*booked, Term("never below 0", overdrawn, _rule(pool))]
    if amount:
        player.this_round.bookings[pool] = [*booked, Term(why, amount, rule or _rule(pool))]


@contextmanager
def from_next_round(state: State, player: Player, pools: tuple[str, ...], what: str, rule: str) -> Iterator[None]:
    """Whatever happens inside changes those allowances only from the next round."""
    before = {pool: allowance(state, player, pool).total for pool in pools}
    yield
    for pool, had in before.items():
        if difference := had - allowance(state, player, pool).total:
            line = Term(f"{what} counts from next round", difference, rule)
            player.this_round.bookings.setdefault(pool, []).append(line)


@remembered
def action_for(state: State, player: Player, kind: str) -> str | None:
    """What would be spent: one of that kind, or else a free one. For `any`, the first kind that is left."""
    return next((it for it in (ACTIONS if kind == "any" else (kind, "free")) if left(state, player, it).total), None)


def spend_action(play: Stern, player: Player, kind: str, what: str) -> None:
    state, spent = play.state, action_for(play.state, player, kind)
    wanted = {"any": "political", "free": "free"}.get(kind, f"{kind} or free")
    play.require(spent, "political-actions", f"That takes a {wanted} action, and {player.name} has none left.")
    if spent:
        book(state, player, spent, -1, what)
        now = left(state, player, spent).total
        play.report(player.name, f"{spent} actions {now + 1} → {now}")
