"""Gaining and spending Trade and Combat, and changing Authority."""

from referee.engine.play import change
from referee.engine.sums import Sum
from referee.english import joined
from referee.games.star_realms.happenings import What, note
from referee.games.star_realms.state import Player, Pool, Realms, State
from referee.reply import Term


def add(play: Realms, pool: Pool, amount: int, source: str, rule: str, card: str = "") -> None:
    turn = play.state.turn
    note(play, What.TRADE if pool == "trade" else What.COMBAT, play.state.active, card, rule, amount)
    setattr(turn, pool, getattr(turn, pool) + amount)
    turn.working.setdefault(pool, []).append(Term(source, amount, rule))
    play.working.append(Term(f"{pool.title()}: {source}", amount, rule))


def spend(play: Realms, pool: Pool, amount: int, purpose: str, rule: str) -> None:
    """When overruled, it takes what there is."""
    held = getattr(play.state.turn, pool)
    left = " left" if any(term.amount < 0 for term in play.state.turn.working.get(pool, [])) else ""
    text = f"{purpose} needs {amount} {pool.title()}, and {play.state.active.name} has {held}{left}."
    play.require(held >= amount, rule, text)
    add(play, pool, -min(held, amount), purpose, rule)


def change_authority(play: Realms, player: Player, amount: int, rule: str, card: str = "") -> str:
    """A team shares its Authority. Returns the change in words."""
    side, before = play.state.side(player), player.authority
    for member in side:
        member.authority = before + amount
    note(play, What.AUTHORITY, player, card, rule, amount)
    return change(joined(it.name for it in side), before, before + amount)


def pool_sum(state: State, pool: Pool) -> Sum:
    terms = state.turn.working.get(pool, [])
    corrected = getattr(state.turn, pool) - Sum(terms).total
    return Sum([*terms, Term("set by the table", corrected, "corrections")] if corrected else terms)
