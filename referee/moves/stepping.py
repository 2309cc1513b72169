"""`next`: how a line that is begun can go on."""

import re

from msgspec.structs import replace

from referee.engine.run import Unforeseeable
from referee.errors import RefereeError
from referee.interpreter.draft import Draft
from referee.interpreter.lines import perform
from referee.interpreter.vocabulary import cut
from referee.language.commands import tidy
from referee.moves.arguments import Arguments
from referee.moves.grammar import written
from referee.moves.lookahead import would_stand
from referee.moves.mending_steps import loose_dice, mending_step, rewound
from referee.moves.speaker import Speaker, name_in
from referee.moves.step import Option, Step

_NAME_ALONE = re.compile(r"[^:]+:")


def next_step(draft: Draft, text: str) -> Step:
    """Steps build moves, answers and mendings. Of a line such as `show`, they only say whether it is complete."""
    try:
        text = tidy(text)
        if past := rewound(draft, text):
            return _as_of_a_line(draft, text, *past)
    except RefereeError:
        return Step()
    if step := mending_step(draft, text):
        return step
    if dice := loose_dice(draft, text):
        return Step(dice)
    earlier, _, last = (part.strip() for part in text.rpartition(";"))
    complete, trial = bool(text.strip("; ")) and would_stand(draft, text), draft.fork(previewing=True)
    try:
        perform(trial, earlier)
        if not last or _NAME_ALONE.fullmatch(last):
            name = name_in(last, trial.position)
            return Step([*Speaker(trial, name).verb_options(text), *([] if name else _speakers(trial, text))], complete)
        command, _ = cut(trial.position, last)
    except (RefereeError, Unforeseeable):
        return Step(complete=complete)
    arguments = Arguments(Speaker(trial, command.speaker), command.verb, command.arguments, text)
    return Step(arguments.options(), complete, arguments.typed())


def _as_of_a_line(draft: Draft, text: str, past: Draft, head: str, line: str) -> Step:
    """The options were legal then. Only a line that is `complete` also leaves the later ones standing."""
    step = next_step(past, line)
    options = [replace(option, text=f"{head} {option.text}") for option in step.options]
    typed = replace(step.typed, before=f"{head} {step.typed.before}") if step.typed else None
    return Step(options, step.complete and would_stand(draft, text), typed)


def other_names(draft: Draft) -> list[str]:
    """The others for whom this seat may speak: for a player, only a side that is nobody's."""
    own, players = Speaker(draft).cursor.player, draft.state.names
    return [it for it in draft.game.speakers(draft.state) if it != own and not (draft.seat and it in players)]


def _speakers(draft: Draft, text: str) -> list[Option]:
    """Those of them who have a move."""
    able = (it.name for it in (Speaker(draft, name) for name in other_names(draft)) if any(map(it.is_of_use, it.words)))
    return [Option(written(text, f"{name}:"), f"{name}:") for name in able]
