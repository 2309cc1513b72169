"""Telling which typed lines hold a secret, to keep them out of the log, the history and the scrollback."""

import re
from typing import Any

from referee.calculating import find_calculator
from referee.engine.paths import split_assignment
from referee.engine.position import Position
from referee.engine.questions import ANSWERS
from referee.engine.verbs import in_scope
from referee.errors import Invalid
from referee.interpreter.vocabulary import words_of
from referee.language.commands import LONGEST_LINE, Command
from referee.language.names import fitting, near_misses

_BEFORE_THE_VERB = r"(?i)^ ?(?:check |force )*(?:[^:?]{1,30}: ?)?(?:check |force )*"


def as_logged(position: Position[Any], command: Command) -> tuple[str, bool]:
    """The command without its secrets, and whether it had any."""
    game, state, question, head = position.game, position.state, position.question, command.verb
    if command.verb == "set":
        found, path, _ = split_assignment(game.paths, command.arguments, state)
        secret, head = found.path.is_secret(state), f"set {path}"
    else:
        secret = any(verb.secret for verb in in_scope(game.verbs, command.verb, state))
        secret |= bool(question and question.secret and command.verb in ANSWERS)
    if secret:
        return f"{head} (secret)", True
    arguments = game.redacted(state, command)
    return f"{command.verb} {arguments}".rstrip(), arguments != command.arguments


def may_hold_secret(position: Position[Any], line: str) -> bool:
    """For a line that was turned down before all of it was read, perhaps for a slip in a speaker or a verb."""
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
    try:
        if command.verb == "calc":
            return find_calculator(position.game, "calc", command.arguments.split()[0]).secret
        return as_logged(position, command)[1]
    except Invalid:
        return False
