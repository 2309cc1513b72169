"""Searching what is legal for the meaning of a sentence, the least doubtful readings first."""

import heapq
import re
from copy import copy
from itertools import count
from typing import Any

import msgspec
from msgspec import Struct

from referee.engine.position import Position
from referee.engine.questions import ANSWERS
from referee.engine.remembering import only_reading
from referee.engine.run import Unforeseeable
from referee.errors import Invalid, RefereeError, Refused
from referee.interpreter.draft import Draft
from referee.interpreter.lines import perform
from referee.interpreter.shorthand import with_its_verb
from referee.interpreter.vocabulary import words_of
from referee.talk import doubt
from referee.talk.clauses import Clause, ClauseReader, Lead
from referee.talk.colour import Colour
from referee.talk.left_over import is_accounted_for
from referee.talk.mentions import Mentions
from referee.talk.sentence import Sentence
from referee.talk.stopping import Stopping

MOST_TRIES = 120
MOST_CLAUSES = 12


class Reading(Struct, frozen=True):
    """The sentence's first `clauses`, and the position after them: None past the referee's dice or a flat refusal."""

    position: Position[Any] | None
    clauses: tuple[Clause, ...] = ()
    doubt: float = 0
    refusal: Refused | None = None

    @property
    def line(self) -> str:
        return "; ".join(command for clause in self.clauses for command in clause.commands)

    @property
    def stop(self) -> int:
        return self.clauses[-1].stop if self.clauses else 0


class _Trial(Struct, frozen=True):
    """How a clause's commands went: the positions from the one before them on, as far as they could be followed."""

    positions: list[Position[Any]]
    error: RefereeError | None = None
    is_followed: bool = True


class _Mistaken(Invalid):
    """A command would be taken for the answer to the open question."""


