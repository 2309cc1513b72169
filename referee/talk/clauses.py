"""The commands that the next words of a sentence could be: who speaks, the verb, and its arguments."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from referee.engine.questions import ANSWERS
from referee.engine.sealing import Sealed
from referee.interpreter.draft import Draft
from referee.moves.grammar import Form, Place
from referee.moves.speaker import Speaker
from referee.talk import doubt
from referee.talk.colour import MOST_IN_A_MOVE
from referee.talk.english import stem
from referee.talk.filler import Filler
from referee.talk.filling import Filling
from referee.talk.forms import form_name
from referee.talk.mentions import Mentions
from referee.talk.naming import Naming
from referee.talk.saying import Saying
from referee.talk.sentence import places_in
from referee.talk.subjects import Speakers, Subject, Subjects

MOST_LEFT_OVER = 6


class Clause(Struct, frozen=True):
    """The words up to `stop`, read as one command for each of the `speakers`, `times` over.

    The words that are `left_over` must be borne out by what the command does. `pieces` are its arguments one by one.
    """

    speakers: Speakers
    verb: str
    arguments: str
    pieces: tuple[str, ...]
    stop: int
    doubt: float
    left_over: tuple[int, ...] = ()
    times: int = 1
    is_said: bool = True  # whether its verb is
    has_defaults: bool = False
    form_name: str = ""
    room: int = 0  # for words that only colour it
    options_said: frozenset[int] = frozenset()  # the words that name any option of this verb's
    answer: str = ""  # to the question that it opens, if that was said first
    answered_by: str | None = None  # where that question is put to each player in turn

    @property
    def commands(self) -> list[str]:
        command = f"{self.verb} {self.arguments}".rstrip()
        commands = [f"{name}: {command}" if name else command for name in self.speakers] * self.times
        name = f"{self.answered_by}: " if self.answered_by else ""
        return [*commands, f"{name}choose {self.answer}"] if self.answer else commands


class Lead(Struct, frozen=True):
    """A speaker and a verb that are worth trying. Its `doubt` comes on top of that of each of its `clauses`.

    None of those has less than `least`, so they need not be looked for while a better reading is in sight.
    """

    doubt: float
    least: float
    clauses: Callable[[], Iterator[Clause]]


class ClauseReader:
    """From the word at `start`, in the draft's position. `before` is the sentence's previous clause."""

    def __init__(
        self, draft: Draft, mentions: Mentions, start: int, before: Clause | None, recent: Sequence[str]
    ) -> None:
        self.draft, self.mentions, self.start, self.before, self.recent = draft, mentions, start, before, recent
        self.sentence, self.position = mentions.sentence, draft.position
        self.subjects = Subjects(draft, mentions, start, before.speakers if before else None)
        self.saying = Saying(mentions, draft.position, start, before.verb if before else None)

    def leads(self) -> Iterator[Lead]:
        sentence, wordings = self.sentence, self.sentence.wordings
        for subject in self.subjects:
            speaker = Speaker(self.draft, subject.speakers[0], is_trusted=True)
            free = set(range(self.start, len(sentence))) - subject.places
            naming = Naming(self.mentions, self.position, free, self.recent, speaker.cursor.player, self.draft.seat)
            first = min(free - sentence.light, default=len(sentence))
            for verb in speaker.words:
                if verb in wordings.only_strict or (subject.is_late and verb not in wordings.for_anyone):
                    continue
                if verb in wordings.for_anyone and not subject.places >= self.subjects.everyone_later:
                    continue
                if verb in wordings.naming_everybody and not subject.is_carried:
                    continue
                said, may_go_unsaid = self._said(verb, free), self.saying.may_go_unsaid(verb)
                if said or may_go_unsaid:
                    pause = 0 if may_go_unsaid else max(sentence.pauses[first + 1 : said[0].start + 1], default=0)
                    clauses = partial(self._of_verb, subject, speaker, naming, verb, said)
                    least = 0 if said or verb in ANSWERS else doubt.VERB_UNSAID
                    yield Lead(subject.doubt + doubt.VERB_AFTER_A_PAUSE * pause, least, clauses)

    def answered(self, clause: Clause) -> Iterator[Clause]:
        """The clause with an answer to the open question from among its own words, as in "trade from Barter World"."""
        naming = Naming(self.mentions, self.position, clause.left_over, (), self.position.active, self.draft.seat)
        filler = Filler(naming=naming, plain_from=len(self.sentence))
        clause = replace(clause, answered_by=clause.speakers[0]) if self._is_sealing else clause
        for filling in filler.fillings(Speaker(self.draft, is_trusted=True).places("choose", with_secrets=True)):
            is_by_number = all(self.sentence.tokens[place].number is not None for place in filling.used)
            if not filling.defaults and (not is_by_number or filling.text.isdecimal()):
                left_over = tuple(place for place in clause.left_over if place not in filling.used)
                cost = clause.doubt + filling.doubt + doubt.ANSWER_FIRST
                yield replace(clause, answer=filling.text, left_over=left_over, doubt=cost, room=MOST_IN_A_MOVE)

    def _said(self, verb: str, free: set[int]) -> list[range]:
        """Near enough to be this clause's. "I take 3" is done to no other, and a second answer is no verb."""
        sentence = self.sentence
        done = sentence.spans(sentence.wordings.done_to_the_subject(verb))
        passive = [it for it in done if verb not in sentence.wordings.naming_everybody and sentence.follows_i(it.start)]
        answers = self.before.options_said if self.before and self.before.verb == "choose" else frozenset()
        spans = (span for span in self.saying.spans(verb) if (free - answers).issuperset(span) and span not in passive)
        return [span for span in spans if len(sentence.content(self.start, span.start)) <= 2 * MOST_LEFT_OVER]

    def _of_verb(
        self, subject: Subject, speaker: Speaker, naming: Naming, verb: str, said: list[range]
    ) -> Iterator[Clause]:
        wordings = self.sentence.wordings
        own = [span for span in said if not self.saying.is_borrowed(verb, span)]
        filler = Filler(
            naming=naming,
            plain_from=self._plain_from(verb, own),
            may_invent=bool(own),
            may_default=bool(said) or verb in (*ANSWERS, *wordings.implied_by_a_number),
            knows_all=verb in wordings.all_is_known,
            sign=-1 if self.saying.subtracts(verb, said) else 1,
            other_verbs=(self.saying.lightly_said - places_in(said)) | places_in(said[:1]),
            verb_from=min((span.start for span in said), default=0),
            as_before=self._as_before(verb),
        )
        places = speaker.places(verb, with_secrets=True)
        if verb in ("yes", "no", "roll"):
            places = [Place(Form(None), (), speaker.cursor)]
        fillings, options_said = list(filler.fillings(places)), frozenset(filler.options_said)
        for filling in fillings:
            for clause in self._endings(subject, verb, filling, [it for it in said if filling.named.isdisjoint(it)]):
                yield replace(clause, options_said=options_said)

    def _as_before(self, verb: str) -> list[str]:
        """The arguments of the previous move, if it had this verb. After an "I", its players don't carry over."""
        pieces = self.before.pieces if self.before and self.before.verb == verb else ()
        return [it for it in pieces if not (self.subjects.speaks_of_self and it in self.position.state.names)]

    def _plain_from(self, verb: str, own: list[range]) -> int:
        """Any word could be a new name, so it must follow a plain verb. A bare answer has been tried as it stands."""
        light = self.sentence.light
        if verb == "choose" and light:
            return 0
        return min((span.stop for span in own if not light.issuperset(span)), default=len(self.sentence))

    def _endings(self, subject: Subject, verb: str, filling: Filling, said: list[range]) -> Iterator[Clause]:
        """The clause for each place at which it could end."""
        sentence, used = self.sentence, filling.used | subject.places
        if filling.defaults and self.before and not sentence.pause_after(self.start):
            return
        ends = {span.stop for span in said} | {place + 1 for place in used}
        for stop in range(max(used, default=self.start) + 1, len(sentence) + 1):
            if stop - 1 in sentence.light and stop not in ends:
                continue
            inside = sorted((span for span in said if span.stop <= stop), key=lambda span: (-len(span), span.start))
            verb_doubt, verb_places = self.saying.doubt_of(verb, filling, inside)
            times, repeat = self._count(verb, inside, used) or self._repeat(stop, used | verb_places)
            taken = used | verb_places | {*repeat}
            left_over = tuple(place for place in sentence.content(self.start, stop) if place not in taken)
            if len(set(left_over) - places_in(said)) > MOST_LEFT_OVER:
                return
            if verb_doubt is None or not self._may_end(stop, filling, taken, left_over):
                continue
            if self.saying.is_said_again(inside) and any(sentence.tokens[it].number for it in left_over):
                continue
            is_for_me = any(sentence.stems[it] == "me" for it in {*range(self.start, stop)} - taken)
            if self.saying.suits(subject, verb, filling, inside) and (subject.is_carried or not is_for_me):
                ignored = sum(it not in taken and self._is_marker(it, filling) for it in range(self.start, stop))
                cost = filling.doubt + verb_doubt + doubt.FIXED_WORD_IGNORED * ignored
                cost += doubt.MOVE_REPEATED if repeat else 0
                yield Clause(
                    speakers=self._speakers(subject, verb),
                    verb=verb,
                    arguments=filling.text,
                    pieces=filling.place.pieces,
                    stop=stop,
                    doubt=cost,
                    left_over=left_over,
                    times=times,
                    is_said=bool(inside),
                    has_defaults=bool(filling.defaults),
                    form_name=form_name(filling.place.form.verb),
                    room=self._room(verb, filling, verb_places),
                )

    def _count(self, verb: str, said: list[range], taken: frozenset[int]) -> tuple[int, range] | None:
        """For a verb that is also a thing, such as a face: the number straight before its own word, and its place."""
        sentence = self.sentence
        for span in said if verb in sentence.wordings.counted else ():
            place = span.start - 1
            if place < self.start or place in taken or sentence.pauses[span.start]:
                continue
            number = sentence.tokens[place].number or 0
            if sentence.stems[span.start] == stem(verb) and number in sentence.wordings.repeats:
                return number, range(place, span.start)
        return None

    def _repeat(self, stop: int, taken: frozenset[int]) -> tuple[int, range]:
        """How often the move is made, with the words that say so."""
        sentence = self.sentence
        for times, phrases in sentence.wordings.repeats.items():
            for span in sentence.spans(phrases):
                if self.start <= span.start and span.stop <= stop and span.start not in taken | sentence.light:
                    return times, span
        return 1, range(0)

    def _may_end(self, stop: int, filling: Filling, taken: frozenset[int], left_over: tuple[int, ...]) -> bool:
        """On a word that matters. A number that happens to be stated is too little to choose a default by."""
        sentence = self.sentence
        if (stop - 1 in sentence.light and stop - 1 not in taken) or sentence.negations.intersection(left_over):
            return False
        if filling.defaults and any(sentence.tokens[place].number is not None for place in left_over):
            return False
        return sentence.negations.isdisjoint(taken) or bool(sentence.pause_after(stop))

    def _speakers(self, subject: Subject, verb: str) -> Speakers:
        """An answer needs no name, and one `yes` or `no` does for all who are asked."""
        is_plural = len(subject.speakers) > 1
        is_by_all = verb in ("yes", "no") and is_plural and {*subject.speakers} >= {*self.position.awaited}
        is_unnamed = verb in ANSWERS and subject.is_carried and not self._is_sealing
        return (self.draft.speaker,) if is_by_all or is_unnamed else subject.speakers

    @property
    def _is_sealing(self) -> bool:
        """Then each player has an answer of their own."""
        return isinstance(self.position.question, Sealed)

    def _room(self, verb: str, filling: Filling, verb_places: set[int]) -> int:
        """The more of a move is plainly said, the more other words may stand in it. A bare verb allows none."""
        light = self.sentence.light
        named = len(filling.used - light)
        if not named or filling.defaults:
            return 0
        if not verb_places:
            is_telling = verb == "choose" or (verb != "dice" and len(filling.place.pieces) >= MOST_IN_A_MOVE)
            return min(MOST_IN_A_MOVE, named) if is_telling else 0
        return min(MOST_IN_A_MOVE, named + 1) if verb_places - light or verb in ANSWERS else 1

    def _is_marker(self, place: int, filling: Filling) -> bool:
        """A `from`, or a fixed word of this very form, that the reading passes over."""
        root = self.sentence.stems[place]
        return root == "from" or (root in self.sentence.wordings.small and root in map(stem, filling.place.pieces))
