"""Trade, Combat and Authority."""

from referee.games.star_realms import pools
from referee.games.star_realms.abilities import Source
from referee.games.star_realms.grammar import effect
from referee.games.star_realms.state import Pool, Realms
from referee.games.star_realms.triggers import announce
from referee.reply import Term


def _gain(play: Realms, source: Source, pool: Pool, amount: int) -> None:
    if source.player.name in play.state.on_turn:
        pools.add(play, pool, amount, source.label, source.rule, source.card.name)
        play.report(source.label, f"+{amount} {pool.title()}")


@effect("trade N", "{n} Trade")
def _trade(play: Realms, source: Source, n: int) -> None:
    _gain(play, source, "trade", n)


@effect("combat N", "{n} Combat")
def _combat(play: Realms, source: Source, n: int) -> None:
    _gain(play, source, "combat", n)


@effect("authority N", "{n} Authority")
def gain_authority(play: Realms, source: Source, n: int) -> None:
    result = pools.change_authority(play, source.player, n, source.rule, source.card.name)
    play.working.append(Term(f"Authority: {source.label}", n, source.rule))
    play.report(source.label, f"+{n} Authority ({result})")
    if source.player is play.state.active:
        tally = play.state.tally
        tally.authority += n
        if tally.authority == n:
            announce(play, source.player, "first-authority")


@effect("lose N", "lose {n} Authority", see="events")
def _lose(play: Realms, source: Source, n: int) -> None:
    """In the app, no event takes the last point."""
    lost = min(n, source.player.authority - 1) if play.state.in_app else n
    play.report(source.label, f"-{lost} Authority ({pools.change_authority(play, source.player, -lost, source.rule)})")
