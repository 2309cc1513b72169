"""Commands without a verb: a bare answer to the open question, or a game's own short form."""

import re
from typing import Any

from referee.engine.position import Position
from referee.engine.questions import ANSWERS, Roll
from referee.engine.sealing import Sealed
from referee.engine.seats import OWN_SEAT
from referee.errors import Invalid, RefereeError, Refused
from referee.interpreter.signs import as_an_adjustment
from referee.interpreter.trying import objection
from referee.interpreter.vocabulary import MENDING_WORDS, TABLE_WORDS, cut
from referee.language.commands import LacksColon
from referee.language.names import UnknownName, near_misses
from referee.language.slots import Misfit

_HEAD = re.compile(r"([^:;]+: ?)?([^;]*)(.*)")
FEWEST_BARE_FACES = 3  # fewer could be a verb and its argument, as in `colony culture`
SHORTEST_NAME = 3  # where an answer is required, `Red` is a name, but `u` is still `undo`


def with_its_verb(position: Position[Any], line: str, seat: str | None = None) -> str:
    """The line with a verb in its first command. One that is understood as it is stays as it is."""
    speaker, text, rest = next(_HEAD.finditer(line)).groups("")
    text = text.strip()
    if counted := as_an_adjustment(position, text, speaker.strip(": ") or seat):
        return speaker + counted + rest
    try:
        command, _ = cut(position, line)
    except Invalid as error:
        complaint = error
    else:
        if speaker and not command.speaker:  # the colon is among a verb's arguments, as in `note Ann: lucky`
            return line
        if command.verb in MENDING_WORDS and command.verb not in position.game.own_words:
            answers = _readings(position, text, seat) if position.question else []
            answer = next((it for it in answers if not objection(position, speaker + it, seat)), "")
        else:
            answer = _answer_like_a_verb(position, text, command.verb, seat)
        return speaker + answer + rest if answer else line
    for meant in _readings(position, text, seat) if text else ():
        found = _objection_to_reading(position, speaker + meant, seat)
        if not isinstance(found, Invalid):
            return speaker + meant + rest
        if text[0].isdigit() or _was_meant_as_an_answer(position, complaint, found):
            complaint = found
    if isinstance(complaint, LacksColon) and complaint.mended:
        raise _with_its_colon(position, complaint, seat)
    raise complaint


def _with_its_colon(position: Position[Any], complaint: LacksColon, seat: str | None) -> Invalid:
    """The line is put forward only if it would stand. Otherwise the table hears what else is wrong with it."""
    try:
        whole = with_its_verb(position, complaint.mended, seat)
        found = None if cut(position, whole)[0].verb in TABLE_WORDS else objection(position, whole, seat)
    except RefereeError as error:
        found = error
    if found:
        return Invalid(f"Put a colon after the player's name. Even then: {found}")
    return Invalid(f"Put a colon after the player's name: `{complaint.mended}`.")


def _objection_to_reading(position: Position[Any], line: str, seat: str | None) -> RefereeError | None:
    """A seat is refused another's question unread, so it takes the host's reading to tell an answer from nonsense."""
    found = objection(position, line, seat)
    if seat and isinstance(found, Refused) and found.rule == OWN_SEAT:
        return objection(position, line)
    return found


def _lacks_a_verb(error: Invalid) -> bool:
    return isinstance(error, UnknownName) and error.kind == "verb"


def _was_meant_as_an_answer(position: Position[Any], as_verb: Invalid, as_answer: Invalid) -> bool:
    """From the complaints about text that is neither."""
    if _is_a_slip(as_verb):
        return False
    if position.question is None or position.question.gives_way:
        return _is_a_slip(as_answer)
    return _lacks_a_verb(as_verb) or _is_a_slip(as_answer) or not isinstance(as_answer, Misfit | UnknownName)


def _is_a_slip(error: Invalid) -> bool:
    return isinstance(error, UnknownName) and bool(near_misses(error.typed, error.names))


def _answer_like_a_verb(position: Position[Any], text: str, verb: str, seat: str | None) -> str:
    """The answer meant by text that also reads as that verb; empty if the verb is meant."""
    question, words = position.question_for(seat), text.lower().split()
    if isinstance(question, Sealed):  # `no` and `for` are votes here, and must be logged alike
        return "" if isinstance(objection(position, f"choose {text}", seat), Invalid) else f"choose {text}"
    if isinstance(question, Roll):
        are_faces = all(len(word) < SHORTEST_NAME for word in words) or not objection(position, f"dice {text}", seat)
        return f"dice {text}" if len(words) >= FEWEST_BARE_FACES and are_faces else ""
    if not question or question.gives_way or verb in ANSWERS or text.startswith("?") or not words:
        return ""
    is_a_name = words[0] != verb and len(words[0]) >= SHORTEST_NAME
    if not is_a_name and _begins_with_an_option(position, words, seat):
        is_a_name = len(words) == 1 or bool(objection(position, text, seat))
    return f"choose {text}" if is_a_name and not objection(position, f"choose {text}", seat) else ""


def _begins_with_an_option(position: Position[Any], words: list[str], seat: str | None) -> bool:
    """One of those that are listed by number, which answer to their names even where these are verbs."""
    listed = [line.lower().split()[1:] for line in position.numbered_answers(seat)]
    return any(option and option == words[: len(option)] for option in listed)


def _readings(position: Position[Any], text: str, seat: str | None) -> list[str]:
    game, question = position.game, position.question_for(seat) or position.question
    if question is None:
        return list(filter(None, [game.short_form(position.state, text)]))
    numbered = position.numbered_answers(seat)
    if numbered and text.isdecimal():
        if not 1 <= int(text[:9]) <= len(numbered):
            raise Invalid(f"The answers are numbered from 1 to {len(numbered)}.")
        return [numbered[int(text) - 1]]
    return (
        ["no"] if text.lower() == "n" and not isinstance(question, Sealed) else question.with_verb(position.run, text)
    )
