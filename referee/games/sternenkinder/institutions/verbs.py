"""The verb `ia`. `proceedings` runs an action, and is loaded only when one is typed."""

import re
from collections.abc import Iterable, Iterator

from referee.engine.verbs import Verbs
from referee.games.sternenkinder.data.geometry import HEX
from referee.games.sternenkinder.data.tables import Amounts, institutions
from referee.games.sternenkinder.galaxy.police import GUARD
from referee.games.sternenkinder.model.offers import At, among
from referee.games.sternenkinder.model.state import State, Stern
from referee.games.sternenkinder.model.turns import active
from referee.games.sternenkinder.model.words import PIECE, PRICE, for_players, side_at
from referee.language.slots import Misfit, Name, Offer, Slot, Text

verbs = Verbs(needs="map")
NAME = Name("institutional action", lambda _: institutions())
NAME.most_words = 1


class _Actor(Slot[str, State]):
    """A piece, or `guard`."""

    most_words = 1

    def read(self, text: str, state: State) -> str:
        return GUARD if text.lower() == GUARD else PIECE.read(text, state)

    def completions(self, start: str, state: State) -> list[str]:
        return PIECE.completions(start, state)


class _Detail(Text):
    """What each action reads for itself."""

    def read(self, text: str, state: object) -> str:
        if re.search(r"^\d+\.\d|\bfor [-+]?\d", text, re.IGNORECASE):
            raise Misfit("")
        return text


def _actors(at: At) -> list[str]:
    """A guard may be Total Surveillance's, which only arrests."""
    player = side_at(at)
    crewed = [name for name in player.named() if player.pieces[name].roles]
    guarded = at.state.last_line or any(player.name in system.guards for system in at.state.systems.values())
    return [*crewed, GUARD] if guarded else crewed


@for_players
def _names(at: At) -> Iterable[Offer]:
    from referee.games.sternenkinder.institutions import offers

    return offers.names(at)


@for_players
def _hexes(at: At) -> Iterable[str]:
    from referee.games.sternenkinder.institutions import offers

    return offers.hexes(at)


@for_players
def _details(at: At) -> Iterable[Offer]:
    from referee.games.sternenkinder.institutions import offers

    return offers.details(at)


def _actions(state: State) -> Iterator[str]:
    player = active(state)
    for piece in player.named() if state.phase == "politics" else ():
        for name, row in institutions().items() if player.pieces[piece].roles else ():
            if not player.pieces[piece].roles.isdisjoint(row.characters) and not row.reaction:
                yield f"ia {piece} {name}"
    if state.last_line:
        from referee.games.sternenkinder.institutions.reactions import possible_reactions

        yield from possible_reactions(state, state.last_line)


@verbs.add(
    "ia PIECE NAME [HEX] [DETAIL] [for PRICE]",
    "an institutional action or reaction of an agent, diplomat or police ship, or of a guard",
    example="ia r1 theft 3.1 2 awe",
    candidates=_actions,
    piece=_Actor().offering(_actors),
    name=NAME.offering(_names),
    hex=among(HEX, _hexes),
    detail=_Detail().offering(_details),
    price=PRICE,
)
def ia(play: Stern, piece: str, name: str, hex: str = "", detail: str = "", price: Amounts | None = None) -> None:
    from referee.games.sternenkinder.institutions.proceedings import proceed

    proceed(play, piece, name, hex, detail, price)
