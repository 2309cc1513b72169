"""The words in which abilities are written: the form, the English and the deed of each.

A chapter declares its words when it is imported, which `grammar.py` has done only once it meets a word that it lacks.
"""

from collections.abc import Iterator

from referee.games.star_realms.grammar import BOOKS


def _chapters() -> Iterator[object]:
    """The commonest first."""
    from referee.games.star_realms.effects import gains, traits

    yield gains, traits
    from referee.games.star_realms.effects import decks

    yield decks
    from referee.games.star_realms.effects import scraps

    yield scraps
    from referee.games.star_realms.effects import fighting

    yield fighting
    from referee.games.star_realms.effects import shopping

    yield shopping
    from referee.games.star_realms.effects import allying, heads

    yield allying, heads


BOOKS.append(_chapters)
