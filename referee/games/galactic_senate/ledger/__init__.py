"""`track=ledger`: the accounts of one empire or all, by the game's own rules, with no map, chits or turn order."""

import re

from msgspec import structs

from referee.engine.paths import Paths
from referee.games.galactic_senate import MOST_PLAYERS, GalacticSenate
from referee.games.galactic_senate.ledger import accounts, books, views
from referee.games.galactic_senate.ledger.books import SPENDING, Books
from referee.games.galactic_senate.options import LedgerOptions, Options
from referee.games.galactic_senate.state import EVERYWHERE, Player

_SHARED_VERBS = (
    "define", "gain", "lose", "tax", "scrap", "halve", "fire", "build", "repair", "reserve", "sell", "give",
    "research", "hire", "upgrade", "strip", "morale", "capital",
)  # fmt: skip
_UNTRACKED_PATH = re.compile(
    r"phase|distance.*|battle|motion|ruler|last|\w+\.(at|spent|mp|def|ban|level.*|supply.*|demand.*|chits|laid"
    r"|range|bonus\.range|contacts|explored|enemies|yellow|red)"
)


def _tracked(group: Paths) -> Paths:
    kept = Paths()
    kept.declared = [path for path in group.declared if not _UNTRACKED_PATH.fullmatch(path.pattern)]
    kept.setters = {pattern: it for pattern, it in group.setters.items() if not _UNTRACKED_PATH.fullmatch(pattern)}
    return kept


class Ledger(GalacticSenate):
    track = "ledger"
    seats = range(1, MOST_PLAYERS + 1)
    state_type = Books
    options = LedgerOptions
    verbs = (*accounts.verbs, *(verb for verb in GalacticSenate.verbs if verb.word in _SHARED_VERBS))
    path_groups = (*map(_tracked, GalacticSenate.path_groups), accounts.setters)
    phases = ("civilian", "provisions", SPENDING)
    hints = dict.fromkeys(
        {EVERYWHERE, *(verb.word for verb in GalacticSenate.verbs)} - {verb.word for verb in verbs},
        "A ledger keeps no map, chits or Senate. Report what it cost or brought with `gain`, `lose` or `add`.",
    ) | {"flip": "A ledger has no chits: `produce` counts LP, `study` counts RP, and the rest needs no action."}

    restore = staticmethod(books.restore)
    introduce = staticmethod(views.introduction)
    standing = staticmethod(views.standing)
    main_verbs = staticmethod(views.main_verbs)
    figures = staticmethod(views.figures)
    things = staticmethod(views.things)
    show = staticmethod(views.show)

    def set_up(self, names: list[str], options: LedgerOptions) -> Books:
        chosen = Options(**structs.asdict(options))
        return Books(players=[Player(name) for name in names], options=chosen, systems=[EVERYWHERE])
