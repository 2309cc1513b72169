"""What the table sees of a ledger."""

from collections.abc import Sequence

from referee.blocks import Block, Grid, Line
from referee.engine.game import Figure
from referee.games.galactic_senate import civilian, production, provisions, public, status, views
from referee.games.galactic_senate.ledger.books import SPENDING, STAGES
from referee.games.galactic_senate.settling import next_in_setup
from referee.games.galactic_senate.state import EVERYWHERE, Player, State


def introduction(state: State) -> list[Block]:
    first = state.names[0]
    return [
        Line("Only the accounts are kept. Type in each empire as it stands."),
        Line(status.SPEAKING),
        Grid(
            [
                (f"{first}: home Terra ocean f=2 w=1 s=1", "farmers, workers and scientists"),
                (f"{first}: colonize Eden gaia f=1", "free until `end`, like `outpost` and `hire`"),
                (f"{first}: add 2 scout; {first}: gain 5 cr", "units and stocks"),
                ("end", "once everything is in"),
            ]
        ),
        Line(status.ASKED_ONCE),
    ]


def main_verbs(state: State) -> Sequence[str]:
    """While spending there are too many to single out, so `help` explains those that are of use."""
    return () if state.phase == STAGES[SPENDING] else status.main_verbs(state)


def standing(state: State) -> str:
    if state.phase != STAGES[SPENDING]:
        return status.standing(state)
    purses = ", ".join(_purse(state, player) for player in state.players)
    return f"Round {state.round}, spending: {purses}. `produce`, `study` or buy; `end` for the next income."


def _purse(state: State, player: Player) -> str:
    lp = f" {player.lp} LP" * bool(state.action_of(player.name, "production"))
    return f"{player.name} {player.cr} CR{lp}{f' {player.rp} RP' * bool(player.rp)}"


def figures(state: State) -> dict[str, Figure]:
    return {label.replace(f"units at {EVERYWHERE}", "ships"): it for label, it in public.figures(state).items()}


def things(state: State) -> list[str]:
    return [*state.names, "defs"]


def show(state: State, thing: str | None) -> list[Block]:
    if thing is None:
        header = ("", "GA", "CR", "Revenue", "Upkeep", "FP", "Pop", "Labour", "Maintenance")
        rows = [_row(state, player) for player in state.players]
        also = Line("Also: `show NAME`, `show defs`. A ? waits for a figure that the sheet lacks.", "quiet")
        return [Grid(rows, header), also, Line(standing(state) or next_in_setup(state), "standing")]
    if thing not in state.names:
        return views.show(state, thing)
    planets = [(it.name, views.described(state, it)) for it in state.planets_of(thing)]
    return views.empire(state, state.player(thing), [*planets, ("Ships", views.pieces_listed(state.ships(thing)))])


def _row(state: State, player: Player) -> tuple[str | int, ...]:
    return (
        player.name,
        player.ga,
        player.cr,
        civilian.revenue(state, player).total,
        views.known(state, lambda figures: civilian.upkeep(figures, player)),
        provisions.food(state, player).total,
        provisions.population(state, player).total,
        views.known(state, lambda figures: production.labour(figures, player)),
        views.known(state, lambda figures: production.maintenance(figures, state.units_of(player.name))),
    )
