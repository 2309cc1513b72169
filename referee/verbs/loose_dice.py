"""`roll 2d6`: dice that no rule has asked for."""

import re

from referee.blocks import Line
from referee.chance.dice import loose_die
from referee.engine.run import Unforeseeable
from referee.engine.verbs import Verbs
from referee.errors import Invalid
from referee.interpreter.draft import Draft
from referee.interpreter.replaying import is_loose_roll
from referee.language.slots import Text
from referee.storage.log import LoggedCommand

verbs = Verbs()
MOST_DICE, MOST_SIDES = 100, 1000
_DICE = re.compile(r"(?:an? )?(\d{0,9}) ?d(\d{1,9})", re.IGNORECASE)


@verbs.add(
    "roll DICE", "rolls loose dice, at any time", "aside", example="roll 2d6", claims=_DICE.fullmatch, dice=Text()
)
def roll(draft: Draft, dice: str) -> None:
    count, sides = (int(it or 1) for it in next(_DICE.finditer(dice)).groups())
    if not (1 <= count <= MOST_DICE and 2 <= sides <= MOST_SIDES):
        raise Invalid(f"The referee rolls 1 to {MOST_DICE} dice, with 2 to {MOST_SIDES} sides.")
    if draft.blind:
        raise Unforeseeable
    logged = (*(command for entry in draft.log for command in entry.commands), *draft.line_so_far)
    first = max(((it.first_die or 0) + len(it.dice) for it in logged if is_loose_roll(it)), default=0)
    shown = [loose_die(draft.position.run.seed, first + number, sides) for number in range(count)]
    text, player = f"roll {count}d{sides}", draft.speaker or draft.seat or ""
    draft.record(LoggedCommand(text, player, dice=tuple(map(str, shown)), first_die=first))
    total = f", {sum(shown)} in all" if count > 1 else ""
    draft.show(Line(f"The referee rolls {' '.join(map(str, shown))}{total}."))
    if (question := draft.position.question_for(draft.seat)) and "roll" in question.verbs:
        draft.show(Line("Loose dice answer no question.", "warning"))
