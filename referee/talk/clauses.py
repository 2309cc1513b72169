"""The commands that the next words of a sentence could be: who speaks, the verb, and its arguments."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial

from msgspec import Struct
from msgspec.structs import replace

from referee.engine.questions import ANSWERS
from referee.interpreter.draft import Draft
from referee.interpreter.vocabulary import usable
from referee.moves.grammar import Form, Place
from referee.moves.speaker import Speaker
from referee.talk import doubt
from referee.talk.colour import MOST_IN_A_MOVE
from referee.talk.english import english, stem
from referee.talk.filling import Filler, Filling
from referee.talk.mentions import Mention, Mentions
from referee.talk.naming import Naming
from referee.talk.sentence import Sentence, places_in
from referee.talk.tokens import STOP

MOST_LEFT_OVER = 6


class Clause(Struct, frozen=True):
    """The words up to `stop`, read as one command for each of the `speakers`, `times` over.

    The words that are `left_over` must be borne out by what the command does. `pieces` are its arguments one by one.
    """

    speakers: tuple[str | None, ...]
    verb: str
    arguments: str
    pieces: tuple[str, ...]
    stop: int
    doubt: float
    left_over: tuple[int, ...] = ()
    times: int = 1
    is_said: bool = True  # whether its verb is
    has_defaults: bool = False
    room: int = 0  # for words that only colour it
    options_said: frozenset[int] = frozenset()  # the words that name any option of this verb's
    answer: str = ""  # to the question that it opens, if that was said first

    @property
    def commands(self) -> list[str]:
        command = f"{self.verb} {self.arguments}".rstrip()
        commands = [f"{name}: {command}" if name else command for name in self.speakers] * self.times
        return [*commands, f"choose {self.answer}"] if self.answer else commands


class Lead(Struct, frozen=True):
    """A speaker and a verb that are worth trying. Its `doubt` comes on top of that of each of its `clauses`."""

    doubt: float
    clauses: Callable[[], Iterator[Clause]]


class _Subject(Struct, frozen=True):
    """Who speaks, and the words that say so. One that is `unnamed` though a name comes first makes that an argument."""

    speakers: tuple[str | None, ...]
    places: frozenset[int] = frozenset()
    doubt: float = 0
    passes_over: Mention | None = None
    is_carried: bool = False
    is_late: bool = False


class ClauseReader:
    """From the word at `start`, in the draft's position. `before` is the sentence's previous clause."""

    def __init__(
        self, draft: Draft, mentions: Mentions, start: int, before: Clause | None, recent: Sequence[str]
    ) -> None:
        self.draft, self.mentions, self.start, self.before, self.recent = draft, mentions, start, before, recent
        self.sentence: Sentence = mentions.sentence
        self.position = draft.position

    def leads(self) -> Iterator[Lead]:
        sentence = self.sentence
        for subject in self._subjects():
            speaker = Speaker(self.draft, subject.speakers[0], is_trusted=True)
            free = set(range(self.start, len(sentence))) - subject.places
            naming = Naming(self.mentions, self.position, free, self.recent)
            first = next(
                (place for place in sentence.content(self.start, len(sentence)) if place in free), len(sentence)
            )
            for verb in (it for it in speaker.words if not subject.is_late or it in sentence.wordings.for_anyone):
                said = [span for span in self._saying(verb) if free.issuperset(span)]
                said = [span for span in said if len(sentence.content(self.start, span.start)) <= 2 * MOST_LEFT_OVER]
                if subject.passes_over is None and self._speaks_of_self:
                    said = [it for it in said if it not in sentence.spans(sentence.wordings.done_to_the_subject(verb))]
                if verb not in sentence.wordings.only_strict and (said or self._may_go_unsaid(verb)):
                    pause = max(sentence.pauses[first + 1 : said[0].start + 1], default=0) if said else 0
                    least = 0 if self._may_go_unsaid(verb) else doubt.VERB_AFTER_A_PAUSE * pause
                    yield Lead(subject.doubt + least, partial(self._of_verb, subject, speaker, naming, verb, said))

    def _saying(self, verb: str) -> list[range]:
        spans = self.sentence.spans(self.sentence.wordings.of_verb(verb))
        return [*spans, *self._handing_over] if verb == "end" else [it for it in spans if it not in self._handing_over]

    @cached_property
    def _handing_over(self) -> list[range]:
        """The last word of "Bob's turn". The name is left over, for the end of the turn to bear out."""
        tokens = self.sentence.tokens
        turns = (place for place in range(1, len(tokens)) if tokens[place].stem in ("turn", "go"))
        return [range(place, place + 1) for place in turns if tokens[place - 1].owner]

    @cached_property
    def _speaks_of_self(self) -> bool:
        """Whether an "I" or "we" comes before the first word that matters."""
        sentence = self.sentence
        first = next(iter(sentence.content(self.start, len(sentence))), len(sentence))
        return any(sentence.tokens[place].text.lower() in english().speaking for place in range(self.start, first))

    def _subjects(self) -> Iterator[_Subject]:
        sentence, state = self.sentence, self.position.state
        first = next(iter(sentence.content(self.start, len(sentence))), len(sentence))
        everyone = [span for span in sentence.spans(sentence.wordings.everyone) if self.start <= span.start <= first]
        if everyone:
            yield _Subject(tuple(state.names), frozenset(everyone[-1]))
        names = self.position.game.speakers(state)
        named = [it for it in self.mentions.among(names, {}) if it.start >= self.start and it.doubt <= doubt.PREFIX]
        if (
            first < len(sentence)
            and sentence.tokens[first].text.istitle()
            and not any(it.start == first for it in named)
        ):
            named += self.mentions.by_sound(names, [first])
        speaks = self._speaks_of_self
        is_object = first > self.start and sentence.stems[first - 1] in sentence.wordings.small
        leading = [] if speaks or is_object else [it for it in named if it.start == first]
        for mention in leading:
            yield from self._named_subjects([mention], named)
        for it in named if sentence.wordings.for_anyone else ():
            if it not in leading:  # "six credits for Bob"
                yield _Subject((it.option,), frozenset(it.places), it.doubt + doubt.SPEAKER_NAMED_LATE, is_late=True)
        carried = self.before.speakers if self.before and not speaks else (self.draft.speaker,)
        exact = next((it for it in leading if it.doubt < doubt.PREFIX), None)
        yield _Subject(carried, passes_over=exact, is_carried=True)

    def _named_subjects(self, chain: list[Mention], named: list[Mention]) -> Iterator[_Subject]:
        """`Bob`, and then `Bob and Cy`."""
        places = frozenset(place for it in chain for place in it.places)
        stop = chain[-1].stop
        goes_on = self.sentence.stems[stop : stop + 1] == ("and",) and any(it.start == stop + 1 for it in named)
        if not goes_on:
            yield _Subject(tuple(it.option for it in chain), places, sum(it.doubt for it in chain))
        for mention in named:
            joined = (
                mention.start >= stop
                and not self.sentence.content(stop, mention.start)
                and self.sentence.pause_after(stop)
            )
            if joined and all(mention.option != it.option for it in chain):
                yield from self._named_subjects([*chain, mention], named)

    def _may_go_unsaid(self, verb: str) -> bool:
        """An answer's may, and after a pause so may the verb before, or one that the game's wordings imply."""
        if verb in ("choose", "dice"):
            return True
        follows = self.before is not None and verb == self.before.verb and verb not in ANSWERS
        return (follows or verb in self.sentence.wordings.implied) and (
            not self.before or bool(self.sentence.pause_after(self.start))
        )

    def _of_verb(
        self, subject: _Subject, speaker: Speaker, naming: Naming, verb: str, said: list[range]
    ) -> Iterator[Clause]:
        sentence, wordings = self.sentence, self.sentence.wordings
        subtracts = any(span in said for span in sentence.spans(wordings.subtracting(verb)))
        own = [span for span in said if not self._is_another_verb(verb, span)]
        filler = Filler(
            naming,
            may_invent=bool(own),
            plain_from=self._plain_from(verb, own),
            knows_all=verb in wordings.all_is_known,
            sign=-1 if subtracts else 1,
        )
        places = speaker.places(verb, with_secrets=True)
        if verb in ("yes", "no", "roll"):
            places = [Place(Form(None), (), speaker.cursor)]
        for filling in list(filler.fillings(places)):
            for clause in self._endings(subject, verb, filling, [it for it in said if filling.named.isdisjoint(it)]):
                yield replace(clause, options_said=frozenset(filler.options_said))

    def answered(self, clause: Clause) -> Iterator[Clause]:
        """The clause with an answer to the open question from among its own words, as in "trade from Barter World"."""
        naming = Naming(self.mentions, self.position, clause.left_over, ())
        filler = Filler(naming, may_invent=False, plain_from=len(self.sentence), knows_all=False, sign=1)
        for filling in filler.fillings(Speaker(self.draft, is_trusted=True).places("choose", with_secrets=True)):
            is_by_number = all(self.sentence.tokens[place].number is not None for place in filling.used)
            if not filling.defaults and (not is_by_number or filling.text.isdecimal()):
                left_over = tuple(place for place in clause.left_over if place not in filling.used)
                cost = clause.doubt + filling.doubt + doubt.ANSWER_FIRST
                yield replace(clause, answer=filling.text, left_over=left_over, doubt=cost, room=MOST_IN_A_MOVE)

    def _plain_from(self, verb: str, own: list[range]) -> int:
        """Any word could be a new name, so it must follow a plain verb. A bare answer has been tried as it stands."""
        light = self.sentence.light
        if verb == "choose" and light:
            return 0
        return min((span.stop for span in own if not light.issuperset(span)), default=len(self.sentence))

    def _is_another_verb(self, verb: str, span: range) -> bool:
        """Whether the wording is only borrowed, as `buy` may be for `build`."""
        said = self.sentence.stems[span.start]
        return len(span) == 1 and said != stem(verb) and said in self._verb_stems

    @cached_property
    def _verb_stems(self) -> set[str]:
        return {stem(verb.word) for verb in usable(self.position)}

    def _endings(self, subject: _Subject, verb: str, filling: Filling, said: list[range]) -> Iterator[Clause]:
        """The clause for each place at which it could end."""
        sentence, used = self.sentence, filling.used | subject.places
        least = max(used, default=self.start) + 1
        for stop in range(least, len(sentence) + 1):
            inside = sorted((span for span in said if span.stop <= stop), key=lambda span: (-len(span), span.start))
            verb_doubt, verb_places = self._verb_doubt(verb, filling, inside)
            repeats = [
                (n, span)
                for n, it in sentence.wordings.repeats.items()
                for span in sentence.spans(it)
                if self.start <= span.start
                and span.stop <= stop
                and (used | verb_places | sentence.light).isdisjoint(span[:1])
            ]
            times, repeat = repeats[0] if repeats else (1, range(0))
            taken = used | verb_places | {*repeat}
            left_over = tuple(place for place in sentence.content(self.start, stop) if place not in taken)
            if len([place for place in left_over if place not in places_in(said)]) > MOST_LEFT_OVER:
                return
            if (
                verb_doubt is None
                or (stop - 1 in sentence.light and stop - 1 not in taken)
                or sentence.negations.intersection(left_over)
            ):
                continue
            if filling.defaults and self.before and not sentence.pause_after(self.start):
                continue
            if filling.defaults and any(sentence.tokens[place].number is not None for place in left_over):
                continue  # a number that happens to be stated is too little to choose by
            if sentence.negations & taken and not sentence.pause_after(stop):
                continue
            if not self._suits(subject, verb, filling, inside):
                continue
            ignored = [
                place for place in range(self.start, stop) if place not in taken and self._is_marker(place, filling)
            ]
            cost = filling.doubt + verb_doubt + doubt.FIXED_WORD_IGNORED * len(ignored)
            is_for_all = verb in ANSWERS and (
                subject.is_carried or (verb == "no" and {*subject.speakers} >= {*self.position.awaited})
            )
            speakers = (self.draft.speaker,) if is_for_all else subject.speakers
            cost += doubt.MOVE_REPEATED if repeats else 0
            how = (times, bool(inside), bool(filling.defaults), self._room(verb, filling, verb_places))
            yield Clause(speakers, verb, filling.text, filling.place.pieces, stop, cost, left_over, *how)

    def _room(self, verb: str, filling: Filling, verb_places: set[int]) -> int:
        """The more of a move is plainly said, the more other words may stand in it. A bare verb allows none."""
        light = self.sentence.light
        named = filling.used - light
        if not named or filling.defaults or not (verb_places or verb in ANSWERS):
            return 0
        if not verb_places:
            return 0 if verb == "dice" else min(MOST_IN_A_MOVE, len(named))
        is_plain = verb_places - light or verb in ANSWERS
        return min(MOST_IN_A_MOVE, len(named) + 1) if is_plain else 1

    def _verb_doubt(self, verb: str, filling: Filling, said: list[range]) -> tuple[float | None, set[int]]:
        """With the places of the words that say the verb. None if nothing stands for it."""
        sentence, places, cost = self.sentence, set[int](), 0.0
        if not said:
            is_named = bool(
                (filling.used if verb == "choose" else filling.named) - sentence.light
            ) and self._may_go_unsaid(verb)
            if verb in ANSWERS:
                return (0 if is_named else None), places
            before = range(self.start, min(filling.used, default=0))
            has_another = not self._verb_stems.isdisjoint(sentence.stems[place] for place in before)
            is_named &= not set(self.position.state.names).issuperset(filling.place.pieces)  # "..., Bob" is no move
            return (doubt.VERB_UNSAID if is_named and not has_another and not filling.defaults else None), places
        if filling.defaults and all(self._is_another_verb(verb, span) for span in said):
            return None, places
        is_plain = not {*sentence.spans(sentence.wordings.plainly(verb)), *self._handing_over}.isdisjoint(said)
        if not filling.used and (not is_plain or (self.before and self.before.verb == verb == "end")):
            return None, places
        for span in said:
            if places.isdisjoint(span):
                heard = {sentence.stems[place] for place in places - sentence.light}
                is_apart = heard and not sentence.light.issuperset(span) and sentence.pause_before(span.start)
                is_repeated = is_apart or heard.intersection(sentence.stems[span.start : span.stop])
                cost += doubt.VERB_REPEATED if is_repeated else 0
                cost += doubt.PART_OF_A_WORDING if not places and self._is_part_of_a_wording(span) else 0
                places.update(span)
        if places <= sentence.light:
            is_whole = any(map(self._stands_alone, said))
            if not (filling.named - sentence.light or (is_whole and not filling.defaults)):
                return None, places
            cost += doubt.LIGHT_VERB
        return cost, places

    def _stands_alone(self, span: range) -> bool:
        """Between pauses. A phrase may have a player's name on either side: "Bob takes them", "your go Bob"."""
        sentence = self.sentence
        names = {place for it in self.mentions.among(self.position.state.names, {}) for place in it.places}
        beside = names if len(span) > 1 or span in self._handing_over else set()
        begins = span.start <= sentence.opening or sentence.pause_before(span.start) or span.start - 1 in beside
        ends = sentence.pause_after(span.stop) if len(span) > 2 else sentence.pauses[span.stop]
        return bool(begins and (ends or span.stop in beside))

    def _is_part_of_a_wording(self, span: range) -> bool:
        longer = (it for it in self._wordings_said if len(it) > len(span))
        return any(it.start <= span.start and span.stop <= it.stop for it in longer)

    @cached_property
    def _wordings_said(self) -> list[range]:
        sentence, verbs = self.sentence, {verb.word for verb in self.position.game.verbs}
        return [span for verb in verbs for span in sentence.spans(sentence.wordings.of_verb(verb))]

    def _suits(self, subject: _Subject, verb: str, filling: Filling, said: list[range]) -> bool:
        """A name straight before the verb says who acts, unless the wording does something to its subject."""
        sentence, name = self.sentence, subject.passes_over
        is_addressed = any(sentence.stems[place] in ("you", "your") for span in said for place in span)
        if is_addressed or (verb == "end" and any(span in self._handing_over for span in said)):
            return subject.is_carried  # "Bob, you're up" is said to Bob
        if self._lacks_its_victim(verb, filling, said):
            return False
        if (
            name is None
            or self.sentence.tokens[name.start].owner
            or self.sentence.pauses[name.stop] in range(1, STOP + 1)
        ):
            return name is None or self.sentence.text[self.sentence.tokens[name.stop - 1].stop :][:1] != ":"
        if not said:
            return verb == "choose" and name.start in filling.named
        return any(span in said for span in self.sentence.spans(self.sentence.wordings.done_to_the_subject(verb)))

    def _lacks_its_victim(self, verb: str, filling: Filling, said: list[range]) -> bool:
        """In "Bob hits for 5", it isn't Bob who loses 5."""
        sentence, wordings = self.sentence, self.sentence.wordings
        done = set(sentence.spans(wordings.subtracting(verb))) - set(sentence.spans(wordings.done_to_the_subject(verb)))
        return bool(said) and done.issuperset(said) and set(self.position.state.names).isdisjoint(filling.place.pieces)

    def _is_marker(self, place: int, filling: Filling) -> bool:
        """A `from`, or a fixed word of this very form, that the reading passes over."""
        root = self.sentence.stems[place]
        return root == "from" or (root in self.sentence.wordings.small and root in map(stem, filling.place.pieces))
