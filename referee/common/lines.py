"""Carrying out a line, and the verbs that take whole lines: `check` and `force`."""

import re

from msgspec.structs import replace

from referee.common import guide, history, looking, moves, values  # noqa: F401 (importing them declares their verbs)
from referee.common.draft import Draft
from referee.common.shorthand import spelt_out
from referee.common.vocabulary import cut, verbs
from referee.engine.figures import differences
from referee.engine.paths import split_assignment
from referee.engine.questions import ANSWERS
from referee.engine.run import HOLD, Unforeseeable
from referee.engine.verbs import in_scope, parse
from referee.errors import Invalid, RefereeError, Refused
from referee.language.commands import Command
from referee.language.names import resolve
from referee.language.slots import Text
from referee.views import Grid, Line

MOST_NESTED = 20
verbs.extend(looking.verbs)


def perform(draft: Draft, line: str, *, begun: bool = False) -> None:
    """Raises Refused or Invalid, after which the draft is worthless. A line has `begun` once it has made a move."""
    named_before = draft.speaker  # as in `bob: force play scout`
    line = line.lstrip("; ")
    while line:
        whole = spelt_out(draft.position, line)
        command, line = cut(draft.position, whole)
        draft.speaker, named_before = command.speaker or named_before, None
        if forms := in_scope(verbs, command.verb, None):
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
            logged = _as_logged(draft, command)
            draft.move(replace(command, speaker=draft.speaker, forced=draft.forced), logged)
            begun |= command.verb not in draft.game.corrections
            for held in draft.position.run.released:
                _release(draft, held)


def _end_to(draft: Draft, typed: str) -> None:
    """Ends one phase after another. Any question stops it."""
    game = draft.game
    if not game.phases:
        raise Invalid(f"A turn of {game.title} has no phases to skip. `end` ends it.")
    target = resolve(typed, game.phases, "phase")
    for _ in game.phases:
        draft.move(Command("end", speaker=draft.speaker, forced=draft.forced), "end")
        if game.phase(draft.state) == target or draft.position.question or game.winners(draft.state):
            return
    raise Refused("not-now", f"A whole round of `end` does not lead to the {target} phase.")


def _must_wait(draft: Draft, command: Command) -> bool:
    question = draft.position.question
    return bool(question and draft.game.holds_line(question) and command.verb not in draft.game.corrections)


def _hold(draft: Draft, line: str) -> None:
    """Keeps the rest of a line with the open question. It is logged when it is played."""
    draft.reply.secret = True  # nobody has read it yet
    draft.speaker = None
    draft.move(Command(HOLD, f"force {line}" if draft.forced else line), "(the rest waits)")


def _release(draft: Draft, line: str) -> None:
    """Plays what was held. If that is turned down, the answer that released it still stands."""
    draft.speaker, forced = None, draft.forced
    try:
        perform(draft.fork(), line, begun=True)
    except RefereeError as error:
        draft.show(Line(f"The rest of the held line is dropped. {error}", "warning"))
        return
    except Unforeseeable:
        pass
    perform(draft, line, begun=True)
    draft.forced = forced


def _as_logged(draft: Draft, command: Command) -> str:
    """The command without its secrets."""
    game, shown = draft.game, command.verb
    if command.verb == "set":
        found, path, _ = split_assignment(game.paths, command.arguments, draft.state)
        secret, shown = found.path.is_secret(draft.state), f"set {path}"
    else:
        question = draft.position.question
        secret = any(verb.secret for verb in in_scope(game.verbs, command.verb, draft.state))
        secret |= bool(question and question.secret and command.verb in ANSWERS)
    arguments = game.redacted(draft.state, command)
    draft.reply.secret |= secret or arguments != command.arguments
    return f"{shown} (secret)" if secret else f"{command.verb} {arguments}".rstrip()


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
    if not trial.changed:
        draft.take(trial.reply)
        return
    changes = [] if trial.corrects_a_secret else differences(draft.game, draft.state, trial.state)
    draft.show(Line("Allowed. It would change:" if changes else "Allowed. It would change nothing that can be shown."))
    draft.show(Grid([[text] for text in changes]))
    if question := trial.position.question:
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
        raise Refused(refusal.rule, f"{refusal} That can't be overruled, but `set` corrects values.") from None


def _perform_within(draft: Draft, line: str, outer: Draft) -> None:
    draft.depth = outer.depth = outer.depth + 1
    if draft.depth > MOST_NESTED:
        raise Refused("force", "`check` and `force` are piled too deep here.")
    perform(draft, line)
