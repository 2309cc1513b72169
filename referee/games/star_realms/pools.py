"""Gaining and spending Trade and Combat."""

from referee.engine.sums import Sum
from referee.games.star_realms.state import Pool, Realms, State
from referee.reply import Term


def add(play: Realms, pool: Pool, amount: int, source: str, rule: str) -> None:
    turn = play.state.turn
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


def pool_sum(state: State, pool: Pool) -> Sum:
    terms = state.turn.working.get(pool, [])
    corrected = getattr(state.turn, pool) - Sum(terms).total
    return Sum([*terms, Term("set by the table", corrected, "corrections")] if corrected else terms)
