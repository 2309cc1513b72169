"""What others may read of a typed line, to keep its secrets out of the log, the history and the scrollback."""

import re
from collections.abc import Sequence
from typing import Any

from referee.engine.adjusting import split_adjustment
from referee.engine.paths import split_assignment
from referee.engine.position import Position
from referee.engine.questions import ANSWERS
from referee.engine.verbs import Verb, parse
from referee.engine.visibility import SECRET
from referee.errors import RefereeError
from referee.interpreter.vocabulary import words_of
from referee.language.commands import LONGEST_LINE, Command
from referee.language.names import fitting, near_misses

_NESTING = r"(?:check |force |(?:amend|insert) \d+ )*"
_BEFORE_THE_VERB = rf"(?i)^ ?{_NESTING}(?:[^:?]{{1,30}}: ?)?{_NESTING}"


def as_logged(position: Position[Any], command: Command) -> tuple[str, bool]:
    """The command as others may read it, and whether it holds a secret."""
    public = _public_arguments(position, command)
    return f"{command.verb} {public}".rstrip(), public != command.arguments


def _public_arguments(position: Position[Any], command: Command) -> str:
    game, state = position.game, position.state
    question = position.question_for(command.seat) or position.question
    forms = game.forms(command.verb, state)
    if command.verb == "set":
        found, typed, _ = split_assignment(game.paths, command.arguments, state)
        if (seen_by := found.seen_by(state)).is_secret:
            return seen_by.instead or f"{found.public_name(typed)} {SECRET}"
    elif command.verb == "adjust" and not forms:
        found, typed, _, _ = split_adjustment(game.paths, command.arguments, state)
        if (seen_by := found.seen_by(state)).is_secret:
            return seen_by.instead or f"{found.public_name(typed)} {SECRET}"
    elif any(verb.secret for verb in forms) or (question and question.secret and command.verb in ANSWERS):
        return SECRET
    elif command.arguments and any(verb.seen_by.is_secret for verb in forms):
        return _public_part(forms, command.arguments, position)
    return game.redacted(state, command)


def _public_part(forms: Sequence[Verb], text: str, position: Position[Any]) -> str:
    """For a verb that is secret only in part, or at times. Where that can't be told, all of it is."""
    try:
        verb, arguments = parse(forms, text, position.state)
        seen_by = verb.seen_by.given(position.state, *arguments.values())
        if not seen_by.is_secret or (seen_by.part and seen_by.part.lower() not in arguments):
            return text
        if not seen_by.part:
            return seen_by.instead or SECRET
        before, _, after = text.rpartition(verb.signature.as_typed(text, position.state)[seen_by.part.lower()])
    except RefereeError:
        return SECRET
    return f"{before}{seen_by.instead or SECRET}{after}"


def may_hold_secret(position: Position[Any], line: str) -> bool:
    """A guess, for a line that was turned down before all of it was read, perhaps for a slip in a speaker or a verb."""
    words = words_of(position.game)
    for part in " ".join(line[:LONGEST_LINE].split()).split(";"):
        word, _, arguments = re.sub(_BEFORE_THE_VERB, "", part).partition(" ")
        if not word or not (arguments := arguments.strip()):
            continue
        meant = [word.lower()] if word.lower() in words else fitting(word, words) or near_misses(word, words)
        if word.startswith("?") or meant in (["note"], ["rule"]):
            break
        if any(_is_secret(position, Command(verb, arguments)) for verb in meant):
            return True
    return False


def _is_secret(position: Position[Any], command: Command) -> bool:
    from referee.calculating import find_calculator

    try:
        if command.verb == "calc":
            return find_calculator(position.game, "calc", command.arguments.split()[0]).seen_by.is_secret
        return as_logged(position, command)[1]
    except RefereeError:
        return False


def surely_holds_secret(position: Position[Any], line: str) -> bool:
    """For a line that is still being typed: whether its last command has reached a secret, and not merely may."""
    part = " ".join(line[:LONGEST_LINE].split()).rpartition(";")[2]
    word, _, arguments = re.sub(_BEFORE_THE_VERB, "", part).partition(" ")
    words = words_of(position.game)
    meant = [word.lower()] if word.lower() in words else fitting(word, words)
    if len(meant) != 1 or not arguments:
        return False
    forms = position.game.forms(meant[0], position.state)
    if forms and not all(verb.secret for verb in forms):
        try:
            verb, given = parse(forms, arguments, position.state)
            verb.seen_by.given(position.state, *given.values())
        except RefereeError:
            return False
    return _is_secret(position, Command(meant[0], arguments))


def readable_by_all(line: str) -> str:
    """A strict line that holds a secret, with only its speakers and verbs."""
    heads = (re.match(rf"{_BEFORE_THE_VERB}\S*( ?)", part.strip()) for part in line.split(";"))
    return "; ".join(f"{head[0]}{SECRET if head[1] else ''}" for head in heads if head)
