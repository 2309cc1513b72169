"""Forms of a verb that are moves of their own, as `counselor draw` is beside `counselor`."""

from collections.abc import Iterable
from itertools import pairwise

from referee.engine.verbs import Verb
from referee.talk.english import english, stem
from referee.talk.sentence import Sentence


def form_name(verb: Verb | None) -> str:
    """The fixed word that the form begins with. Empty if there is none, or only a small one."""
    first = verb.signature.text.partition(" ")[0] if verb else ""
    return first if first.isalpha() and first.islower() and first not in english().small.split() else ""


def naming_a_form(sentence: Sentence, verbs: Iterable[Verb]) -> set[int]:
    """The places where a verb and the name of its form are said together, in either order: "draws two counselors"."""
    forms = {frozenset({stem(verb.word), stem(name)}) for verb in verbs if (name := form_name(verb))}
    words = (place for place in sentence.content(0, len(sentence)) if sentence.tokens[place].number is None)
    pairs = (pair for pair in pairwise(words) if not sentence.pause_before(pair[1]))
    return {place for pair in pairs if frozenset(sentence.stems[it] for it in pair) in forms for place in pair}
