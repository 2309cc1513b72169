"""Putting an answer together. A question that names a card and a situation gets both the card and the rule."""

from collections.abc import Collection, Sequence
from itertools import islice

from msgspec import Struct

from referee.lookup.english import about_a_card, filler, said_in
from referee.lookup.entries import RuleEntry
from referee.lookup.search import MOST_HITS, Rulebook
from referee.lookup.variants import Scope
from referee.reply import Hit

MOST_CARDS = 2
LONGEST_NAME = 5
ROOM = 900  # letters. A second card is left out of an answer that would be longer
NEAR = 8  # a rule that is unrelated to the named card must be among so many entries for the whole question
RELATED = 1.5  # for a rule that the named card refers to, or that speaks of the card


class Answer(Struct):
    """The first of the `entries` is given in full, and `beside` it those without which it would be half an answer."""

    entries: list[RuleEntry] = []
    beside: list[RuleEntry] = []

    def hits(self) -> list[Hit]:
        if not self.entries:
            return []
        first, *others = self.entries
        text = " ".join((first.wording, *map(_with_title, self.beside)))
        return [Hit(first.id, first.title, text, first.section), *(entry.hit() for entry in others)]


def answer(book: Rulebook, question: str, phase: str = "", in_use: Collection[str] = ()) -> Answer:
    """`in_use` names the variants on the table."""
    found = book.search(question, phase, in_use=in_use, most=NEAR)
    if not found and (reread := book.reread(question)):
        question, found = reread, book.search(reread, phase, in_use=in_use, most=NEAR)
    if found and book.is_name_of_entry(question):
        return Answer(found[:MOST_HITS])
    words = book.words_in(question)
    cards, situation = _cards_in(book, words, found[:1])
    scope = Scope(book.variants, in_use, words)
    has_situation = bool(set(situation) - filler() - about_a_card() - {card.noun for card in cards})
    if cards and not has_situation:
        parts = [found[0], *cards] if found and _speaks_of(found[0], cards) else cards
    elif cards and found and found[0].kind == "component":
        parts = [found[0], *_rule_for(book, cards, situation, found, phase, scope), *cards]
    elif found:
        general = (it for it in found[1:MOST_HITS] if it.kind != "component" and not _is_particular(book, it, cards))
        parts = [found[0], *cards, *(islice(general, 1) if _is_particular(book, found[0], cards) else ())]
    else:
        parts = [it for it in cards if len(_name_of(it)) > 1]  # a name of one word may be meant otherwise
    changed = [book.by_id[it] for part in parts for it in scope.changes_to(part)]
    parts = list(dict.fromkeys([*changed[:1], *parts]))
    while len(parts) > 2 and sum(len(part.text) for part in parts) > ROOM:
        parts.pop()
    return Answer(list(dict.fromkeys([*parts[:1], *found]))[:MOST_HITS], parts[1:])


def _cards_in(book: Rulebook, words: list[str], best: list[RuleEntry]) -> tuple[list[RuleEntry], list[str]]:
    """The components that are named, and the question with each name turned into what the rules call such a thing.

    Part of its name is enough for the one that fits the question `best`.
    """
    cards, rest, at = [], [], 0
    while at < len(words):
        longest = 1 if words[at] in filler() else LONGEST_NAME
        for end in range(min(len(words), at + longest), at, -1):
            if card := book.component(words[at:end]):
                cards.append(card)
                rest += card.noun.split()
                break
        else:
            rest.append(words[at])
        at = end
    for card in best:
        name = _name_of(card)
        if card.kind == "component" and not cards and 2 * len(name.intersection(words)) >= len(name):
            cards, rest = [card], list(dict.fromkeys(card.noun if word in name else word for word in words))
    return list(dict.fromkeys(cards))[:MOST_CARDS], [word for word in rest if word]


def _rule_for(
    book: Rulebook, cards: Sequence[RuleEntry], situation: list[str], near: list[RuleEntry], phase: str, scope: Scope
) -> list[RuleEntry]:
    """The rule that the situation calls for, if there is one."""
    found = book.shortlist(" ".join(situation), phase, only=lambda it: it.kind in ("rule", "ruling"))
    if not found.is_on_topic:
        return []

    fits = {}
    for row in found.entries:
        rule = book.entries[row]
        related = sum(rule.id in card.see or _speaks_of(rule, [card]) for card in cards)
        if related or rule in near or set(near) <= set(cards):
            fits[rule] = found.rank(row) + RELATED * related
    ranked = sorted(fits, key=fits.__getitem__, reverse=True)
    return list(islice((it for it in ranked if not (scope.leaves_out(it) or _is_particular(book, it, cards))), 1))


def _is_particular(book: Rulebook, entry: RuleEntry, named: Sequence[RuleEntry]) -> bool:
    """Whether it is about a card that the question doesn't name."""
    own = [entry] if entry.kind == "component" else _cards_in(book, said_in(entry.title), [])[0]
    return bool(own) and not any(card in named for card in own)


def _name_of(card: RuleEntry) -> set[str]:
    return set(said_in(card.title.partition("(")[0])) - filler()


def _with_title(entry: RuleEntry) -> str:
    return entry.wording if entry.wording.startswith(entry.title) else f"{entry.title.rstrip('?')}: {entry.wording}"


def _speaks_of(entry: RuleEntry, cards: Sequence[RuleEntry]) -> bool:
    return any(card.title.lower() in f"{entry.title} {entry.text}".lower() for card in cards)
