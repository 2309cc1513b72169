"""The ledger as the core sees it: the whole game, less the verbs and paths that `needs` marks."""

from collections.abc import Sequence
from typing import Any

from msgspec import defstruct, structs

from referee.blocks import Block, Line
from referee.engine.deferred import Deferred
from referee.engine.ledger import ledger_hints, ledger_paths, ledger_verbs
from referee.engine.paths import Paths
from referee.games.sternenkinder.economy.accounts import collect_plunder
from referee.games.sternenkinder.game import WholeGame
from referee.games.sternenkinder.ledger import books, views
from referee.games.sternenkinder.ledger import verbs as accounts
from referee.games.sternenkinder.ledger.books import Books
from referee.games.sternenkinder.model.options import Options
from referee.games.sternenkinder.model.state import State, Stern
from referee.games.sternenkinder.views.galaxy import described

_OPTIONS = (
    "mode",
    "combat",
    "start_account",
    "oligarchy_size",
    "contract_term",
    "upgrade",
    "group_upkeep",
    "federation_members",
    "fusion",
    "secrecy",
    "big_game",
)
_MAIN_VERBS = {
    "politics": ("government", "policy", "counselor", "cabinet", "gain", "pay", "end"),
    "economy": ("buy", "build", "upgrade", "grow", "tech", "trade", "colonize", "annex", "add", "gain", "pay", "end"),
}


_NOT_KEPT = (
    "A ledger keeps no map, turns or council. Report what it cost or brought with `gain`, `pay`, `lose` or `add`."
)


@Deferred
def _path_groups() -> list[Paths]:
    return [ledger_paths(WholeGame.path_groups), accounts.paths]


class Ledger(WholeGame):
    track = "ledger"
    seats = range(1, WholeGame.seats.stop)
    state_type = Books
    options: Any = defstruct(
        "LedgerOptions", [(name, Options.__annotations__[name], getattr(Options(), name)) for name in _OPTIONS]
    )
    verbs = ledger_verbs(WholeGame.verbs, accounts.verbs)
    path_groups = _path_groups
    phases = books.PHASES
    rare_verbs = (*WholeGame.rare_verbs, "mission", "refit")
    hints = ledger_hints(WholeGame.verbs, verbs, _NOT_KEPT)

    introduce = staticmethod(views.introduction)
    standing = staticmethod(views.standing)
    outlook = staticmethod(views.outlook)

    def set_up(self, names: list[str], options: Any) -> Books:
        return books.open_books(names, Options(turns="free", **structs.asdict(options)))

    def restore(self, state: State) -> None:
        books.check_saved(state)
        super().restore(state)

    def due(self, play: Stern) -> None:
        """Nothing moves or fights."""
        collect_plunder(play)

    def main_verbs(self, state: State) -> Sequence[str]:
        urgent = ["cover", "sell"] if any(player.debts for player in state.players) else []
        return (*urgent, *_MAIN_VERBS[state.phase])

    def things(self, state: State) -> list[str]:
        return [it for it in super().things(state) if it not in ("map", "galaxy", "battle")]

    def show(self, state: State, thing: str | None) -> list[Block]:
        if thing and thing in state.systems:
            return [Line(f"{thing}: {described(state, thing)}.")]
        return super().show(state, thing) if thing else views.overview(state)
