"""Where a sentence says a verb, and how plainly."""

from functools import cached_property
from typing import Any

from referee.engine.position import Position
from referee.engine.questions import ANSWERS
from referee.interpreter.vocabulary import usable
from referee.talk import doubt
from referee.talk.english import english, stem, stems
from referee.talk.filling import Filling
from referee.talk.mentions import Mentions
from referee.talk.sentence import places_in
from referee.talk.subjects import Subject
from referee.talk.tokens import STOP


class Saying:
    """For the move that begins with the word at `start`. `earlier` is the verb of the sentence's previous move."""

    def __init__(self, mentions: Mentions, position: Position[Any], start: int, earlier: str | None) -> None:
        self.mentions, self.sentence, self.wordings = mentions, mentions.sentence, mentions.sentence.wordings
        self.position, self.start, self.earlier = position, start, earlier

    def spans(self, verb: str) -> list[range]:
        spans = self.sentence.spans(self.wordings.of_verb(verb))
        if verb == "end":
            return [*spans, *self._handing_over]
        if verb == "yes":
            return [*spans, *self._echoes]
        return [it for it in spans if it not in self._handing_over and not (verb == "no" and it in self._echoes)]

    def may_go_unsaid(self, verb: str) -> bool:
        """An answer's may, and after a pause so may the verb before, or one that the game's wordings imply."""
        if verb in ("choose", "dice"):
            return True
        is_implied = verb in self.wordings.implied or (verb == self.earlier and verb not in ANSWERS)
        has_a_number = any(token.number for token in self.sentence.tokens[self.start :])
        is_implied |= verb in self.wordings.implied_by_a_number and has_a_number
        return is_implied and (self.earlier is None or bool(self.sentence.pause_after(self.start)))

    def is_borrowed(self, verb: str, span: range) -> bool:
        """Whether the wording is another verb's own word, as `buy` is where it stands for `build`."""
        said = self.sentence.stems[span.start]
        return len(span) == 1 and said != stem(verb) and said in self._verb_stems

    def doubt_of(self, verb: str, filling: Filling, said: list[range]) -> tuple[float | None, set[int]]:
        """With the places of the words that say the verb. None if too little stands for it."""
        if not said:
            return self._doubt_if_unsaid(verb, filling), set()
        cost, places = self._taken_together(said)
        cost += doubt.PART_OF_A_WORDING if {*self.sentence.spans(self.wordings.yielded(verb))} >= {*said} else 0
        cost += self._doubt_of_its_place(verb, filling, places)
        if not self._is_enough(verb, filling, said):
            return None, places
        if not places <= self.sentence.light:
            return cost, places
        stands_alone = any(map(self._stands_alone, said)) and not filling.defaults
        return (cost + doubt.LIGHT_VERB if filling.named - self.sentence.light or stands_alone else None), places

    def subtracts(self, verb: str, said: list[range]) -> bool:
        """Whether the verb's number is negative, by its wordings up to the first pause after one."""
        first = min((span.start for span in said), default=0)
        near = (span for span in said if not any(self.sentence.pauses[first + 1 : span.start + 1]))
        return not set(self.sentence.spans(self.wordings.subtracting(verb))).isdisjoint(near)

    def is_said_again(self, said: list[range]) -> bool:
        """After a pause, as in "the base dies, and Bob takes 5"."""
        starts = sorted(span.start for span in said)
        return bool(starts) and any(self.sentence.pauses[starts[0] + 1 : starts[-1] + 1])

    def suits(self, subject: Subject, verb: str, filling: Filling, said: list[range]) -> bool:
        """A name straight before the verb says who acts, unless the wording does something to its subject."""
        sentence, name = self.sentence, subject.passes_over
        is_addressed = any(sentence.stems[place] in english().grammar.addressing for place in places_in(said))
        if is_addressed or any(span in self._handing_over for span in said):
            return subject.is_carried  # "Bob, you're up" is said to Bob
        if self._lacks_its_victim(verb, filling, said):
            return False
        if name is None:
            return True
        if sentence.tokens[name.start].owner or sentence.pauses[name.stop]:
            return not sentence.text[sentence.tokens[name.stop - 1].stop :].startswith(":")
        if verb == self.earlier and verb in self.wordings.implied_by_a_number and name.start in filling.named:
            is_amount = any(it.number or it.text == "for" for it in sentence.tokens[name.stop : name.stop + 1])
            if is_amount:
                return True  # "hit Cy for 5 and Bob for 2"
        if not said:
            return verb in ("choose", *self.wordings.naming_everybody) and name.start in filling.named
        return any(span in said for span in sentence.spans(self.wordings.done_to_the_subject(verb)))

    def _doubt_if_unsaid(self, verb: str, filling: Filling) -> float | None:
        """A player's name alone is a call, and no move."""
        sentence = self.sentence
        if not (self.may_go_unsaid(verb) and (filling.used if verb == "choose" else filling.named) - sentence.light):
            return None
        if verb in ANSWERS:
            return 0
        if verb in self.wordings.buying and self._is_one_of_a_list(filling):
            return None
        has_another = not self._verb_stems.isdisjoint(sentence.stems[self.start : min(filling.used)])
        is_a_call = not filling.fixed and {*filling.place.pieces} <= {*self.position.state.names, *self.wordings.small}
        said = sentence.content(self.start, max(filling.used) + 1)
        numbers = sum(sentence.tokens[place].number is not None for place in said)
        is_plain = not filling.defaults and verb in (*self.wordings.implied, self.earlier)
        is_plain |= verb in self.wordings.implied_by_a_number and 0 < numbers < len(said)
        return doubt.VERB_UNSAID if is_plain and not has_another and not is_a_call else None

    def _is_one_of_a_list(self, filling: Filling) -> bool:
        """Whether the first argument goes on with what follows a fixed word: "discard A and B" buys no B."""
        first = filling.starts[0] if filling.starts else 0
        is_last = all(place < first for place in filling.fixed)
        return bool(filling.fixed and is_last and min(filling.named) < first and self.sentence.pause_before(first))

    def _doubt_of_its_place(self, verb: str, filling: Filling, places: set[int]) -> float:
        """What comes before a full stop, or begins with another verb, is likely a move of its own."""
        sentence = self.sentence
        first = min(filling.named | places)
        is_late = STOP in sentence.pauses[first + 1 : min(places) + 1]
        opening = max(self.start, sentence.opening)
        is_taken = opening in places or sentence.stems[opening] in map(stem, filling.place.pieces)
        is_anothers = self.is_borrowed(verb, range(opening, opening + 1)) and not is_taken
        return doubt.ANOTHER_MOVE_FIRST if is_late or is_anothers else 0

    def _is_enough(self, verb: str, filling: Filling, said: list[range]) -> bool:
        """The less is named, the plainer the verb must be. Two ways to say "done" are one `end`."""
        if filling.defaults and all(self.is_borrowed(verb, span) for span in said):
            return False
        plain = {*self.sentence.spans(self.wordings.plainly(verb)), *self._handing_over, *self._echoes}
        is_plain = not plain.isdisjoint(said)
        is_plain &= self.earlier is None or verb in ANSWERS or bool(self.sentence.pause_after(self.start))
        return bool(filling.used) or (is_plain and not {self.earlier, verb}.issubset(self.wordings.closing))

    def _taken_together(self, said: list[range]) -> tuple[float, set[int]]:
        """A verb that is said again, or after a pause, may well begin another move."""
        sentence, places, cost = self.sentence, set[int](), 0.0
        for span in (it for it in said if places.isdisjoint(it)):
            heard = {sentence.stems[place] for place in places - sentence.light}
            is_apart = heard and not sentence.light.issuperset(span) and sentence.pause_before(span.start)
            if is_apart or heard.intersection(sentence.stems[span.start : span.stop]):
                cost += doubt.VERB_REPEATED
            if not places and any({*span} < {*longer} for longer in self._of_every_verb):
                cost += doubt.PART_OF_A_WORDING
            places.update(span)
        return cost, places

    def _stands_alone(self, span: range) -> bool:
        """Between pauses. A phrase may have a player's name on either side: "Bob takes them", "your go Bob"."""
        sentence = self.sentence
        is_a_phrase = len(span) > 1 or span in self._handing_over
        beside = self.mentions.places_of(self.position.state.names) if is_a_phrase else set()
        begins = span.start <= sentence.opening or sentence.pause_before(span.start) or span.start - 1 in beside
        ends = sentence.pause_after(span.stop) if len(span) > 2 else sentence.pauses[span.stop]
        return bool(begins and (ends or span.stop in beside))

    def _lacks_its_victim(self, verb: str, filling: Filling, said: list[range]) -> bool:
        """In "Bob hits for 5", it isn't Bob who loses 5."""
        subtracting, passive = self.wordings.subtracting(verb), self.wordings.done_to_the_subject(verb)
        done = set(self.sentence.spans(subtracting)) - set(self.sentence.spans(passive))
        return bool(said) and done.issuperset(said) and set(self.position.state.names).isdisjoint(filling.place.pieces)

    @cached_property
    def lightly_said(self) -> set[int]:
        """Where a light word comes first after a pause, and may be a verb: "and I'll take the ram"."""
        sentence = self.sentence
        spans = (it for it in self._of_every_verb if sentence.light.issuperset(it) and sentence.pause_before(it.start))
        return {place for place in places_in(spans) if sentence.stems[place] not in self.wordings.small}

    @cached_property
    def _echoes(self) -> list[range]:
        """A word that mostly declines, but agrees with a question that has it: "Do you pass too?" "I pass"."""
        sentence, question = self.sentence, self.position.question
        asked = set(stems(question.text)) - self.wordings.light if question else set()
        declining = (
            span for span in sentence.spans(self.wordings.of_verb("no")) if sentence.negations.isdisjoint(span)
        )
        return [span for span in declining if asked.issuperset(sentence.stems[span.start : span.stop])]

    @cached_property
    def _handing_over(self) -> list[range]:
        """The last word of "Bob's turn". The name is left over, for the end of the turn to bear out."""
        tokens = self.sentence.tokens
        turns = (place for place in range(1, len(tokens)) if tokens[place].stem in english().grammar.turns)
        return [range(place, place + 1) for place in turns if tokens[place - 1].owner]

    @cached_property
    def _verb_stems(self) -> set[str]:
        return {stem(verb.word) for verb in usable(self.position)}

    @cached_property
    def _of_every_verb(self) -> list[range]:
        verbs = {verb.word for verb in self.position.game.verbs}
        return [span for verb in verbs for span in self.sentence.spans(self.wordings.of_verb(verb))]
