"""`track=ledger`: the accounts of one empire or all, by the game's own rules, with no map and no turn order."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from msgspec import defstruct, structs

from referee.blocks import Block, Line
from referee.engine.paths import Path, Setter
from referee.games.sternenkinder.battles.skirmish import Skirmish
from referee.games.sternenkinder.game import Sternenkinder
from referee.games.sternenkinder.ledger import books, views
from referee.games.sternenkinder.ledger import verbs as accounts
from referee.games.sternenkinder.ledger.books import Books
from referee.games.sternenkinder.model.options import Options
from referee.games.sternenkinder.model.state import State, Stern
from referee.games.sternenkinder.views.galaxy import described

_SHARED_VERBS = (
    "gain", "pay", "take", "trade", "cover", "sell", "hire", "dismiss", "lose", "tech", "drop", "equip", "define",
    "card", "government", "policy", "counselor", "cabinet", "act", "use", "goal", "contract", "cancel", "war",
    "objective", "rival", "icon",
)  # fmt: skip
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
_UNTRACKED_PATH = re.compile(
    r"first|council|neutral\..*|crisis|rosters|PLAYER\.(discovered|PIECE\.(at|roster|speed))"
    r"|HEX\.(kind|neighbors|shield|bombardment|network.*)"
)
_MAIN_VERBS = {
    "politics": ("government", "policy", "counselor", "cabinet", "gain", "pay", "end"),
    "economy": ("buy", "build", "upgrade", "grow", "tech", "trade", "colonize", "annex", "add", "gain", "pay", "end"),
}


class Ledger(Sternenkinder):
    track = "ledger"
    seats = range(1, Sternenkinder.seats.stop)
    state_type = Books
    options: Any = defstruct(
        "LedgerOptions", [(name, Options.__annotations__[name], getattr(Options(), name)) for name in _OPTIONS]
    )
    verbs = (*accounts.verbs, *(it for it in Sternenkinder.verbs if it.word in _SHARED_VERBS))
    phases = books.PHASES
    hints = dict.fromkeys(
        {verb.word for verb in Sternenkinder.verbs} - {verb.word for verb in verbs},
        "A ledger keeps no map, turns or council. Report what it cost or brought with `gain`, `pay`, `lose` or `add`.",
    )

    introduce = staticmethod(views.introduction)
    standing = staticmethod(views.standing)
    outlook = staticmethod(views.outlook)

    @cached_property
    def paths(self) -> list[Path]:
        of_battles = {path.pattern for group in Skirmish.path_groups for path in group.declared}
        return [
            it for it in super().paths if it.pattern not in of_battles and not _UNTRACKED_PATH.fullmatch(it.pattern)
        ]

    @cached_property
    def setters(self) -> dict[str, Setter]:
        kept = {path.pattern for path in self.paths} - {"active"}
        return {pattern: it for pattern, it in super().setters.items() if pattern in kept} | accounts.paths.setters

    def set_up(self, names: list[str], options: Any) -> Books:
        return books.open_books(names, Options(turns="free", **structs.asdict(options)))

    def restore(self, state: State) -> None:
        books.restore(state, super().restore)

    def due(self, play: Stern) -> None:
        """Nothing moves or fights."""
        if any(player.plunder for player in play.state.players):
            from referee.games.sternenkinder.powers.autocracy import collect_plunder

            collect_plunder(play)

    def main_verbs(self, state: State) -> Sequence[str]:
        return (*["cover", "sell"] * any(player.debts for player in state.players), *_MAIN_VERBS[state.phase])

    def things(self, state: State) -> list[str]:
        return [it for it in super().things(state) if it not in ("map", "galaxy", "battle")]

    def show(self, state: State, thing: str | None) -> list[Block]:
        if thing and thing in state.systems:
            return [Line(f"{thing}: {described(state, thing)}.")]
        return super().show(state, thing) if thing else views.overview(state)
