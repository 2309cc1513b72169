"""Carrying out a line, and the verbs that take whole lines: `check`, `force` and `moves`."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from msgspec.structs import replace

from referee.common import history, looking, values
from referee.common.draft import Draft, asking
from referee.common.guide import HelpTopic, explain
from referee.engine.figures import differences
from referee.engine.game import Game
from referee.engine.paths import split_assignment
from referee.engine.position import Position
from referee.engine.questions import ANSWERS
from referee.engine.run import HOLD, Unforeseeable
from referee.engine.verbs import Verbs, in_scope, parse
from referee.errors import RefereeError, Refused
from referee.language.commands import Command, first_command
from referee.language.slots import Text
from referee.views import Grid, Line

MOST_ANSWERS_LISTED = 60
MOST_NESTED = 20
HINTS = dict.fromkeys(("quit", "exit"), "The game is saved after every line. Ctrl-D leaves the prompt.")

verbs = Verbs()


def words_of(game: Game[Any]) -> list[str]:
    """Every verb that can be typed in this game."""
    return list(dict.fromkeys([*(verb.word for verb in (*game.verbs, *COMMON_VERBS)), "set", *sorted(ANSWERS)]))


def cut(position: Position[Any], line: str) -> tuple[Command, str]:
    game = position.game
    return first_command(line, words_of(game), game.speakers(position.state), {**HINTS, **game.hints})


def perform(draft: Draft, line: str, *, begun: bool = False) -> None:
    """Raises Refused or Invalid, after which the draft is worthless. A line has `begun` once it has made a move."""
    named_before = draft.speaker  # as in `bob: force play scout`
    line = line.lstrip("; ")
    while line:
        whole, (command, line) = line, cut(draft.position, line)
        draft.speaker, named_before = command.speaker or named_before, None
        if forms := in_scope(COMMON_VERBS, command.verb, None):
            verb, arguments = parse(forms, command.arguments, draft.position)
            verb.run(draft, **arguments)
        elif begun and _must_wait(draft, command):
            _hold(draft, whole)
            return
        else:
            logged = _as_logged(draft, command)
            draft.move(replace(command, speaker=draft.speaker, forced=draft.forced), logged)
            begun |= command.verb not in draft.game.corrections
            for held in draft.position.run.released:
                _release(draft, held)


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


@verbs.add("moves", "what is legal now", "look")
def moves(draft: Draft) -> None:
    draft.reply.value = legal = [line for line in _candidates(draft.position) if _is_legal(draft, line)]
    by_verb: dict[str, list[str]] = {}
    for line in legal:
        command, _ = cut(draft.position, line)
        by_verb.setdefault(str(replace(command, arguments="")), []).append(command.arguments)
    rows = [
        (verb, " | ".join(text or "(alone)" for text in found) if any(found) else "") for verb, found in by_verb.items()
    ]
    draft.show(Grid(rows) if rows else Line("No move is legal now."))
    draft.show(*(asking(draft.position) or draft.game.outlook(draft.state)))


def _candidates(position: Position[Any]) -> Iterator[str]:
    game, state = position.game, position.state
    yield from islice(position.answers(), MOST_ANSWERS_LISTED)
    offering = (verb for verb in game.verbs if verb in in_scope(game.verbs, verb.word, state))
    yield from dict.fromkeys(line for verb in offering if verb.candidates for line in verb.candidates(state))


def _is_legal(draft: Draft, line: str) -> bool:
    try:
        draft.position.after(cut(draft.position, line)[0], blind=True)
    except RefereeError:
        return False
    except Unforeseeable:
        pass
    return True


@verbs.add("check LINE", "says what a line would do, and changes nothing", "look", example="check end", line=Text())
def check(draft: Draft, line: str) -> None:
    trial = draft.fork()
    try:
        _perform_within(trial, line, draft)
    except Unforeseeable:
        draft.show(Line("Allowed, as far as the referee's roll. What follows depends on its dice."))
        return
    except Refused as refusal:
        raise Refused(refusal.rule, f"That would be refused: {refusal}") from None
    finally:
        draft.reply.secret |= trial.reply.secret
    if not trial.changed:
        draft.take(trial.reply)
        return
    changes = differences(draft.game, draft.state, trial.state)
    draft.show(Line("Allowed. It would change:" if changes else "Allowed. Nothing public would change."))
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


@verbs.add("help [VERB]", "the verbs, or one of them; also `help paths`", "look", verb=HelpTopic(words_of))
def help_(draft: Draft, verb: str = "") -> None:
    draft.show(*explain(draft.position, COMMON_VERBS, verb))


COMMON_VERBS = [*looking.verbs, *values.verbs, *history.verbs, *verbs]
