"""Carrying out a line, one command after another."""

import re
from contextlib import suppress

from referee.blocks import Line
from referee.engine.run import HOLD, Unforeseeable
from referee.engine.verbs import parse
from referee.errors import Invalid, RefereeError, Refused
from referee.interpreter.draft import Draft
from referee.interpreter.redaction import as_logged
from referee.interpreter.shorthand import with_its_verb
from referee.interpreter.signs import about_a_sign
from referee.interpreter.vocabulary import cut, table_forms
from referee.language.commands import Command
from referee.language.names import resolve


def perform(draft: Draft, line: str, *, begun: bool = False) -> None:
    """Raises Refused or Invalid, after which the draft is worthless. A line has `begun` once it has made a move."""
    named_before = draft.speaker  # as in `bob: force play scout`
    line = line.lstrip("; ")
    while line:
        whole = with_its_verb(draft.position, line, draft.seat)
        command, line = cut(draft.position, whole)
        draft.speaker, named_before = command.speaker or named_before, None
        command = draft.spoken(command)
        if forms := table_forms(draft.verbs, draft.game, command):
            verb, arguments = parse(forms, command.arguments, draft.position)
            if verb.kind != "look" or not draft.previewing:
                verb.run(draft, **arguments)
        elif begun and _must_wait(draft, command):
            _hold(draft, whole)
            return
        elif command.verb == "end" and (target := re.match(r"to (.+)", command.arguments, re.IGNORECASE)):
            _end_to(draft, target[1])
            begun = True
        else:
            _move(draft, command, begun)
            begun |= not draft.game.is_correction(command.verb)
            for held in draft.position.run.released:
                _release(draft, held)


def objection_to(draft: Draft, line: str) -> RefereeError | None:
    """Why the line would be turned down, tried on a copy. One that reaches the referee's dice has stood so far."""
    try:
        perform(draft.fork(), line)
    except RefereeError as error:
        return error
    except Unforeseeable:
        pass
    return None


def _move(draft: Draft, command: Command, begun: bool) -> None:
    logged, secret = as_logged(draft.position, command)
    draft.reply.secret |= secret
    warnings = [*about_a_sign(draft, command), *_about_a_second_end(draft, command)]
    try:
        draft.move(command, logged)
        draft.show(*warnings)
    except Refused as refusal:
        if begun and refusal.rule == "game-over":
            text = f"This line ends the game earlier, so leave `{command.verb}` out."
            raise Refused(refusal.rule, text, forcible=refusal.forcible) from None
        raise


def _about_a_second_end(draft: Draft, command: Command) -> list[Line]:
    game, last = draft.game, draft.last_command
    if command.verb != "end" or command.arguments or game.phases or not last or last.text.split()[:1] != ["end"]:
        return []
    name = game.turn(draft.state)
    if name not in draft.state.names or name == last.player:
        return []
    text = f"That ends {name}'s turn too, with nothing played. If it was a slip, `undo` takes it back."
    return [Line(text, "warning")]


def _end_to(draft: Draft, typed: str) -> None:
    """Ends one phase after another. Any question stops it."""
    game = draft.game
    if not game.phases:
        raise Invalid(f"A turn of {game.title} has no phases to skip. `end` ends it.")
    target = resolve(typed, game.phases, "phase")
    for _ in game.phases:
        before, end = game.phase(draft.state), draft.spoken(Command("end"))
        draft.move(end, "end")
        if game.phase(draft.state) == target or draft.position.question or game.winners(draft.state):
            return
        if game.stops_short(draft.state, before, target, end.speaker):
            return
    raise Refused("not-now", f"A whole round of `end` does not lead to the {target} phase.")


def _must_wait(draft: Draft, command: Command) -> bool:
    question = draft.position.question
    return bool(question and draft.game.holds_line(question) and not draft.game.is_correction(command.verb))


def _hold(draft: Draft, line: str) -> None:
    """Keeps the rest of a line with the open question. It is logged when it is played."""
    draft.reply.secret = True  # nobody has read it yet
    draft.speaker = None
    draft.move(Command(HOLD, f"force {line}" if draft.forced else line, seat=draft.seat), "(the rest waits)")


def _release(draft: Draft, held: Command) -> None:
    """Plays what was held. If that is turned down, the answer that released it still stands.

    It gains no right by waiting: if a seat held it or releases it, it is that seat's line.
    """
    seat, forced = draft.seat, draft.forced
    draft.speaker, draft.seat = None, held.seat or seat
    try:
        with suppress(Unforeseeable):
            perform(draft.fork(), held.arguments, begun=True)
    except RefereeError as error:
        draft.show(Line(f"The rest of the held line is dropped. {error}", "warning"))
    else:
        perform(draft, held.arguments, begun=True)
    draft.seat, draft.forced = seat, forced
