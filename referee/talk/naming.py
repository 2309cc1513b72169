"""What the words still to be read could stand for in one position: options, numbers, counts and new names."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any

from referee.engine.position import Position
from referee.language.names import fold
from referee.language.slots import Slot
from referee.talk import doubt
from referee.talk.english import english
from referee.talk.forms import naming_a_form
from referee.talk.mentions import Mention, Mentions
from referee.talk.sentence import places_in

LONGEST_NEW_NAME = 6


class Naming:
    """For the words at the places `free`. `recent` are what a pronoun can stand for."""

    def __init__(
        self,
        mentions: Mentions,
        position: Position[Any],
        free: Collection[int],
        recent: Sequence[str],
        speaker: str,
        seat: str | None,
    ) -> None:
        self.mentions, self.sentence, self.position = mentions, mentions.sentence, position
        self.speaker, self.own = speaker, seat or position.game.turn(position.state)
        self.free, self.recent = frozenset(free), {fold(name) for name in recent}
        self._content = sorted(self.free - self.sentence.light - self.sentence.negations)
        self._options: dict[object, list[Mention]] = {}

    def is_free(self, mention: Mention) -> bool:
        return self.free.issuperset(mention.places)

    def options(self, offered: Sequence[str], slot: Slot[Any] | None) -> list[Mention]:
        """Those on offer. A `slot` adds any other name that it knows, so that the rules can say why not that one."""
        key = (tuple(offered), type(slot), getattr(slot, "kind", ""))
        if key not in self._options:
            found = self._among(offered)
            exact = {place for it in found if it.doubt < doubt.PREFIX for place in it.places}
            unnamed = [place for place in self._content if place not in exact and place not in self._verbs]
            if slot and unnamed:
                begun = (self.sentence.tokens[place] for place in unnamed)
                known = (
                    name for it in begun for name in slot.completions(it.stem[:-1] or it.stem, self.position.state)
                )
                found = self._among(list(dict.fromkeys([*offered, *known])))
            named = {place for it in found for place in it.places}
            found += self.mentions.by_sound(offered, (it for it in unnamed if it not in named)) if slot else []
            self._options[key] = found + self.by_pronoun(offered)
        return self._options[key]

    def _among(self, options: Sequence[str]) -> list[Mention]:
        return [it for it in self.mentions.among(options, self._other_names) if self.is_free(it)]

    def by_pronoun(self, offered: Sequence[str]) -> list[Mention]:
        meant = [option for option in offered if fold(option) in self.recent]
        spans = [span for span in self.sentence.spans(self.sentence.wordings.pronouns) if self.free.issuperset(span)]
        return [Mention(option, tuple(span), doubt.PRONOUN) for span in spans for option in meant]

    def numbers(self, sign: int) -> list[Mention]:
        """An article is one too, as in `gain a credit`, unless a number follows it."""
        tokens, found = self.sentence.tokens, []
        for place in sorted(self.free):
            if (number := tokens[place].number) is not None:
                found.append(Mention(str(number if number < 0 else sign * number), (place,)))
            elif (
                tokens[place].text.lower() in english().ones
                and place + 1 < len(tokens)
                and tokens[place + 1].number is None
            ):
                found.append(Mention(str(sign), (place,), doubt.ARTICLE_AS_NUMBER))
        return found

    def count_of(self, mention: Mention, used: Collection[int], knows_all: bool) -> tuple[int | None, tuple[int, ...]]:
        """How many of a thing are named, with the words that say so: `two more scouts`, `scout x2`. None is "all"."""
        sentence, before = self.sentence, mention.start - 1
        while before in self.free and not sentence.pauses[before + 1] and before not in used:
            if (number := sentence.tokens[before].number) is not None and not mention.option.isdecimal():
                return number, (before,)
            if number is not None and sentence.tokens[mention.start].text.isalpha():  # "two sixes"
                is_plural = sentence.tokens[mention.start].text.lower().endswith(("es", "os", "rs"))
                return (number, (before,)) if is_plural else (1, ())
            everything = (span for span in sentence.spans(sentence.wordings.everything) if span[-1] == before)
            if span := next(everything, None):
                if sentence.stems[before] == "both":  # "both scouts", but "both the scout and the cruiser"
                    return (1 if "and" in sentence.stems[mention.stop : mention.stop + 1] else 2), tuple(span)
                return (None if knows_all else 0), tuple(span)
            if before not in sentence.light or sentence.stems[before] in english().grammar.ending_a_count:
                break
            before -= 1
        for times, phrases in sentence.wordings.repeats.items():
            for span in sentence.spans(phrases):
                if span.start == mention.stop and self.free.issuperset(span):
                    return times, tuple(span)
        return 1, ()

    def everything(self, used: frozenset[int]) -> list[range]:
        spans = self.sentence.spans(self.sentence.wordings.everything)
        return [span for span in spans if self.free.issuperset(span) and used.isdisjoint(span)]

    def excepted(self, offered: Sequence[str], slot: Slot[Any] | None) -> tuple[set[str], set[int]]:
        """The options named in a row after "but" or "keep", with all those words."""
        sentence, options, places = self.sentence, set[str](), set[int]()
        for span in sentence.spans(sentence.wordings.excepting):
            stop = span.stop
            for mention in sorted(self.options(offered, slot), key=lambda it: (it.start, it.doubt)):
                between = sentence.content(stop, mention.start)
                if mention.start >= stop and all(sentence.tokens[it].number is not None for it in between):
                    options.add(mention.option)
                    places.update(span, between, mention.places)
                    stop = mention.stop
        return options, places

    def new_names(self, most_words: int) -> list[Mention]:
        """Each run of words that matter, as it was typed. Small words may stand inside it.

        Where a name has one word, speech may still give it two capitals, which are joined: `New-Earth`.
        """
        sentence, found = self.sentence, []
        named = self.mentions.among(self.position.state.names, {})
        taken = {place for it in named if not it.doubt for place in it.places} | self._forms
        plain = [place for place in self._content if sentence.tokens[place].number is None and place not in taken]
        for start in (it for it in plain if not self._is_one_name(it - 1, it)):
            for stop in range(start + 1, min(start + LONGEST_NEW_NAME, len(sentence)) + 1):
                last, text = stop - 1, sentence.as_typed(range(start, stop))
                is_small = sentence.stems[last] in english().grammar.inside_a_name
                goes_on = last in sentence.light and last - 1 in plain and text.split()[-1][0].isupper()
                if sentence.light and most_words == 1 and self._is_one_name(*range(start, stop)):
                    text = "-".join(text.split())
                is_parted = last > start and sentence.pauses[last]
                if len(text.split()) > most_words or is_parted or not (last in plain or is_small or goes_on):
                    break
                if not is_small and not self._is_one_name(last, stop):
                    known = any(map(self._is_known, range(start, stop)))
                    cost = doubt.NEW_NAME + (doubt.TABLE_WORD_AS_NAME if known else 0)
                    name = text.replace("’", "'").removesuffix("'s") if sentence.tokens[last].owner else text
                    found.append(Mention(name, tuple(range(start, stop)), cost))
        return found

    def is_defined(self, name: str) -> bool:
        return fold(name) in map(fold, self.position.game.definitions(self.position.state))

    def _is_one_name(self, *places: int) -> bool:
        """Whether those words in a row all have a capital, and name nothing so far."""
        sentence = self.sentence
        if places[0] < 0 or places[-1] >= len(sentence) or any(sentence.pauses[it] for it in places[1:]):
            return False
        unknown = (it in self._content and not self._is_known(it) for it in places)
        return all(sentence.tokens[it].text.istitle() for it in places) and all(unknown)

    def _is_known(self, place: int) -> bool:
        return place in self._verbs or place in self.sentence.table_words or self._names_a_thing(place)

    def _names_a_thing(self, place: int) -> bool:
        return fold(self.sentence.tokens[place].text) in self._things

    @cached_property
    def _things(self) -> set[str]:
        return {fold(name) for name in (*self.position.state.names, *self.position.game.things(self.position.state))}

    @cached_property
    def _verbs(self) -> set[int]:
        """The places of the words that say a verb."""
        sentence, words = self.sentence, {verb.word for verb in self.position.game.verbs}
        return places_in(span for word in words for span in sentence.spans(sentence.wordings.of_verb(word)))

    @cached_property
    def _forms(self) -> set[int]:
        return naming_a_form(self.sentence, self.position.game.verbs)

    @cached_property
    def _other_names(self) -> dict[str, Sequence[str]]:
        game, state = self.position.game, self.position.state
        names = {**game.other_names(state), self.speaker: ["myself"]}
        return names | {self.own: [*names.get(self.own, ()), "me"]}
