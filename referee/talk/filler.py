"""Filling a verb's arguments from a sentence, by walking the same options that the steps offer."""

import heapq
from collections.abc import Iterator, Sequence, Set
from itertools import count
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from referee.language.slots import Number, Words
from referee.moves.grammar import COMMA, Opening, Place, openings
from referee.talk import doubt
from referee.talk.filling import Filling
from referee.talk.forms import form_name
from referee.talk.mentions import Mention
from referee.talk.naming import Naming
from referee.talk.sentence import Sentence
from referee.talk.word_order import doubt_of_place, is_listed, next_items

MOST_PLACES = 400
MOST_DEFAULTS = 2
MOST_OPTIONS_FOR_A_DEFAULT = 12
MOST_REPEATS = 40
WORTH_OF_A_WORD = 0.5


class Filler(Struct, kw_only=True):
    """For one verb, whose numbers have that `sign`. `knows_all` allows a list that is named as "all" or "the rest".

    A new name needs a capital and a verb that `may_invent` it, unless it stands at `plain_from` or later.
    """

    naming: Naming
    plain_from: int
    may_invent: bool = False
    may_default: bool = True
    knows_all: bool = False
    sign: int = 1
    other_verbs: Set[int] = frozenset()  # words that a list does not run across, such as "take"
    verb_from: int = 0  # where the verb is first said
    as_before: Sequence[str] = ()  # the arguments of the same verb's last move in this sentence
    options_said: set[int] = set()  # gathered on the way

    @property
    def sentence(self) -> Sentence:
        return self.naming.sentence

    def fillings(self, places: Sequence[Place]) -> Iterator[Filling]:
        """The ways in which the words could fill one of the forms, those that take up most with least doubt first."""
        order = count()
        waiting = [(0.0, next(order), Filling(it, doubt=_override(it))) for it in filter(self._may_fit, places)]
        for _ in range(MOST_PLACES):
            if not waiting:
                return
            self.naming.mentions.patience.check()
            filling = heapq.heappop(waiting)[2]
            onward = list(openings(filling.place, anything=True))
            is_open_ended = any(it and isinstance(it.wants, Words) for it in onward)
            if None in onward:
                yield filling
            for further in (it for way in onward if way for it in self._onward(filling, way, is_open_ended)):
                promise = WORTH_OF_A_WORD * len(further.used - self.sentence.light)
                heapq.heappush(waiting, (further.doubt - promise, next(order), further))

    def _may_fit(self, place: Place) -> bool:
        """Not a form with a fixed word that can't go unsaid and isn't said. A price needs its word and a number."""
        telling = self.sentence.wordings.only_with.get(place.form.verb.usage) if place.form.verb else None
        if telling and not self.sentence.spans(telling):
            return False
        fixed = [part for part in place.todo if isinstance(part, str) and part != COMMA]
        needed = fixed[-1:] if place.needs_override else []
        needed += [word for word in fixed if not self.sentence.wordings.is_small(word)]
        is_said = all(any(map(self.naming.is_free, self.naming.mentions.of_name(word))) for word in needed)
        return is_said and not (place.needs_override and not self.naming.numbers(self.sign))

    def _onward(self, filling: Filling, opening: Opening, is_open_ended: bool) -> Iterator[Filling]:
        """Where any new name would do, the options are only examples, so none is a default."""
        if word := _fixed_word_of(opening):
            yield from self._fixed_word(filling, opening, word)
            return
        goes_on = bool(opening.list_item and opening.place.at.items)
        mentions = [it for it in self._mentions(opening) if filling.used.isdisjoint(it.places)]
        self.options_said.update(place for it in mentions if it.doubt < doubt.PREFIX for place in it.places)
        if filling.defaulted == len(opening.place.chosen):
            mentions = []  # nobody names the details of a thing that goes without saying
        if goes_on:
            by_name = [it for it in mentions if it.doubt != doubt.PRONOUN]
            mentions = next_items(self.sentence, filling, by_name, self.other_verbs)
            if isinstance(opening.wants, Words):  # any word could be a new name, so it must be plainly listed
                mentions = [it for it in mentions if is_listed(self.sentence, filling, it, opening.wants.most_words)]
        for mention in mentions:
            yield from self._named(filling, opening, mention, goes_on)
        if opening.list_item and not goes_on and self.knows_all:
            yield from self._everything(filling, opening)
        if self.may_default and not goes_on and not filling.marker and not is_open_ended:
            yield from self._defaults(filling, opening)

    def _mentions(self, opening: Opening) -> list[Mention]:
        wants = opening.wants
        if isinstance(wants, Number):
            return self.naming.numbers(self.sign)
        if isinstance(wants, Words):
            return [*self._new_names(wants)]
        return self.naming.options(wants, opening.slot)

    def _new_names(self, wants: Words[Any]) -> Iterator[Mention]:
        """Written as the slot's example is. Where the sentence has capitals, they tell a name from a plain word."""
        is_titled = wants.example[:1].isupper()
        has_capitals = any(token.text.istitle() and len(token.text) > 1 for token in self.sentence.tokens[1:])
        for it in self.naming.new_names(wants.most_words):
            is_capital = it.option[0].isupper()
            if it.start >= self.plain_from or (self.may_invent and is_capital) or self.naming.is_defined(it.option):
                cost = it.doubt + (doubt.OTHER_CASE if has_capitals and is_capital != is_titled else 0)
                yield replace(it, option=it.option.title() if is_titled and not is_capital else it.option, doubt=cost)

    def _fixed_word(self, filling: Filling, opening: Opening, word: str) -> Iterator[Filling]:
        """It marks what stands beside it, unless it ends the form. A small one, such as `to`, may go unsaid.

        One that names the form, as in `counselor draw`, marks nothing if it is said before the verb.
        """
        place = opening.taking(word)
        found = (it for it in self.naming.mentions.of_name(word) if it.doubt < doubt.PART_OF_A_NAME)
        free = [it for it in found if self.naming.is_free(it) and filling.used.isdisjoint(it.places)]
        if not free and not self.sentence.wordings.is_small(word):
            return
        marks = next(openings(place), None) is not None and not _is_fixed_next(place)
        names_the_form = not filling.place.pieces and word == form_name(place.form.verb)
        for said in free:
            is_before_the_verb = names_the_form and said.stop <= self.verb_from
            marker = range(said.start, said.stop) if marks and not is_before_the_verb else None
            self.options_said.update(said.places if names_the_form else ())
            yield replace(
                filling,
                place=place,
                fixed=filling.fixed.union(said.places),
                marker=marker,
                doubt=filling.doubt + said.doubt,
            )
        may_be_unsaid = marks and self.sentence.wordings.is_small(word) and not (filling.defaults and word == "from")
        if may_be_unsaid and (place.form.verb or filling.place.pieces):
            yield replace(filling, place=place, doubt=filling.doubt + doubt.FIXED_WORD_UNSAID, marker=None, unsaid=word)

    def _named(self, filling: Filling, opening: Opening, mention: Mention, goes_on: bool) -> Iterator[Filling]:
        times, places = self.naming.count_of(mention, filling.used, self.knows_all) if _counts(opening) else (1, ())
        span = range(min([mention.start, *places]), max([mention.stop - 1, *places]) + 1)
        cost = doubt_of_place(self.sentence, filling, opening, span, goes_on)
        if cost is None:
            return
        item = span if opening.list_item else filling.item
        if item and not opening.list_item and len(opening.place.chosen) == filling.last_argument:
            item = range(min(item.start, span.start), max(item.stop, span.stop))
        once = replace(
            filling,
            place=opening.taking(mention.option),
            named=filling.named.union(mention.places),
            doubt=filling.doubt + mention.doubt + cost,
            last=span,
            last_argument=len(opening.place.chosen),
            marker=None,
            unsaid="",
            item=item,
            counted=filling.counted | {mention.option} if _takes_counts(opening) else filling.counted,
            starts=filling.starts if goes_on else (*filling.starts, span.start),
        )
        if places:  # the number may yet be another argument, as in `tax two civilians`
            yield once
        if place := self._repeated(once.place, mention, times):
            yield replace(once, place=place, named=once.named.union(places))

    def _repeated(self, place: Place, mention: Mention, times: int | None) -> Place | None:
        """With the item as many times as it was counted, or for None, as often as it is offered.

        Where things have names of their own, "two scouts" are two that go by that name.
        """
        for _ in range(MOST_REPEATS if times is None else min(times, MOST_REPEATS) - 1):
            opening = next((it for it in openings(place, anything=True) if it and it.list_item), None)
            offered = () if opening is None or isinstance(opening.wants, Number | Words) else opening.wants
            alike = [it.option for it in self.naming.options(offered, None) if it.places == mention.places]
            if opening is None or (times is None and not alike):
                return place if times is None else None
            place = opening.taking(mention.option if mention.option in alike or not alike else alike[0])
        return place if times is not None and 0 < times <= MOST_REPEATS else None

    def _everything(self, filling: Filling, opening: Opening) -> Iterator[Filling]:
        """All that is on offer, less what is excepted."""
        wants = opening.wants
        if isinstance(wants, Number | Words):
            return
        for span in self.naming.everything(filling.used):
            excepted, places = self.naming.excepted(wants, opening.slot)
            place, offer = None, opening
            for _ in range(MOST_REPEATS):
                offered = () if isinstance(offer.wants, Number | Words) else offer.wants
                if (option := next((it for it in offered if it not in excepted), None)) is None:
                    break
                place = offer.taking(option)
                if (further := next((it for it in openings(place) if it and it.list_item), None)) is None:
                    break
                offer = further
            else:
                return
            if place:
                yield replace(filling, place=place, named=filling.named.union(span, places), last=span, marker=None)

    def _defaults(self, filling: Filling, opening: Opening) -> Iterator[Filling]:
        """Each option for an argument that the verb can't do without. The rules then say whether only one is legal."""
        wants: Any = opening.wants
        if isinstance(wants, Number):
            wants = [str(wants.least)] if wants.least == wants.most != 0 else []
        if isinstance(wants, Words) or filling.defaults == MOST_DEFAULTS or len(wants) > MOST_OPTIONS_FOR_A_DEFAULT:
            return
        if not opening.place.is_required or self.naming.by_pronoun(wants):
            return
        for option in wants:
            yield replace(
                filling,
                place=opening.taking(option),
                doubt=filling.doubt + (doubt.DEFAULT_AS_BEFORE if option in self.as_before else doubt.DEFAULT),
                defaults=filling.defaults + 1,
                defaulted=len(opening.place.chosen),
            )


def _counts(opening: Opening) -> bool:
    return bool(opening.list_item) and not isinstance(opening.wants, Words)


def _takes_counts(opening: Opening) -> bool:
    return bool(opening.list_item and opening.list_item.counts and not isinstance(opening.wants, Number | Words))


def _fixed_word_of(opening: Opening) -> str:
    """Empty for an argument."""
    return opening.wants[0] if opening.slot is None and not isinstance(opening.wants, Number | Words) else ""


def _is_fixed_next(place: Place) -> bool:
    return all(it is None or _fixed_word_of(it) for it in openings(place))


def _override(place: Place) -> float:
    return doubt.OVERRIDE if place.needs_override else 0
