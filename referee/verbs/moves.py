"""`moves`: what is legal now."""

from msgspec.structs import replace

from referee.blocks import Grid, Line
from referee.engine.verbs import Verbs
from referee.interpreter.draft import Draft, asking, closing
from referee.interpreter.vocabulary import cut

verbs = Verbs()


@verbs.add("moves", "what is legal now", "look")
def moves(draft: Draft) -> None:
    """Its value has whole lines. An aside without candidates, such as `define`, is only named."""
    from referee.moves.listing import legal_moves

    position, listing = draft.position, legal_moves(draft)
    actions = {verb.word for verb in draft.game.verbs if verb.kind == "action"}
    draft.reply.value = [*listing.likely, *(line for word, line in listing.others.items() if line and word in actions)]
    by_verb: dict[str, list[str]] = {}
    for line in listing.likely:
        command, _ = cut(position, line)
        speaker = None if draft.seat else command.speaker
        by_verb.setdefault(str(replace(command, arguments="", speaker=speaker)), []).append(command.arguments)
    rows = [
        (verb, " | ".join(text or "(alone)" for text in found) if any(found) else "") for verb, found in by_verb.items()
    ]
    if listing.others:
        rows.append(("also" if rows else "only", f"{', '.join(listing.others)} (Tab or `help VERB` says how)"))
    if rows or position.question:
        draft.show(Grid(rows))
    else:
        draft.show(Line("No move is legal now."), *closing(position, draft.seat))
    draft.show(*(asking(position, draft.seat) or draft.game.outlook(draft.state)))
