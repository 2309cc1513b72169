"""Sentences about something that the log has wrong: "that was a cutter, not an explorer", "I never played that"."""

import re
from collections.abc import Iterator, Sequence

from referee.errors import Invalid
from referee.interpreter.rewinding import records_a_mending
from referee.language.names import fold
from referee.talk.english import english, stem
from referee.talk.mending.cues import Cues
from referee.talk.mending.recent import Recent, commands_of, recent_lines

LAST_LINES = 2  # in which a verb alone is looked for
SHORTEST_PREFIX = 2
_WORD = re.compile(r"[^\s,=]+")
_COUNTED = re.compile(r"(\d+) +(\D.*)")


def mistaken(cues: Cues) -> Iterator[str]:
    """Every line in which the one thing could have been the other. Those that were legal then count first."""
    if not (sides := _sides(cues)):
        return
    player, named = cues.subject(min(side.stop for side in sides))
    before = cues.content(0, named.start, cues.places("recalling"))
    if before or not cues.content(named.stop, min(side.stop for side in sides)):
        player, named = None, range(0)  # the name is what was mistaken
    legal, illegal = [], []
    for line, index, verb, arguments in commands_of(recent_lines(cues.draft), player):
        spare = cues.of_verb(verb), cues.places("recalling"), named
        right, wrong = (cues.content(side.start, side.stop, *spare) for side in sides)
        texts = _replaced(arguments, cues.text(wrong).split(), cues.text(right)) if right and wrong else []
        for ways in texts:
            commands = [line.commands[index].removesuffix(arguments) + text for text in ways]
            errors = {command: line.objection(index, command) for command in commands}
            standing = [it for it, error in errors.items() if error is None]
            readable = [it for it, error in errors.items() if not isinstance(error, Invalid)]
            legal += [line.rewritten(index, index + 1, [command]) for command in standing[:1]]
            illegal += [line.rewritten(index, index + 1, [command]) for command in readable[:1]]
    yield from legal or illegal


def restated(cues: Cues) -> Iterator[str]:
    """For "sorry, I meant a destroyer", which names only the right thing: each way in which it fits the last line.

    A name that doesn't fit there is tried in the line before.
    """
    cue = next(iter(cues.spans("restating")), None)
    if cue is None or cues.content(0, cue.start) or cues.sentence.negations - cues.places("apologies"):
        return
    own = [it for it in recent_lines(cues.draft) if cues.draft.seat is None or it.entry.belongs_to(cues.draft.seat)]
    own = [it for it in own if not records_a_mending(it.entry)]
    is_a_number = cues.text(cues.content(cue.stop, len(cues.sentence))).isdecimal()
    for line in own[: 1 if is_a_number else LAST_LINES]:
        if found := list(_restatements(cues, cue, line)):
            yield from found
            return


def _restatements(cues: Cues, cue: range, line: Recent) -> Iterator[str]:
    for _, index, verb, arguments in commands_of([line], None):
        places = cues.content(cue.stop, len(cues.sentence), cues.of_verb(verb))
        fixed, places = _past_a_keyword(cues, arguments, places)
        right, head = cues.text(places), line.commands[index].removesuffix(arguments)
        is_whole = len(right.split()) == len(arguments.split()) > 1 and verb == "dice"
        runs = [(0, len(arguments))] if is_whole else _runs_of_words(arguments)
        for start, stop in runs if right else ():
            command = head + arguments[:start] + right + arguments[stop:]
            is_alike = start >= fixed and arguments[start:stop].isdecimal() == right.isdecimal()
            if is_alike and fold(arguments[start:stop]) != fold(right) and not line.objection(index, command):
                yield line.rewritten(index, index + 1, [command])


def _past_a_keyword(cues: Cues, arguments: str, places: list[int]) -> tuple[int, list[int]]:
    """ "I sold the ark" is about what follows `sell`: where that begins, and the words that are left."""
    for word in list(_WORD.finditer(arguments))[1:-1] if places[1:] else ():
        if word[0].islower() and stem(word[0]) == cues.sentence.stems[places[0]]:
            return word.end(), places[1:]
    return 0, places


def _runs_of_words(arguments: str) -> Iterator[tuple[int, int]]:
    """Where a name or a number could stand: no run takes in a comma, a number or a small word such as `at`."""
    words, small = list(_WORD.finditer(arguments)), english().small.split()
    for first, word in enumerate(words):
        for last in words[first:]:
            run = arguments[word.start() : last.end()]
            if " " in run and ("," in run or any(it[0].isdigit() or it in small for it in run.split())):
                break
            yield word.start(), last.end()


