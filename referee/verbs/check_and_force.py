"""The verbs that take a whole line: `check` and `force`."""

from referee.blocks import Grid, Line
from referee.engine.run import Unforeseeable
from referee.engine.verbs import Verbs
from referee.errors import Refused
from referee.interpreter.draft import Draft
from referee.interpreter.lines import perform
from referee.language.slots import Text

verbs = Verbs()
MOST_NESTED = 20


@verbs.add("check LINE", "says what a line would do, and changes nothing", "look", example="check end", line=Text())
def check(draft: Draft, line: str) -> None:
    trial = draft.fork()
    try:
        _perform_within(trial, line, draft)
    except Unforeseeable as stop:
        draft.show(Line(str(stop) or "Allowed, as far as the referee's roll. What follows depends on its dice."))
        return
    except Refused as refusal:
        raise Refused(refusal.rule, f"That would be refused: {refusal}") from None
    finally:
        draft.reply.secret |= trial.reply.secret
    if trial.reply.fleeting and not trial.changed:
        draft.show(Line("Allowed. It would show a secret, which `check` never does."))
        return
    if not trial.changed:
        draft.take(trial.reply)
        return
    draft.show(*([] if trial.reply.secret else trial.waivers))
    changes = trial.changes_since(draft)
    draft.show(Line("Allowed. It would change:" if changes else "Allowed. It would change nothing that can be shown."))
    draft.show(Grid([[text] for text in changes]))
    if question := trial.position.question_for(draft.seat) or trial.position.question:
        draft.show(Line(f"Then {question.who} would be asked: {question.text}"))
        draft.reply.status = "asks"


@verbs.add("force [LINE]", "overrules a refusal: the last one, or that of LINE", "aside", line=Text())
def force(draft: Draft, line: str = "") -> None:
    if not line and not draft.memory.refused:
        raise Refused("force", "There is no refusal to overrule. `force LINE` overrules the refusal of LINE.")
    draft.forced = True
    try:
        _perform_within(draft, line or draft.memory.refused, draft)
    except Refused as refusal:
        if draft.seat:
            raise Refused(refusal.rule, f"{refusal} That can't be overruled from a player's seat.") from None
        raise Refused(refusal.rule, f"{refusal} That can't be overruled, but `set` corrects values.") from None


def _perform_within(draft: Draft, line: str, outer: Draft) -> None:
    draft.depth = outer.depth = outer.depth + 1
    if draft.depth > MOST_NESTED:
        raise Refused("force", "`check` and `force` are piled too deep here.")
    perform(draft, line)
