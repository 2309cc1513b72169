"""What a half-typed line could go on with."""

import re
from collections.abc import Callable
from itertools import islice
from typing import Any

from referee.common.lines import COMMON_VERBS, MOST_ANSWERS_LISTED, cut, words_of
from referee.common.values import PathText
from referee.engine.position import Position
from referee.engine.verbs import in_scope
from referee.errors import Invalid
from referee.language.names import fitting, fold

LONGEST_NAME = 4
# Everything before the command being typed: earlier commands, a speaker, `check` and `force`.
_BEFORE = re.compile(r"(?:.*;)?\s*(?:(?:check|force)\s+|[^:;,]{1,40}:\s*)*", re.IGNORECASE)
_FREE_TEXT = re.compile(r"(?:^|[;:])\s*(?:\?|note\s|rule\s)", re.IGNORECASE)


def complete(position: Position[Any], typed: str) -> tuple[int, list[str]]:
    """How many characters at the end of `typed` to replace, and what with."""
    if _FREE_TEXT.search(typed):
        return 0, []
    word, space, arguments = _BEFORE.sub("", typed, count=1).partition(" ")
    if not space:
        speakers = [f"{name}:" for name in position.game.speakers(position.state)] if word else []
        return len(word), [it for it in (*words_of(position.game), *speakers) if fold(it).startswith(fold(word))]
    try:
        offer = _offers(position, cut(position, word)[0].verb, arguments)
    except Invalid:
        return 0, []
    item = re.sub(r"^\s*(\d+\s+)?", "", arguments.rpartition(",")[2])
    starts = [item[found.start() :] for found in re.finditer(r"\S+", item)][-LONGEST_NAME:] or [""]
    for start in starts:
        if names := [name for name in dict.fromkeys(offer(start)) if fold(name) != fold(start)]:
            return len(start), names
        if start.endswith(" ") and offer(start):
            break
    return 0, []


def _offers(position: Position[Any], verb: str, arguments: str) -> Callable[[str], list[str]]:
    game, state = position.game, position.state
    if verb == "choose":
        answers = (line.removeprefix("choose ") for line in islice(position.answers(), MOST_ANSWERS_LISTED))
        names = [re.sub(r"^\d+ ", "", item) for line in answers if line != "no" for item in line.split(", ")]
        return lambda start: fitting(start, names)
    if verb == "set":
        return lambda start: [] if " " in arguments.lstrip() else PathText().completions(start, position)
    forms = [(form, position) for form in in_scope(COMMON_VERBS, verb, None)]
    forms += [(form, state) for form in in_scope(game.verbs, verb, state) if not form.secret]
    return lambda start: [name for form, given in forms for name in form.signature.completions(start, given)]