def _sides(cues: Cues) -> tuple[range, range] | None:
    """Where the right thing is said, and where the wrong one."""
    end = len(cues.sentence)
    for span in cues.spans("should_be"):
        return range(span.stop, end), range(span.start)
    if not (cues.spans("recalling") or _is_past(cues)):
        return None
    for span in cues.spans("contrasting"):
        if but := next((it for it in cues.spans("correcting") if it.start > span.stop), None):
            return range(but.stop, end), range(span.stop, but.start)
        return range(span.start), range(span.stop, end)
    return None


def _is_past(cues: Cues) -> bool:
    """Whether it says what was done, unlike "buy a cutter, not an explorer"."""
    verbs = set().union(*map(cues.of_verb, {*cues.draft.game.own_words, "choose", "dice"}))
    words = (cues.words[place] for place in verbs)
    return any(word.endswith("ed") or (word in english().plain and not word.endswith("s")) for word in words)


def _replaced(arguments: str, wrong: Sequence[str], right: str) -> list[list[str]]:
    """For each place where the wrong words stand: the arguments with the right ones there, in the likeliest ways."""
    items, found = [item.strip() for item in arguments.split(",")], []
    for place, item in enumerate(items):
        for start, stop in _matches(item, wrong):
            sign = item[start] if item[start] in "+-" and right.isdecimal() else ""
            ways = [item[:start] + sign + right + item[stop:], right]
            if (counted := _COUNTED.fullmatch(item)) and start and int(counted[1]) > 1:
                rest = _times(int(counted[1]) - 1, counted[2])
                ways = [f"{rest}, {right}"]
            found.append([", ".join([*items[:place], way, *items[place + 1 :]]) for way in ways])
    return found


def _matches(text: str, spoken: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Where the text has the spoken words, or their last ones, perhaps cut short: `fight` for "blob fighter"."""
    words = list(_WORD.finditer(text))
    for skipped in range(len(spoken)):
        wanted = spoken[skipped:]
        spans = [
            (words[start].start(), words[start + len(wanted) - 1].end())
            for start in range(len(words) - len(wanted) + 1)
            if all(_stands_for(word[0], said) for word, said in zip(words[start:], wanted, strict=False))
            if not skipped or start == 0 or words[start - 1][0].isdecimal()
        ]
        if spans or spoken[skipped].isdecimal():
            yield from spans
            return


def _stands_for(typed: str, said: str) -> bool:
    if not (typed.isalpha() and said.isalpha()):
        return typed.lower().lstrip("+-") == said.lower()
    return stem(typed) == stem(said) or (len(typed) >= SHORTEST_PREFIX and fold(said).startswith(fold(typed)))


def _times(count: int, name: str) -> str:
    return name if count == 1 else f"{count} {name}"


def denied(cues: Cues) -> Iterator[str]:
    """Every line that has what was never done, without it."""
    if not (spans := cues.spans("denying")):
        return
    cue, end = spans[0], len(cues.sentence)
    player, named = cues.subject(cue.start)
    if cues.content(0, cue.start, named):
        return
    lines = recent_lines(cues.draft)
    for line, index, verb, arguments in commands_of(lines, player):
        saying = {place for place in cues.of_verb(verb) if place >= cue.stop}
        thing = cues.text(cues.content(cue.stop, end, saying)).split()
        if not saying or not (thing or line in lines[:LAST_LINES]):
            continue
        if (rest := _without(arguments, thing) if thing else "") is not None:
            command = line.commands[index].removesuffix(arguments) + rest
            yield line.rewritten(index, index + 1, [command] if rest else [])


def _without(arguments: str, thing: Sequence[str]) -> str | None:
    """The arguments less one of that thing, or as many as are said. None if they don't hold it."""
    items = [item.strip() for item in arguments.split(",")]
    count, named = (int(thing[0]), thing[1:]) if thing[0].isdecimal() and thing[1:] else (1, thing)
    for place, item in enumerate(items):
        counted = _COUNTED.fullmatch(item)
        held, name = (int(counted[1]), counted[2]) if counted else (1, item)
        if held >= count and any(_matches(name, named)):
            left = [_times(held - count, name)] if held > count else []
            return ", ".join([*items[:place], *left, *items[place + 1 :]])
    return None
