"""Finding where a sentence names an option: in full, by another name, by a part of it, or by its sound."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec import Struct

from referee.language.names import fold
from referee.talk import doubt
from referee.talk.english import stem, stems
from referee.talk.patience import Patience
from referee.talk.sentence import Sentence

SHORTEST_PREFIX = 3
SHORTEST_SOUND = 3
MOST_WORDS_JOINED = 4
LEAST_LIKENESS = 0.8


class Mention(Struct, frozen=True):
    """The words at `places` name the option."""

    option: str
    places: tuple[int, ...]
    doubt: float = 0

    @property
    def start(self) -> int:
        return self.places[0]

    @property
    def stop(self) -> int:
        return self.places[-1] + 1


class Mentions:
    """With `as_spelt`, nothing is found by its sound."""

    def __init__(self, sentence: Sentence, *, as_spelt: bool = False, is_typing: bool = False) -> None:
        self.patience = Patience(is_typing=is_typing)
        self.sentence, self.as_spelt = sentence, as_spelt
        self._of_name: dict[str, list[Mention]] = {}
        self._of_word: dict[str, list[tuple[range, float]]] = {}
        self._joined: dict[str, list[range]] = {}
        folded = [fold(token.text) if token.number is None else token.stem for token in sentence.tokens]
        for start in range(len(sentence)):
            for stop in range(start + 1, min(start + MOST_WORDS_JOINED, len(sentence)) + 1):
                if stop > start + 1 and sentence.tokens[stop - 1].pause:
                    break
                if stop == start + 1 or not all(token.number is not None for token in sentence.tokens[start:stop]):
                    self._joined.setdefault(stem("".join(folded[start:stop])), []).append(range(start, stop))
        for place, text in enumerate(folded):
            if len(text) == 3 and text.endswith("s") and place not in sentence.light:  # too short for the stemmer
                self._joined.setdefault(text[:-1], []).append(range(place, place + 1))
        is_typed = sentence.wordings.speech.isdisjoint(sentence.stems)  # nobody speaks in prefixes
        self._beginnings = [(place, folded[place]) for place in sentence.content(0, len(sentence)) if is_typed]

    def among(self, options: Sequence[str], other_names: Mapping[str, Sequence[str]]) -> list[Mention]:
        """Words that name one option whole are not also taken as a part of another's name."""
        found = [it for option in options for it in self.of_name(option)]
        own = {it.places for it in found if not it.doubt}
        found += [
            Mention(
                option, it.places, it.doubt + (doubt.OTHER_NAME_OF_A_RIVAL if it.places in own else doubt.OTHER_NAME)
            )
            for option in options
            for name in other_names.get(option, ())
            for it in self.of_name(name)
        ]
        if len(found) < 2:
            return found
        whole = [set(it.places) for it in found if it.doubt < doubt.PREFIX]
        kept = [it for it in found if it.doubt < doubt.PREFIX or not any(own.issuperset(it.places) for own in whole)]
        return [it for it in kept if not any(_is_within(it, other) for other in kept)]

    def places_of(self, options: Sequence[str]) -> set[int]:
        """Of the words that name any of them."""
        return {place for it in self.among(options, {}) for place in it.places}

    def by_sound(self, options: Sequence[str], places: Iterable[int]) -> list[Mention]:
        """For words that name nothing: the options that they, or two in a row, sound like."""
        tokens, unknown = self.sentence.tokens, [] if self.as_spelt else [*places]
        spans = [(place,) for place in unknown] + [(place, place + 1) for place in unknown if place + 1 in unknown]
        said = {span: fold("".join(tokens[place].text for place in span)) for span in spans}
        spoken = ((span, text) for span, text in said.items() if text.isalpha())
        heard = [(span, text) for span, text in spoken if len(text) + tokens[span[0]].text.istitle() >= SHORTEST_SOUND]
        return [
            Mention(option, span, doubt.SOUND_ALIKE + (0 if sounds_like(text, fold(option)) else doubt.PREFIX))
            for span, text in heard
            for option in options
            if sounds_like(text, fold(option)) or (len(span) == 1 and sounds_like(text, _first_word(option)))
        ]

    def of_name(self, name: str) -> list[Mention]:
        if name not in self._of_name:
            sentence, wordings = self.sentence, self.sentence.wordings
            spans = [*self._joined.get(stem(name), ()), *sentence.spans(wordings.of_word(stems(name)))]
            found = {tuple(span): 0.0 for span in spans if self._may_name(span, name)}
            for places, cost in self._word_by_word(name):
                found[places] = min(cost, found.get(places, cost))
            self._of_name[name] = [Mention(name, places, cost) for places, cost in found.items()]
        return self._of_name[name]

    def _may_name(self, span: range, name: str) -> bool:
        """Light words that happen to spell a name when they are joined, as `a we` does, don't name it."""
        joined_by_chance = span in self._joined.get(stem(name), ()) and len(span) > len(stems(name))
        return not (joined_by_chance and self.sentence.light.issuperset(span))

    def _word_by_word(self, name: str) -> Iterator[tuple[tuple[int, ...], float]]:
        """The name's words in any order, with only light ones between them."""
        words = name.replace("-", " ").replace("=", " ").replace(",", " ").split()
        found = [(span, index, cost) for index, word in enumerate(words) for span, cost in self._word(word)]
        if not found:
            return
        needed = {index for index, word in enumerate(words) if stem(word) not in self.sentence.wordings.small}
        found.sort(key=lambda it: (it[0].start, it[2], -len(it[0])))
        for first, (span, index, cost) in enumerate(found):
            places, matched = [*span], [index]
            yield from self._named(words, needed, places, matched, cost)
            for later, index, more in found[first + 1 :]:
                is_a_count = index < matched[-1] and self.sentence.tokens[places[-1]].number is not None
                is_further = later.start > places[-1] and index not in matched
                if is_further and not is_a_count and self._follows(places[-1] + 1, later.start):
                    cost += more + (doubt.WORDS_SWAPPED if index < matched[-1] else 0)
                    places, matched = [*places, *later], [*matched, index]
                    yield from self._named(words, needed, places, matched, cost)

    def _named(
        self, words: list[str], needed: set[int], places: list[int], matched: list[int], cost: float
    ) -> Iterator[tuple[tuple[int, ...], float]]:
        """A part must hold a word that matters, and that is more than a number."""
        sentence = self.sentence
        is_weighty = needed and not sentence.light.issuperset(places)
        if needed.issubset(matched) and (is_weighty or len(matched) == len(words)):
            yield tuple(places), cost
        elif any(place not in sentence.light and sentence.tokens[place].number is None for place in places):
            is_borrowed = all(place in sentence.table_words or place in sentence.light for place in places)
            yield tuple(places), cost + doubt.PART_OF_A_NAME + (doubt.TABLE_WORD_AS_NAME if is_borrowed else 0)

    def _follows(self, stop: int, start: int) -> bool:
        return not self.sentence.content(stop, start) and not any(self.sentence.pauses[stop : start + 1])

    def _word(self, word: str) -> list[tuple[range, float]]:
        if word not in self._of_word:
            sentence, root = self.sentence, stem(word)
            spans = [span for span in self._joined.get(root, ()) if self._may_name(span, word)]
            spans += sentence.spans(sentence.wordings.of_word((root,)))
            begun = [
                range(place, place + 1)
                for place, text in self._beginnings
                if len(text) >= SHORTEST_PREFIX and text.isalpha() and fold(word).startswith(text)
            ]
            self._of_word[word] = [(span, 0.0) for span in spans] + [
                (it, doubt.PREFIX) for it in begun if it not in spans
            ]
        return self._of_word[word]


def _is_within(mention: Mention, other: Mention) -> bool:
    """Whether more of the same name was said there."""
    return mention.option == other.option and set(mention.places) < set(other.places) and other.doubt <= mention.doubt


def sounds_like(said: str, name: str) -> bool:
    from jellyfish import jaro_winkler_similarity, metaphone, soundex

    if not name.isalpha() or not said.isascii():
        return False
    near = jaro_winkler_similarity(said, name) >= LEAST_LIKENESS and soundex(said)[1:] == soundex(name)[1:]
    return near or (metaphone(said) == metaphone(name) and (len(metaphone(name)) > 1 or len(name) <= SHORTEST_SOUND))


def _first_word(name: str) -> str:
    return fold(name.removeprefix("The ").replace("-", " ").partition(" ")[0])
