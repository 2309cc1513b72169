"""Checks that the moves of a scenario can be built step by step."""

import heapq
import re
from functools import lru_cache
from itertools import count, islice

from msgspec.structs import replace

from referee import Table
from referee.engine.questions import ANSWERS
from referee.engine.run import CORRECTING
from referee.engine.verbs import parse
from referee.errors import RefereeError
from referee.interpreter.draft import Draft, Memory
from referee.interpreter.shorthand import with_its_verb
from referee.interpreter.vocabulary import TABLE_WORDS, cut, sent_from
from referee.language.commands import Command, tidy
from referee.language.names import fold, spelt
from referee.language.slots import Number, Words
from referee.moves.arguments import Arguments
from referee.moves.grammar import Place, openings, written
from referee.moves.locating import located
from referee.moves.speaker import Speaker
from referee.record import GameRecord
from referee.verbs import TABLE_VERBS
from support.scenario import Scenario

MOST_SEARCHED = 1500


class Building(Scenario):
    """`unbuilt` gets each move for which no steps lead to the same game. A form is built only once."""

    def __init__(self):
        super().__init__()
        self.built, self.unbuilt = set(), []

    def accept(self, line):
        for position, command in moves_in(self.table.position, line):
            form = _form_of(position, command)
            if form not in self.built and not can_be_built(position, command):
                self.unbuilt.append(f"{self.place}: {command}")
            self.built.add(form)
        super().accept(line)

    def start(self, text):
        super().start(text)
        self.table = Table(GameRecord(self.table.position, None))

    def turn_down(self, line, status):
        self.table.send(line)  # for a bare `force`

    def _left_to_test_scenarios(self, *_):
        """Those play it with a save and all its checks."""

    run = expect_text = expect_path = expect_result = _left_to_test_scenarios


def _form_of(position, command):
    """What tells moves apart for the steps: the verb's form, its first word, and the kind of question that is open.

    Players and numbers count as alike, and so do lists of several items.
    """
    game, state, question = position.game, position.state, position.question
    first = next(iter(command.arguments.lower().replace(",", " ").split()), "")
    first = "PLAYER" if spelt(first, state.names) else re.sub(r"\d+", "N", first)
    try:
        verb, arguments = parse(game.forms(command.verb, state), command.arguments, state)
        form = verb.usage, *arguments
    except (RefereeError, IndexError):  # an answer, which has no signature
        form = command.verb, len(command.arguments.split())
    return game.track, question and (question.rule, question.topic), form, first, "," in command.arguments


def moves_in(position, line):
    """The line's commands that are moves by the rules, each with the position before it."""
    line = tidy(line)
    try:
        while line:
            command, line = cut(position, with_its_verb(position, line))
            if command.verb in TABLE_WORDS or (command.verb in CORRECTING and not line):
                return
            before, position = position, _after(position, command)
            if command.verb not in CORRECTING:
                yield before, _as_an_answer(before, command)
    except RefereeError:  # `end to`, a line that waits, or one that a lenient table lets through
        return


def _as_an_answer(position, command):
    """A bare value that begins like a verb, such as a planet's `culture`, is built with its `choose`."""
    question = position.question
    is_a_value = question and command.verb not in {*ANSWERS, *question.verbs} and "choose" in question.verbs
    if is_a_value and question.takes(position.run, command) and command.verb not in question.slots(position.run):
        chosen = replace(command, verb="choose", arguments=f"{command.verb} {command.arguments}".strip())
        if outcome(position, chosen) == outcome(position, command):
            return chosen
    return command


@lru_cache(maxsize=8)
def _after(position, command):
    return position.after(command)


def outcome(position, command):
    try:
        after = _after(position, command)
    except RefereeError:
        return None
    return after.state, after.question and after.question.text


def can_be_built(position, command):
    """At the seat of whoever makes the move, or at the host's if no player can."""
    wanted, names = outcome(position, command), position.state.names
    likeliest = sorted(names, key=lambda name: name != (command.speaker or position.active))
    for speaker in (
        *(Speaker(_draft(position, name)) for name in likeliest),
        Speaker(_draft(position, None), command.speaker),
    ):
        if speaker.lookahead.allows(speaker.command(command.verb, command.arguments)) and (
            outcome(position, _sent(speaker, command.verb, command.arguments)) == wanted
        ):
            break
    offered = speaker.verb_options("", starting=command.verb)
    return any(option.label == command.verb for option in offered) and any(
        outcome(position, _sent(speaker, command.verb, arguments)) == wanted
        and walks_to(speaker, command.verb, arguments)
        for arguments in spellings(speaker, command)
    )


def _draft(position, seat):
    return Draft(position, (), (), Memory(), TABLE_VERBS, seat)


def _sent(speaker, verb, arguments):
    return sent_from(speaker.seat, Command(verb, arguments, speaker.name), speaker.position)


def spellings(speaker, command):
    """Arguments that the steps might write for the same move, the likeliest first."""
    places = speaker.places(command.verb)
    yield from (written("", *it.pieces) for it, _ in located(places, command.arguments) if isinstance(it, Place))
    yield from (line[len(speaker.command(command.verb)) :].strip() for line in speaker.samples(command.verb))
    yield from islice(_made_of(command.arguments, places), MOST_SEARCHED // 10)


def _made_of(typed, places):
    """Whole arguments from the grammar, by how few of their words are missing from what was typed."""
    words, order = [fold(word) for word in re.findall(r"[^\s,=]+", typed)], count()
    waiting = [(0, -next(order), place) for place in reversed(places)]
    heapq.heapify(waiting)
    for _ in range(MOST_SEARCHED):
        if not waiting:
            return
        strange, _, place = heapq.heappop(waiting)
        for opening in openings(place):
            if opening is None:
                yield written("", *place.pieces)
                continue
            for piece in reversed(_pieces(opening.wants, typed)):
                own = [fold(word) for word in re.findall(r"[^\s,=]+", piece)]
                known = any(it.startswith(word) or word.startswith(it) for it in own for word in words)
                cost = 0.1 + (not known) + 0.5 * place.pieces.count(piece)
                heapq.heappush(waiting, (strange + cost, -next(order), opening.taking(piece)))


def _pieces(wants, typed):
    if isinstance(wants, Number):
        return [it for it in dict.fromkeys(re.findall(r"-?\d+", typed)) if wants.least <= int(it) <= wants.most]
    if isinstance(wants, Words):
        words = typed.replace(",", " ").split()
        return [" ".join(words[a:b]) for a in range(len(words)) for b in range(a + 1, min(a + 3, len(words)) + 1)]
    return wants


def walks_to(speaker, word, target, typed=""):
    """Whether options, and what may be typed, lead from `typed` to the target arguments."""
    if typed == target:
        return True
    step, rest = Arguments(speaker, word, typed, typed), target[len(typed) :].lstrip(", ")
    first = re.match(r"=|[^\s,=]+=?", rest)[0]
    onward = [option.text for option in step.options(starting=first)]
    if any(_is_start(text, target) and walks_to(speaker, word, target, text) for text in onward):
        return True
    if not (free := step.typed()):
        return False
    if free.kind == "number":
        onward = [first] if re.fullmatch(r"-?\d+", first) and free.least <= int(first) <= free.most else []
    else:
        onward = [rest[: it.end()] for it in re.finditer(r"[^\s,]+", rest)]
    texts = (free.before + text for text in onward)
    return any(_is_start(text, target) and walks_to(speaker, word, target, text) for text in texts)


def _is_start(text, target):
    return (
        target == text
        or target.startswith((f"{text} ", f"{text},"))
        or (text.endswith("=") and target.startswith(text))
    )
