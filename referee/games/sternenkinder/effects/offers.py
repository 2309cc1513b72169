"""The effect vocabulary as steps."""

from typing import Any

from referee.games.sternenkinder.effects.counts import COUNTS
from referee.games.sternenkinder.effects.kinds import KINDS, POSITIVE
from referee.games.sternenkinder.effects.vocabulary import EVENTS, EVERYONE
from referee.language.signature import Parts
from referee.language.slots import ListOf, Name, Number, Text, Words

_KINDS = [  # the word is a slot, since it may be abbreviated
    Parts[Any](f"WORD {word.signature.text}", word=Name("effect", [word.name]), **word.signature.slots)
    for word in KINDS.values()
]
_COUNT = Name[Any]("count", COUNTS)
_CONDITION = Text[Any]().offering(lambda _: [Parts("[N] COUNT", n=POSITIVE, count=_COUNT), Words("a card", "relic")])
_CLAUSES: list[str | Parts[Any]] = [
    Parts("per [N] COUNT", n=POSITIVE, count=_COUNT),
    Parts("if CONDITION", condition=_CONDITION),
    Parts("unless CONDITION", condition=_CONDITION),
    Parts("max N", n=Number()),
    Parts("min N", n=Number()),
    Parts("on EVENT", event=Name("event", EVENTS)),
    EVERYONE.strip(),
]
EFFECT = Parts[Any](
    "KIND [CLAUSES]",
    kind=Text[Any]().offering(lambda _: _KINDS),
    clauses=ListOf(Text[Any]().offering(lambda _: _CLAUSES), counts=False, parted_by=" "),
)
EFFECT_LIST = ListOf[str, Any](EFFECT, may_be_empty=True, counts=False)
