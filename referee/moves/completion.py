"""What a half-typed line could legally go on with."""

import re
from collections.abc import Callable
from itertools import islice
from typing import Any

from msgspec import Struct

from referee.engine.position import Position
from referee.engine.run import CORRECTING, Unforeseeable
from referee.engine.state import PLAYER_NAME
from referee.engine.verbs import in_scope
from referee.errors import Invalid, RefereeError, Refused
from referee.interpreter.draft import Draft
from referee.interpreter.lines import perform
from referee.interpreter.path_text import PathText
from referee.interpreter.trying import objection
from referee.interpreter.vocabulary import BUILT_IN, cut, usable
from referee.language.names import fitting, fold
from referee.moves.listing import MOST_ANSWERS_LISTED, is_of_use
from referee.rules.questions import rulebook

LONGEST_NAME = 8
MOST_TRIED = 80
# The earlier commands; any `check`, `force` and speaker; the verb; and its arguments, if they have begun.
_PARTS = re.compile(r"(.*;|)\s*((?:(?:check|force)\s+|[^:;,]{1,40}:\s*)*)(\S*)(?: (.*))?", re.IGNORECASE | re.DOTALL)
_FREE_TEXT = re.compile(r"(?:^|[;:])\s*(?:\?|note\s|rule\s)", re.IGNORECASE)


class Completions(Struct, frozen=True):
    """Words to put in place of the last `length` characters, each with what it means."""

    length: int = 0
    words: dict[str, str] = {}


def complete(draft: Draft, typed: str) -> Completions:
    """`draft` is a trial, on which the line's earlier commands are played first."""
    earlier, lead, word, arguments = next(_PARTS.finditer(typed)).groups()
    if _FREE_TEXT.search(typed):
        return Completions()
    try:
        perform(draft, earlier)
    except (RefereeError, Unforeseeable):
        return Completions()
    position = draft.position
    strict = not (re.search(r"\b(force|check)\s", typed, re.IGNORECASE) or position.state.lenient)
    if arguments is None:
        return Completions(len(word), _verbs(draft, word, strict and not lead))
    try:
        cut(position, lead + word)  # nothing can follow a wrong speaker
        verb = cut(position, word)[0].verb
    except Invalid:
        return Completions()
    start, names = _names(_offers(draft, verb, arguments), arguments)
    if strict and verb not in CORRECTING and not in_scope(draft.verbs, verb, None):
        before = f"{lead}{verb} {arguments.removesuffix(start)}"
        names = _unbarred(position, verb, before, names[:MOST_TRIED]) + names[MOST_TRIED:]
    return Completions(len(start), {name: _meaning(position, name) for name in names})


def _unbarred(position: Position[Any], verb: str, before: str, names: list[str]) -> list[str]:
    """The names with which the line is legal, or may yet become so."""
    objections = {name: objection(position, before + name) for name in names}
    if not any(objections.values()):
        return names
    forms = in_scope(position.game.verbs, verb, position.state)
    offered = [line for form in forms if form.candidates for line in form.candidates(position.state)]
    endings = {name: _legal_ending(position, before + name, offered) for name in names if objections[name]}
    borrowed = next((ending for ending in endings.values() if ending.startswith(" ")), "")

    def is_barred(name: str) -> bool:
        if not objections[name] or endings[name]:
            return False
        if isinstance(objections[name], Refused):
            return verb not in ("choose", "end")
        # It is unfinished, and candidates may be only samples: try it with the ending that suits another name.
        return bool(borrowed) and isinstance(objection(position, before + name + borrowed), Refused)

    return [name for name in names if not is_barred(name)]


def _legal_ending(position: Position[Any], line: str, offered: list[str]) -> str:
    """What the first legal candidate that begins like this line adds to it."""
    begun = str(cut(position, line)[0])
    longer = (it for it in offered if len(it) > len(begun) and fold(it[: len(begun)]) == fold(begun))
    return next((it[len(begun) :] for it in longer if not it[len(begun)].isalnum() and not objection(position, it)), "")


def _verbs(draft: Draft, start: str, strict: bool) -> dict[str, str]:
    position, verbs = draft.position, draft.verbs

    def fits(word: str) -> bool:
        return fold(word).startswith(fold(start))

    question = position.question
    answers = [*question.verbs, *(["no"] if question.optional else [])] if question else []
    found = {word: BUILT_IN[word][1] for word in answers if word in BUILT_IN and fits(word)}
    for verb in (*usable(position), *verbs):
        if fits(verb.word) and verb.word not in found and (not strict or verb in verbs or is_of_use(position, verb)):
            found[verb.word] = verb.summary
    found |= {word: BUILT_IN[word][1] for word in CORRECTING if fits(word)}
    return found | {f"{name}:": "" for name in position.game.speakers(position.state) if start and fits(name)}


def _names(offer: Callable[[str], list[str]], arguments: str) -> tuple[str, list[str]]:
    """The longest end of the arguments that could grow into a name, and those names."""
    item = re.sub(r"^\s*(\d+\s+)?", "", arguments.rpartition(",")[2])
    for start in [item[found.start() :] for found in re.finditer(r"\S+", item)][-LONGEST_NAME:] or [""]:
        offered = offer(start)
        longer = [name for name in dict.fromkeys(offered) if fold(name) != fold(start)]
        if start.endswith(" ") and len(longer) < len(set(offered)):  # a whole name, and on to the next
            break
        if offered:
            return start, longer
    return "", offer("") if item.endswith(" ") else []


def _offers(draft: Draft, verb: str, arguments: str) -> Callable[[str], list[str]]:
    position, game, state, verbs = draft.position, draft.game, draft.state, draft.verbs
    if verb == "choose":
        answers = (line.removeprefix("choose ") for line in islice(position.answers(), MOST_ANSWERS_LISTED))
        names = [re.sub(r"^\d+ ", "", item) for line in answers if line != "no" for item in line.split(", ")]
        return lambda start: fitting(start, names)
    if verb == "set":
        return lambda start: [] if " " in arguments.lstrip() else PathText().completions(start, position)
    if verb == "recount":
        return lambda start: PLAYER_NAME.completions(start, state)
    forms = [(form, position) for form in in_scope(verbs, verb, None)]
    forms += [(form, state) for form in in_scope(game.verbs, verb, state) if not form.secret]
    return lambda start: [
        name
        for form, given in forms
        for name in form.signature.completions(start, given, before=arguments.removesuffix(start))
    ]


def _meaning(position: Position[Any], name: str) -> str:
    """A card's or unit's cost and effect, from its rule entry."""
    if own := position.game.describe(position.state, name):
        return own
    entries = [entry for entry in rulebook(position.game).named(name) if entry.kind == "component"]
    return entries[0].text.removeprefix(entries[0].title).lstrip(": ") if entries else ""
