"""Trying a verb's rule before all its arguments are chosen.

Those still to come are stand-ins that stop the rule as soon as it looks at one. A refusal that comes first therefore
holds whatever they turn out to be, which spares trying them one by one.
"""

from typing import Any, NoReturn

from referee.engine.position import Position
from referee.engine.verbs import Unfinished
from referee.errors import Refused
from referee.interpreter.vocabulary import sent_from
from referee.language.commands import Command
from referee.moves.grammar import Place, written


class _LookedAt(Exception):
    pass


class _Unchosen:
    """Stands for an argument. Nothing can be done with it."""

    def _stop(self, *_: object) -> NoReturn:
        raise _LookedAt

    __getattribute__ = __bool__ = __eq__ = __ne__ = __hash__ = __repr__ = __format__ = _stop


def certain_refusal(position: Position[Any], place: Place, seat: str | None) -> Refused | None:
    """The refusal that every line through this place would meet, if there is one that can be told yet."""
    form, verb = place.form, place.form.verb
    if verb is None:
        return None
    slots = verb.signature.slots

    def read(state: object) -> dict[str, Any]:
        chosen = {name: slots[name].read(text, state) for name, text in place.chosen}
        return {name: _Unchosen() for name in form.names} | chosen | form.flags

    arguments = Unfinished(written("", *place.pieces))
    arguments.verb, arguments.read = verb, read
    try:
        position.try_out(sent_from(seat, Command(verb.word, arguments, place.at.speaker), position))
    except Refused as refusal:
        return refusal.with_traceback(None)
    except Exception:  # a stand-in was looked at, or is not of the type that the rule handles
        return None
    return None
