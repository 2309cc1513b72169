"""What a half-typed line could legally go on with."""

import re
from collections.abc import Callable
from typing import Any

from msgspec import Struct

from referee.engine.position import Position
from referee.engine.run import CORRECTING, Unforeseeable
from referee.engine.state import PLAYER_NAME
from referee.engine.verbs import in_scope
from referee.errors import Invalid, RefereeError
from referee.interpreter.draft import Draft
from referee.interpreter.lines import perform
from referee.interpreter.path_text import PathText
from referee.interpreter.vocabulary import BUILT_IN, cut
from referee.language.names import fitting, fold
from referee.language.slots import Number, Words
from referee.moves.arguments import Arguments
from referee.moves.grammar import Opening, written
from referee.moves.locating import located
from referee.moves.mending_steps import mending_step, rewound
from referee.moves.speaker import Speaker, name_in
from referee.rules.questions import rulebook

LONGEST_NAME = 8
# The earlier commands; any `check`, `force` and speaker; the verb; and its arguments, if they have begun.
_PARTS = re.compile(r"(.*;|)\s*((?:(?:check|force)\s+|[^:;,]{1,40}:\s*)*)(\S*)(?: (.*))?", re.IGNORECASE | re.DOTALL)
_NESTING = re.compile(r"\b(?:check|force)\s+", re.IGNORECASE)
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
        if (past := rewound(draft, typed)) and len(typed) > len(past[1]):
            return complete(past[0], past[2])
        perform(draft, earlier)
    except (RefereeError, Unforeseeable):
        return Completions()
    position = draft.position
    strict = not (re.search(r"\b(force|check)\s", typed, re.IGNORECASE) or position.state.lenient)
    try:
        name = name_in(_NESTING.sub("", lead), position)  # nothing can follow a wrong speaker
        verb = "" if arguments is None else cut(position, word)[0].verb
    except Invalid:
        return Completions()
    if arguments is not None and verb != "set" and (mendings := _mendings(draft, verb, arguments)).words:
        return mendings
    speaker = Speaker(draft, name)
    if arguments is None:
        return Completions(len(word), _verbs(draft, speaker, word, strict))

    def offer(start: str) -> list[str]:
        before = arguments.removesuffix(start)
        if verb not in speaker.words:
            return _for_the_table(draft, verb, before, start)
        return _legal(speaker, verb, before, start) if strict else _any(speaker, verb, before, start)

    start, names = _names(offer, arguments)
    return Completions(len(start), {name: _meaning(position, name) for name in names})


def _mendings(draft: Draft, verb: str, arguments: str) -> Completions:
    before, _, start = arguments.rpartition(" ")
    step = mending_step(draft, f"{verb} {before}".strip())
    options = (it for it in (step.options if step else ()) if it.label.lower().startswith(start.lower()))
    return Completions(len(start), {option.label: option.meaning for option in options})


def _verbs(draft: Draft, speaker: Speaker, start: str, strict: bool) -> dict[str, str]:
    def fits(word: str) -> bool:
        return fold(word).startswith(fold(start))

    found = {
        word: meaning
        for word, meaning in speaker.words.items()
        if fits(word) and (not strict or speaker.is_of_use(word))
    }
    found |= {verb.word: verb.summary for verb in reversed(draft.verbs) if fits(verb.word) and not verb.claims}
    found |= {word: BUILT_IN[word][1] for word in CORRECTING if fits(word) and word not in draft.game.own_words}
    return found | {f"{name}:": "" for name in draft.game.speakers(draft.state) if start and fits(name)}


def _legal(speaker: Speaker, verb: str, before: str, start: str) -> list[str]:
    """Tab adds no comma, and leaves out what only an override could make legal."""
    options = Arguments(speaker, verb, before, before).options(start)
    return [it.label for it in options if not it.needs_override and it.text == written(before, it.label)]


def _any(speaker: Speaker, verb: str, before: str, start: str) -> list[str]:
    """Whatever can stand in that place, legal or not."""
    ahead = (
        it
        for it, comma in located(speaker.places(verb), before, anything=True)
        if isinstance(it, Opening) and not comma
    )
    named = ((it.wants, it.slot) for it in ahead if not isinstance(it.wants, Number | Words))
    state = speaker.position.state
    return fitting(
        start, [word for wants, slot in named for word in (*wants, *(slot.completions(start, state) if slot else ()))]
    )


def _for_the_table(draft: Draft, verb: str, before: str, start: str) -> list[str]:
    """For a verb that is no move."""
    if verb in ("set", "adjust"):
        return [] if before.strip() else PathText().completions(start, draft.position)
    if verb == "recount":
        return PLAYER_NAME.completions(start, draft.state)
    return [
        name for it in in_scope(draft.verbs, verb, None) for name in it.signature.completions(start, draft.position)
    ]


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


def _meaning(position: Position[Any], name: str) -> str:
    """A card's or unit's cost and effect, from its rule entry."""
    if own := position.game.describe(position.state, name):
        return own
    entries = [entry for entry in rulebook(position.game).named(name) if entry.kind == "component"]
    return entries[0].text.removeprefix(entries[0].title).lstrip(": ") if entries else ""
