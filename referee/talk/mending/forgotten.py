"""Sentences about something that the log lacks: "I forgot to buy a ram"."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby, islice

from referee.errors import Invalid
from referee.interpreter.draft import Draft
from referee.interpreter.rewinding import turn_of
from referee.moves.lookahead import would_stand
from referee.talk.mending.cues import Cues
from referee.talk.mending.recent import Recent, recent_lines
from referee.talk.search import Search
from referee.talk.sentence import Sentence

GAPS_TRIED = 4  # in each turn, from its end

_Gap = tuple[Draft, Callable[[str], str]]  # a trial at some point, and the line that puts a move there


def forgotten(cues: Cues) -> Iterator[str]:
    """For each player, the move as late as it can stand in their last turn that allows it."""
    if not (spans := cues.spans("forgetting")):
        return
    cue, sentence, draft = spans[0], cues.sentence, cues.draft
    player, named = cues.subject(cue.start)
    stop = min((span.start for span in cues.spans("back_then") if span.start > cue.start), default=len(sentence))
    if cues.content(0, cue.start, named) or cue.stop >= stop:
        return
    said = sentence.as_typed(range(cue.stop, stop))
    move = Sentence(f"{player}: {said}" if player else said, sentence.wordings)
    if move.doubts or move.negations:
        return
    standing: dict[str, list[str]] = {}
    hindered: list[str] = []
    for _, gaps in groupby(_gaps(draft), lambda gap: turn_of(gap[0].position)):
        for trial, put in islice(gaps, GAPS_TRIED):
            mover = player or draft.seat or trial.game.turn(trial.state)
            if mover in standing:
                break
            lines = [put(it.line) for it in Search(trial, move).meanings() if not it.refusal]
            hindered += lines
            if lines := [line for line in lines if would_stand(draft, line)]:
                standing[mover] = lines
    if not hindered:
        raise Invalid("That fits nowhere in the last turns. `log` numbers the lines, and `insert N LINE` puts one in.")
    yield from [line for lines in standing.values() for line in lines] or hindered[:1]


def _gaps(draft: Draft) -> Iterator[_Gap]:
    """Now, and then before each command, the latest first."""
    yield draft.fork(previewing=True), lambda move: move
    for line in recent_lines(draft):
        for index in reversed(range(len(line.commands) if line.may_be_rewritten else 1)):
            if trial := line.before(index):
                yield trial, partial(_put, line, index)


def _put(line: Recent, index: int, move: str) -> str:
    return line.rewritten(index, index, [move]) if index else f"insert {line.number} {move}"
