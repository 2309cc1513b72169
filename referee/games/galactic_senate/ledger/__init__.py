"""`track=ledger`: the accounts of one empire or all, by the game's own rules, with no map, chits or turn order."""

from msgspec import structs

from referee.engine.ledger import ledger_hints, ledger_paths, ledger_verbs
from referee.games.galactic_senate.game import WholeGame
from referee.games.galactic_senate.ledger import accounts, books, views
from referee.games.galactic_senate.ledger.books import SPENDING, Books
from referee.games.galactic_senate.model.options import LedgerOptions, Options
from referee.games.galactic_senate.model.state import EVERYWHERE, MOST_PLAYERS, Player

_NOT_KEPT = "A ledger keeps no map, chits or Senate. Report what it cost or brought with `gain`, `lose` or `add`."


class Ledger(WholeGame):
    track = "ledger"
    seats = range(1, MOST_PLAYERS + 1)
    state_type = Books
    options = LedgerOptions
    verbs = ledger_verbs(WholeGame.verbs, accounts.verbs)
    path_groups = (ledger_paths(WholeGame.path_groups), accounts.setters)
    phases = ("civilian", "provisions", SPENDING)
    rare_verbs = (*WholeGame.rare_verbs, "score")
    hints = {
        **ledger_hints(WholeGame.verbs, verbs, _NOT_KEPT),
        EVERYWHERE: _NOT_KEPT,
        "flip": "A ledger has no chits: `produce` counts LP, `study` counts RP, and the rest needs no action.",
    }

    restore = staticmethod(books.restore)
    introduce = staticmethod(views.introduction)
    standing = staticmethod(views.standing)
    main_verbs = staticmethod(views.main_verbs)
    figures = staticmethod(views.figures)
    things = staticmethod(views.things)
    show = staticmethod(views.show)
    show_to = staticmethod(views.show)

    def set_up(self, names: list[str], options: LedgerOptions) -> Books:
        chosen = Options(**structs.asdict(options))
        return Books(players=[Player(name) for name in names], options=chosen, systems=[EVERYWHERE])
