"""Steps for the lines that mend: which line of the log, which path, and by how much."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from referee.engine.paths import Found, every_path, find, plain
from referee.engine.position import Position
from referee.errors import Invalid
from referee.interpreter.draft import Draft
from referee.interpreter.rewinding import draft_at, may_mend, moments_from, records_a_mending
from referee.interpreter.vocabulary import BUILT_IN, MENDING_WORDS, table_forms
from referee.language.commands import Command
from referee.language.names import slug
from referee.moves.grammar import written
from referee.moves.lookahead import would_stand
from referee.moves.step import Option, Step, Typed

LINES_OFFERED = 10
AMOUNTS = (1, 2, 3, 4, 5)
LOOSE_DICE = ("d6", "2d6", "d10", "d20")
_AT_A_LINE = re.compile(r"((?:amend|insert) (\d{1,6}))(?: (.*))?", re.IGNORECASE)
_ADJUSTING = re.compile(r"adjust (\S+)(?: ([-+]\S*))?", re.IGNORECASE)


def rewound(draft: Draft, text: str) -> tuple[Draft, str, str] | None:
    """For `amend N ...` and `insert N ...`: a trial as of line N, the text up to N, and the line after it.

    Raises a RefereeError where that line can't be mended from this seat.
    """
    found = _AT_A_LINE.fullmatch(text)
    if not found or text.split()[0].lower() in draft.game.own_words:
        return None
    number = int(found[2])
    moment = moments_from(draft, number)[0]
    if text[0] in "aA" and not (moment.entry and may_mend(draft, number)):
        raise Invalid(f"Line {number} can't be amended from here.")
    return draft_at(draft, moment).fork(previewing=True), found[1], found[3] or ""


def first_mending_step(draft: Draft) -> Step:
    """The words that begin a mending, each with something that this seat could do with it."""
    words = [word for word in ("undo", "amend", "insert", "strike", "adjust") if _is_the_cores(draft, word)]
    words = [word for word in words if next(_options(draft, word), None) or would_stand(draft, word)]
    words += [word for word in ("skip", "concede", "finish") if would_stand(draft, word)]
    return Step([Option(word, word, _meaning(draft, word)) for word in words])


def mending_step(draft: Draft, text: str) -> Step | None:
    """None for a line that is no mending."""
    word = text.partition(" ")[0].lower()
    if word not in ("undo", "set", *MENDING_WORDS) or not _is_the_cores(draft, word) or ";" in text:
        return None
    options = list(_options(draft, text))
    return Step(options, would_stand(draft, text), _typed(draft, text, options))


def loose_dice(draft: Draft, text: str) -> list[Option]:
    """After a bare `roll` that answers no question."""
    is_loose = text.lower() == "roll" and not would_stand(draft, text)
    return list(_standing(draft, text, LOOSE_DICE)) if is_loose else []


def _is_the_cores(draft: Draft, word: str) -> bool:
    return word not in draft.game.own_words


def _meaning(draft: Draft, word: str) -> str:
    forms = table_forms(draft.verbs, draft.game, Command(word))
    return forms[0].summary if forms else BUILT_IN[word][1]


def _options(draft: Draft, text: str) -> Iterator[Option]:
    match text.lower().split():
        case ["undo"]:
            yield from _standing(draft, text, ["turn"])
            if next(_options(draft, f"{text} to"), None):
                yield Option(f"{text} to", "to", "keeps the lines up to one")
        case ["undo", "to"] | ["strike"]:
            yield from (it for it in _lines(draft, text) if would_stand(draft, it.text))
        case ["amend"]:
            yield from (it for it in _lines(draft, text) if may_mend(draft, int(it.label)))
        case ["insert"]:
            yield from _lines(draft, text)
        case ["adjust"]:
            paths = (typed for typed in _own_paths(draft) if next(_changes(draft, f"{text} {typed}", typed), None))
            yield from (Option(written(text, typed), typed, _found(draft, typed).path.meaning) for typed in paths)
        case ["adjust", typed] if typed in _own_paths(draft):
            yield from _changes(draft, text, typed)
        case ["set"]:
            names = [slug(name) for name in draft.state.names if draft.seat in (None, name)]
            yield from (Option(f"{text} {name}.name", f"{name}.name", "the player's name") for name in names)
            if would_stand(draft, "set track score"):
                yield Option(f"{text} track", "track", "how much is tracked")
        case ["set", "track"]:
            yield from _standing(draft, text, ["score"])


def _standing(draft: Draft, text: str, pieces: Iterable[str]) -> Iterator[Option]:
    return (Option(line, piece) for piece in pieces if would_stand(draft, line := written(text, piece)))


def _lines(draft: Draft, text: str) -> Iterator[Option]:
    """The last few, newest first, each as everybody may read it."""
    for number, entry in reversed(list(enumerate(draft.log, 1))[-LINES_OFFERED:]):
        if not records_a_mending(entry):
            yield Option(f"{text} {number}", str(number), entry.line)


def _own_paths(draft: Draft) -> list[str]:
    """The numbers and lists that name a player or nothing, and that this seat may see and change."""
    game, state = draft.game, draft.state
    paths = [
        path
        for path in game.paths
        if (path.pattern in game.setters or path.pattern in game.adjusters) and not path.of_question
        if {word for word in path.pattern.split(".") if word.isupper()} <= {"PLAYER"}
    ]
    return [typed for typed in every_path(paths, state) if _is_within_reach(draft, _found(draft, typed))]


def _found(draft: Draft, typed: str) -> Found:
    return find(draft.game.paths, typed, draft.state)


def _is_within_reach(draft: Draft, found: Found) -> bool:
    if draft.seat is None:
        return not found.seen_by(draft.state).is_secret
    return draft.game.owner_of(draft.state, found) == draft.seat


def _changes(draft: Draft, text: str, typed: str) -> Iterator[Option]:
    found = _found(draft, typed)
    held = plain(found.read(draft.state))
    if type(held) is int:
        yield from _standing(draft, text, (f"{sign}{amount}" for sign in "+-" for amount in AMOUNTS))
    elif isinstance(held, list):
        yield from _standing(draft, text, (f"-{item}" for item in dict.fromkeys(held)))
        yield from _standing(draft, text, (f"+{name}" for name in _known_items(draft.position, found)))


def _known_items(position: Position[Any], found: Found) -> list[str]:
    game, pattern = position.game, found.path.pattern
    return (game.adjusters.get(pattern) or game.setters[pattern]).slot.completions("", position.state)


def _typed(draft: Draft, text: str, options: list[Option]) -> Typed | None:
    if re.fullmatch(r"set \S+\.name", text, re.IGNORECASE) and would_stand(draft, f"{text} Newcomer"):
        return Typed("words", "a name", f"{text} ", "Newcomer")
    if _ADJUSTING.fullmatch(text) and options and options[0].label[1:].isdecimal():
        return Typed("words", "an amount with its sign", f"{text} ", options[0].label)
    if text.lower() in ("amend", "insert", "strike", "undo to") and options and len(draft.log) > LINES_OFFERED:
        return Typed("number", "a line's number", f"{text} ", options[0].label, 1, len(draft.log))
    return None
