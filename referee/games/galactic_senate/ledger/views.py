"""What the table sees of a ledger."""

from collections.abc import Sequence

from referee.blocks import Block, Grid, Line
from referee.engine.game import Figure
from referee.games.galactic_senate.board.settling import next_in_setup
from referee.games.galactic_senate.economy import civilian, production, provisions
from referee.games.galactic_senate.ledger.books import SPENDING, STAGES
from referee.games.galactic_senate.model.state import EVERYWHERE, Player, State
from referee.games.galactic_senate.views import guidance, overviews, public_figures, star_map


def introduction(state: State) -> list[Block]:
    first = state.names[0]
    return [
        Line("Only the accounts are kept. Type in each empire as it stands."),
        Line(guidance.SPEAKING),
        Grid(
            [
                (f"{first}: home Terra ocean f=2 w=1 s=1", "farmers, workers and scientists"),
                (f"{first}: colonize Eden gaia f=1", "free until `end`, like `outpost` and `hire`"),
                (f"{first}: add 2 scout; {first}: gain 5 cr", "units and stocks"),
                ("end", "once everything is in"),
            ]
        ),
        Line(guidance.ASKED_ONCE),
    ]


def main_verbs(state: State) -> Sequence[str]:
    """While spending there are too many to single out, so `help` explains those that are of use."""
    return () if state.phase == STAGES[SPENDING] else guidance.main_verbs(state)


def standing(state: State) -> str:
    if state.phase != STAGES[SPENDING]:
        return guidance.standing(state)
    purses = ", ".join(_purse(state, player) for player in state.players)
    return f"Round {state.round}, spending: {purses}. `produce`, `study` or buy; `end` for the next income."


def _purse(state: State, player: Player) -> str:
    lp = f" {player.lp} LP" if state.action_of(player.name, "production") else ""
    rp = f" {player.rp} RP" if player.rp else ""
    return f"{player.name} {player.cr} CR{lp}{rp}"


def figures(state: State) -> dict[str, Figure]:
    return {label.replace(f"units at {EVERYWHERE}", "ships"): it for label, it in public_figures.figures(state).items()}


def things(state: State) -> list[str]:
    return [*state.names, "defs"]


def show(state: State, thing: str | None, viewer: str | None = None) -> list[Block]:
    if thing is None:
        header = ("", "GA", "CR", "Revenue", "Upkeep", "FP", "Pop", "Labour", "Maintenance")
        rows = [_row(state, player, viewer) for player in state.players]
        also = Line("Also: `show NAME`, `show defs`. A ? waits for a figure that the sheet lacks.", "tip")
        return [Grid(rows, header), also, Line(standing(state) or next_in_setup(state), "standing")]
    if thing not in state.names:
        return overviews.show(state, thing)
    planets = [(it.name, star_map.described(state, it)) for it in state.planets_of(thing)]
    return overviews.empire(
        state, state.player(thing), [*planets, ("Ships", star_map.pieces_listed(state.ships(thing)))], viewer
    )


def _row(state: State, player: Player, viewer: str | None) -> tuple[str | int, ...]:
    return (
        player.name,
        player.ga,
        player.cr,
        civilian.revenue(state, player).total,
        overviews.known(state, lambda gaps: civilian.upkeep(gaps, player)),
        overviews.guarded(provisions.food(state, player).total, viewer, player),
        provisions.population(state, player).total,
        overviews.guarded(overviews.known(state, lambda gaps: production.labour(gaps, player)), viewer, player),
        overviews.guarded(
            overviews.known(state, lambda gaps: production.maintenance(gaps, player)),
            viewer,
            player,
        ),
    )
