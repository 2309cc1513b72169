"""Whether a word stands where an argument could, and how doubtful that place is."""

from collections.abc import Set

from referee.language.slots import Number
from referee.moves.grammar import Opening
from referee.talk import doubt
from referee.talk.english import english
from referee.talk.filling import Filling
from referee.talk.mentions import Mention
from referee.talk.sentence import Sentence
from referee.talk.tokens import STOP

WIDEST_GAP = 3  # words that matter, between two items of a list


def next_items(sentence: Sentence, filling: Filling, mentions: list[Mention], verbs: Set[int]) -> list[Mention]:
    """A list goes on with the very next thing that it could hold: never past a fixed word, a stop or the `verbs`."""
    if filling.item is None:
        return []
    after = filling.item.stop
    start = min((it.start for it in mentions if it.start >= after), default=None)
    if start is None:
        return []
    gap, passed = range(after, start), set(sentence.content(after, start))
    is_past_a_stop = STOP in sentence.pauses[after : start + 1] and passed
    if is_past_a_stop or len(passed - filling.used) > WIDEST_GAP or (filling.fixed | verbs).intersection(gap):
        return []
    return [it for it in mentions if it.start == start]


def is_listed(sentence: Sentence, filling: Filling, mention: Mention, most_words: int) -> bool:
    """Whether a comma or an "and" parts it from the list's latest item. Names of one word need only be neighbours."""
    after = filling.item.stop if filling.item else mention.start
    return any(sentence.pauses[after : mention.start + 1]) or (most_words == 1 and after == mention.start)


def doubt_of_place(sentence: Sentence, filling: Filling, opening: Opening, span: range, goes_on: bool) -> float | None:
    """For the words at `span` as the next argument, or as a list that `goes_on`. None where they can't be that."""
    marker, last = filling.marker, filling.last
    if {filling.unsaid, _preposition(sentence, span)} == {"from", "to"}:
        return None
    if marker and span.start >= marker.stop:
        return _after_its_marker(sentence, filling, marker, span)
    if marker:
        return _before_its_marker(sentence, opening, marker, span)
    if last is None:
        return 0
    if goes_on:
        return doubt.LIST_PAST_A_STOP if STOP in sentence.pauses[last.stop : span.start + 1] else 0
    gap = range(last.stop, span.start) if span.start >= last.stop else range(span.stop, last.start)
    apart = sentence.content(gap.start, gap.stop) or any(sentence.pauses[gap.start : gap.stop + 1])
    same_argument = len(opening.place.chosen) == filling.last_argument
    overtaken = sum(span.start < start for start in filling.starts)
    return doubt.OUT_OF_ORDER * min(overtaken, 2) + (doubt.APART if same_argument and apart else 0)


def _after_its_marker(sentence: Sentence, filling: Filling, marker: range, span: range) -> float | None:
    between = set(sentence.content(marker.stop, span.start))
    if len(between) > 1 or between & filling.used or any(sentence.pauses[marker.stop : span.start + 1]):
        return None
    is_out_of_order = filling.last and span.start < filling.last.start
    return doubt.APART * len(between) + (doubt.OUT_OF_ORDER if is_out_of_order else 0)


def _before_its_marker(sentence: Sentence, opening: Opening, marker: range, span: range) -> float | None:
    if sentence.light.issuperset(marker) or STOP in sentence.pauses[span.stop : marker.start + 1]:
        return None
    usual = isinstance(opening.wants, Number)  # as in "3 farmers"
    passed = len(sentence.content(span.stop, marker.start))
    return (doubt.FIXED_WORD_UNSAID if usual else doubt.FIXED_WORD_AFTERWARDS) + doubt.OUT_OF_ORDER * passed


def _preposition(sentence: Sentence, span: range) -> str:
    before = (sentence.stems[place] for place in reversed(range(span.start)))
    return next((stem for stem in before if stem not in english().grammar.articles), "")
