"""The words in which abilities are written: the form, the English and the deed of each.

A chapter declares its words when it is imported, which `grammar.py` has done only once it meets a word that it lacks.
"""

from functools import partial
from importlib import import_module

from referee.games.star_realms.grammar import CHAPTERS

_COMMONEST_FIRST = ("gains", "traits", "decks", "scraps", "fighting", "shopping", "allying", "heads")
CHAPTERS.extend(partial(import_module, f"{__name__}.{chapter}") for chapter in _COMMONEST_FIRST)
