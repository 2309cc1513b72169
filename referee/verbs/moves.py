"""`moves`: what is legal now."""

from msgspec.structs import replace

from referee.blocks import Grid, Line
from referee.engine.verbs import Verbs
from referee.interpreter.draft import Draft, asking, closing
from referee.interpreter.trying import objection
from referee.interpreter.vocabulary import cut
from referee.moves.listing import candidates

verbs = Verbs()


@verbs.add("moves", "what is legal now", "look")
def moves(draft: Draft) -> None:
    position = draft.position
    draft.reply.value = legal = [line for line in candidates(position) if not objection(position, line)]
    by_verb: dict[str, list[str]] = {}
    for line in legal:
        command, _ = cut(position, line)
        by_verb.setdefault(str(replace(command, arguments="")), []).append(command.arguments)
    rows = [
        (verb, " | ".join(text or "(alone)" for text in found) if any(found) else "") for verb, found in by_verb.items()
    ]
    if rows or position.question:
        draft.show(Grid(rows))
    elif draft.game.winners(draft.state):
        draft.show(Line("No move is legal now."))
    else:  # a move that brings in new names has no candidates
        draft.show(Line("No move can be listed now. `help` has the verbs."), *closing(position))
    draft.show(*(asking(position) or draft.game.outlook(draft.state)))
