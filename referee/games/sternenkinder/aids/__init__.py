"""What the referee adds to the printed game: a ledger, sealed entry, secret rosters, named blueprints and advice."""

from collections.abc import Iterable

from referee.engine.verbs import Verb
from referee.games.sternenkinder.battles.skirmish import Skirmish
from referee.games.sternenkinder.effects import cards
from referee.games.sternenkinder.state import State


def aided(verbs: Iterable[Verb]) -> tuple[Verb, ...]:
    """The game's verbs, with those of the aids."""
    return tuple(verbs)


class Aids(Skirmish[State]):
    """The part of the game's class that the aids answer for."""

    definitions = staticmethod(cards.definitions)
    adopt = staticmethod(cards.adopt)