class Search:
    """With `as_spelt`, for a line that looks strict, no word is taken by its sound or passed over.

    Its `sentence` is its own copy, since which words matter depends on the position.
    """

    def __init__(self, draft: Draft, sentence: Sentence, *, as_spelt: bool = False) -> None:
        self.draft, self.sentence = draft, copy(sentence)
        self.mentions = Mentions(self.sentence, as_spelt=as_spelt, is_typing=draft.is_typing)
        self.colour = Colour(self.mentions, draft.position)
        self.sentence.light |= self.colour.opening_asides
        self.sentence.light -= self.colour.further_moves
        self.sentence.negations -= self.colour.asides
        self._waiting: list[tuple[float, int, Reading, Lead | Clause | None]] = []
        self.complaint: RefereeError | None = None  # of a verb that is plainly meant, but needs more
        self.stopping = Stopping(draft, self.sentence)
        self._order = count()
        self._trials: dict[tuple[str, tuple[str, ...], bool], _Trial] = {}
        self._refused: dict[object, float] = {}  # the least doubt at which each kind of clause was plainly illegal

    def meanings(self) -> list[Reading]:
        """The least doubtful readings of the whole sentence that come to different ends. An illegal one counts only
        where none is legal."""
        found: dict[object, Reading] = {}
        reached: set[object] = set()
        least = float("inf")
        self._wait(0, Reading(self.draft.position), None)
        while self._waiting and self._waiting[0][0] <= least + doubt.NEAR:
            if len(self._trials) >= MOST_TRIES:
                return [it for it in found.values() if len(found) > 1]  # a rival may be left untried
            self.mentions.patience.check()
            cost, _, before, step = heapq.heappop(self._waiting)
            if step is None:
                for lead in self._leads(before):
                    self._wait(cost + lead.doubt + lead.least, before, lead)
            elif isinstance(step, Lead):
                for clause in self._clauses(before, step):
                    self._wait(cost - step.least + self._doubt_of(before, clause), before, clause)
            elif reading := self._after(before, step, cost):
                end = _outcome(reading)
                if (end, reading.stop) in reached:
                    continue
                reached.add((end, reading.stop))
                if self._is_unfinished(reading):
                    self._wait(cost + doubt.FURTHER_MOVE, reading, None)
                else:
                    found.setdefault(end, reading)
                    least = min(least, cost)
        return _without_unsaid_ones(list(found.values()))

    def nearest(self, most: int) -> list[str]:
        """Legal lines that take up most of the sentence's first words."""
        start = Reading(self.draft.position)
        clauses = [it for lead in self._leads(start) for it in lead.clauses() if it.is_said or not it.left_over]
        clauses.sort(key=lambda it: 2 * len(it.left_over) - len(self.sentence.content(0, it.stop)) + it.doubt)
        lines: dict[str, Clause] = {}
        for clause in clauses:
            lines.setdefault("; ".join(clause.commands), clause)
        return [line for line in list(lines)[: 4 * most] if not self._trial(start, lines[line]).error][:most]

    def _wait(self, cost: float, reading: Reading, step: Lead | Clause | None) -> None:
        """With no step, the reading waits to have its leads found."""
        heapq.heappush(self._waiting, (cost, next(self._order), reading, step))

    def _is_unfinished(self, reading: Reading) -> bool:
        """Light words alone may still be a clause, such as "that's it"."""
        sentence, position = self.sentence, reading.position
        if position is None or sentence.content(reading.stop, len(sentence)):
            return position is not None
        verbs = set(sentence.wordings.closing).intersection(words_of(position.game)) - {reading.clauses[-1].verb}
        ends = (span for verb in verbs for span in sentence.spans(sentence.wordings.of_verb(verb)))
        is_said = any(len(span) > 1 and span.start >= reading.stop for span in ends)
        return is_said and bool(sentence.pause_after(reading.stop))

    def _leads(self, reading: Reading) -> list[Lead]:
        if reading.position is None or len(reading.clauses) == MOST_CLAUSES:
            return []
        recent = [piece for clause in reading.clauses for piece in clause.pieces] or self._last_named()
        before = reading.clauses[-1] if reading.clauses else None
        return list(ClauseReader(self._draft_at(reading.position), self.mentions, reading.stop, before, recent).leads())

    def _clauses(self, before: Reading, lead: Lead) -> list[Clause]:
        with only_reading():
            clauses = list(lead.clauses())
        if not (position := before.position):
            return []
        return [meant for it in clauses if (meant := self.stopping.as_meant(position, before.stop, it))]

    def _last_named(self) -> list[str]:
        """The arguments of the last line, as far as everybody may read them."""
        line = self.draft.log[-1].line.rpartition(": ")[2] if self.draft.log else ""
        return [re.sub(r"^\d+ ", "", part.strip()) for part in line.rpartition("; ")[2].partition(" ")[2].split(",")]

    def _doubt_of(self, before: Reading, clause: Clause) -> float:
        tokens = self.sentence.tokens
        numbers = (it for it in clause.left_over if tokens[it].number is not None and it not in clause.options_said)
        counts = sum(it + 1 in clause.left_over for it in numbers)  # "five combat" is one thing to bear out
        cost = clause.doubt + doubt.CONFIRMED_WORD * (len(clause.left_over) - counts)
        if before.clauses and not self.sentence.pause_after(before.stop):
            cost += self._doubt_of_no_pause(before.clauses[-1], clause)
        question = before.position.question if before.position else None
        if question and clause.verb not in ANSWERS and clause.verb not in question.verbs:
            cost += doubt.QUESTION_DECLINED
        return cost

    def _doubt_of_no_pause(self, last: Clause, clause: Clause) -> float:
        """The words may well go on with the last move: the more so after a "for", or if that move lacks arguments."""
        if clause.verb in ANSWERS:
            cost = doubt.ANSWER_WITH_NO_PAUSE
        elif self.sentence.stems[last.stop] == "for":
            cost = 2 * doubt.NO_PAUSE
        else:
            cost = doubt.NO_PAUSE
        return cost + (doubt.NO_PAUSE if last.has_defaults or not last.pieces else 0)

    def _after(self, before: Reading, clause: Clause, cost: float) -> Reading | None:
        """None if the clause can't be read so, or if it is illegal and must wait until the legal ones are tried."""
        kind = (before.line, clause.speakers, clause.verb, clause.stop)
        trial = self._trial(before, clause)
        if trial.error and not isinstance(trial.error, Refused):
            if self._is_plainly_meant(before, clause) and not isinstance(trial.error, _Mistaken):
                self.complaint = self.complaint or trial.error
            return None
        if trial.error and cost < doubt.ILLEGAL:
            is_counted = clause.verb == "choose" and clause.arguments[:1].isdigit()  # "the five combat"
            if not (clause.left_over or is_counted) and clause.doubt < doubt.PART_OF_A_NAME + doubt.TABLE_WORD_AS_NAME:
                self._refused.setdefault(kind, cost)
            self._wait(cost + doubt.ILLEGAL, before, clause)
            return None
        if not trial.error and self._refused.get(kind, cost) < cost - doubt.PLAINER:
            return None  # the words say something else more plainly, though it is illegal
        refusal = trial.error if isinstance(trial.error, Refused) else None
        if refusal and refusal.forcible:
            trial = self._trial(before, clause, forced=True)
        if clause.left_over and not is_accounted_for(clause, trial.positions, self.colour):
            if not (clause.answer or refusal) and trial.is_followed and trial.positions[-1].question:
                reader = ClauseReader(self._draft_at(trial.positions[-1]), self.mentions, clause.stop, clause, ())
                for answered in reader.answered(clause):
                    self._wait(cost + answered.doubt - clause.doubt, before, answered)
            return None
        position = trial.positions[-1] if trial.is_followed and not trial.error else None
        reading = Reading(position, (*before.clauses, clause), cost, before.refusal or refusal)
        return reading if position or self._may_end_unfollowed(reading) else None

    def _is_plainly_meant(self, before: Reading, clause: Clause) -> bool:
        """Whether the clause is the whole sentence, with its verb and every argument said."""
        has_more = before.clauses or clause.left_over or self.sentence.content(clause.stop, len(self.sentence))
        return not has_more and clause.is_said and not clause.has_defaults

    def _may_end_unfollowed(self, reading: Reading) -> bool:
        is_whole = not self.sentence.content(reading.stop, len(self.sentence))
        return is_whole or bool(
            reading.refusal and reading.clauses[-1].is_said and self.sentence.pause_after(reading.stop)
        )

    def _trial(self, before: Reading, clause: Clause, *, forced: bool = False) -> _Trial:
        key = (before.line, tuple(clause.commands), forced)
        if key not in self._trials and before.position:
            draft, positions = self._draft_at(before.position), [before.position]
            try:
                for command in clause.commands:
                    draft.speaker, draft.forced = None, forced
                    if with_its_verb(draft.position, command, draft.seat) != command:
                        raise _Mistaken
                    perform(draft, command)
                    positions.append(draft.position)
                    if draft.waivers and not forced:  # a lenient table has let it through
                        raise draft.position.run.overruled[0]
                self._trials[key] = _Trial(positions)
            except RefereeError as error:
                self._trials[key] = _Trial(positions, error)
            except Unforeseeable:
                self._trials[key] = _Trial(positions, is_followed=False)
        return self._trials[key]

    def _draft_at(self, position: Position[Any]) -> Draft:
        trial = self.draft.fork(previewing=True)
        trial.jump(position)
        return trial


def _without_unsaid_ones(readings: list[Reading]) -> list[Reading]:
    """Where a secret hides their ends, "a worker" is still one meaning, with its 1 or without."""
    unfollowed = [it.line for it in readings if it.position is None]
    shortened = {line.replace(" 1 ", " ", 1) for line in unfollowed if " 1 " in line}
    return [it for it in readings if it.position or it.line not in shortened]


def _outcome(reading: Reading) -> object:
    """Readings are one meaning if they leave the same game."""
    position = reading.position
    if position is None:
        return reading.line
    waiting = position.interruption.commands if position.interruption else []
    entered = [(it.verb, it.arguments) for it in waiting if it.verb in ANSWERS or it is waiting[0]]
    return msgspec.json.encode([position.state, [question.text for question in position.run.questions], entered])
