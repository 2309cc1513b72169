"""Questions for a figure or a list, answered from the game's paths with only what the seat may know."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice, product
from typing import Any

from msgspec import Struct

from referee.blocks import Line
from referee.engine.main_figures import main_paths
from referee.engine.paths import Found, Path, plain
from referee.engine.remembering import only_reading
from referee.engine.sums import Sum
from referee.english import shown
from referee.errors import RefereeError
from referee.language.names import slug
from referee.talk.english import english
from referee.talk.questions.path_fit import Fit, Fitting
from referee.talk.questions.query import Query

MOST_VALUES = 12
MOST_TRIED = 400
MOST_PATHS = 3
NEAR = 0.05


class _Value(Struct, frozen=True):
    """`value` is None for one that the seat may not see."""

    found: Found
    owner: str | None
    value: Any = None
    is_seen: bool = True
    has_working: bool = False

    @property
    def path(self) -> str:
        return slug(".".join(self.found.words.get(it.lower(), it) for it in self.found.path.pattern.split(".")))

    @property
    def label(self) -> list[str]:
        """`Ann's income food`, `Terra's owner`, `scout1 at`, `trade`."""
        pattern = self.found.path.pattern.split(".")
        first, *rest = (self.found.words[it.lower()] if it.isupper() else it for it in pattern)
        return [f"{first}'s" if pattern[0].isupper() and rest not in ([], ["at"]) else first, *rest]


def answer(query: Query) -> bool:
    """A question with a word to spare, or that may be about the rules, gets the look-up as well."""
    if query.is_about_rules and not query.named:
        return False
    if _place(query):
        return True
    with only_reading():
        fits = Fitting(query).best()
        found = [(fit, values) for fit in fits if (values := _Reader(query, fit).values())][:MOST_PATHS]
    if not found:
        return _sheet(query)
    best = found[0][0]
    is_pointed = query.is_about_now or best.names_a_thing
    is_near = query.is_about_holdings or (best.names_a_thing and best.is_named)
    if best.left_over and not (query.named or (is_near and len(best.left_over) == 1)):
        return False
    if not is_pointed and len(query.sentence) == 1 and not query.text.endswith("?"):
        return False
    for fit, values in found:
        if fit.score >= best.score - NEAR:
            _show(query, fit, values)
    return bool(query.named) or (is_pointed and not best.left_over)


def main_figures(query: Query, player: str) -> str:
    """That player's figures at a glance. Empty for a game that names none."""
    values = [(label, it) for label, it in _main(query, player) if it.is_seen]
    return f"{player}: {', '.join(f'{label} {shown(it.value)}' for label, it in values)}." if values else ""


def ranking(query: Query) -> list[str]:
    """Who has most of the first main figure, which is the score. Nobody, if that is secret."""
    scores = {name: next((it for _, it in _main(query, name)), None) for name in query.draft.state.names}
    known = {name: it.value for name, it in scores.items() if it and type(it.value) is int}
    return [name for name in known if known[name] == max(known.values())] if len(known) == len(scores) else []


def _main(query: Query, player: str) -> Iterator[tuple[str, _Value]]:
    """Only figures that the game names as such: a guessed one is nothing to rank by."""
    game, state = query.draft.game, query.draft.state
    for label, found in main_paths(game, state, player) if game.main_figures(state) else ():
        with suppress(RefereeError):
            yield label, _value(query, found, is_asked_for=False)


def _place(query: Query) -> bool:
    """For "what has Bob got at Vega": all that is there."""
    draft, after = query.draft, {place + 1 for place in query.places(english().grammar.locating)}
    if not (query.players and after & query.content):
        return False
    named = (it for it in query.mentions.among(list(draft.game.things(draft.state)), {}) if not it.doubt)
    for thing in (it.option for it in named if it.start in after and query.content == set(it.places)):
        draft.show(*draft.game.show_to(draft.state, thing, draft.seat))
        return True
    return False


def _sheet(query: Query) -> bool:
    """A question about one player that no path answers is most likely answered by their sheet."""
    draft = query.draft
    if len(query.named) != 1 or query.is_about_rules or query.named[0].option not in draft.game.things(draft.state):
        return False
    draft.show(*draft.game.show_to(draft.state, query.named[0].option, draft.seat))
    return not query.content


def _read(query: Query, path: Path, words: dict[str, str], *, is_asked_for: bool) -> _Value | None:
    """None if those words don't go together."""
    try:
        named = [path.slots[name].read(word, query.draft.state) for name, word in words.items()]
        return _value(query, Found(path, named, words), is_asked_for=is_asked_for)
    except RefereeError:
        return None


def _value(query: Query, found: Found, *, is_asked_for: bool) -> _Value:
    """The host gets a secret only by asking for that very one."""
    draft, state = query.draft, query.draft.state
    owner = draft.game.owner_of(state, found)
    if not found.seen_by(state).allows(draft.seat, owner) and (draft.seat or not is_asked_for):
        return _Value(found, owner, is_seen=False)
    value = found.read(state, draft.position.question)
    return _Value(found, owner, plain(value), has_working=isinstance(value, Sum))


class _Reader:
    """The values of one path that the question is about."""

    def __init__(self, query: Query, fit: Fit) -> None:
        self.query, self.fit = query, fit

    def values(self) -> list[_Value]:
        query, fit = self.query, self.fit
        is_asked_for = all(len(names) == 1 for names in fit.choices.values()) and not fit.left_over
        every = (dict(zip(fit.choices, words, strict=True)) for words in product(*fit.choices.values()))
        distinct = (words for words in islice(every, MOST_TRIED) if len(set(words.values())) == len(words))
        values = [it for words in distinct if (it := _read(query, fit.path, words, is_asked_for=is_asked_for))]
        if (query.players or fit.names_a_thing) and "player" not in fit.choices and fit.choices:
            own = [it for it in values if self._is_theirs(it)]
            values = own or (values if fit.names_a_thing else [])
        if fit.path.seen_by.part:  # its very name is a secret
            values = [it for it in values if it.is_seen]
        if fit.is_open and len(values) > 1:
            values = [it for it in values if it.value or not it.is_seen] or values
        if fit.item:
            values = [it for it in values if _count(it, fit.item)] or values
        return values

    def _is_theirs(self, value: _Value) -> bool:
        """Where the question names nobody, a thing without an owner is the asker's by its facts."""
        if value.owner:
            return value.owner in self.query.players
        about = (fact for word in value.found.words.values() for fact in self._facts.get(word, ()))
        return not set(self.query.players or [self.query.asker]).isdisjoint(about)

    @cached_property
    def _facts(self) -> dict[str, Iterable[str]]:
        return dict(self.query.draft.game.facts_about(self.query.draft.state))


def _show(query: Query, fit: Fit, values: list[_Value]) -> None:
    draft, said = query.draft, english().questions
    if all(type(it.value) is int for it in values) and query.places([*said.most, *said.least]):
        values = sorted(values, key=lambda it: it.value, reverse=not query.places(said.least))
    text = _stated([(it.label, _worded(query, fit, it)) for it in values[:MOST_VALUES]])
    more = f", and {len(values) - MOST_VALUES} more" if len(values) > MOST_VALUES else ""
    meaning = "" if fit.is_named else f" ({fit.path.meaning})"
    draft.show(Line(f"{text[0].upper()}{text[1:]}{more}{meaning}."))
    draft.reply.fleeting |= any(it.is_seen and it.found.seen_by(draft.state).is_secret for it in values)
    if len(values) == 1 and values[0].is_seen and draft.reply.value is None:
        draft.reply.value = values[0].value
    if values[0].has_working and not draft.reply.fleeting:
        draft.show(Line(f"`why {values[0].path}` gives the working.", "tip"))


def _stated(labelled: list[tuple[list[str], str]]) -> str:
    """Labels that differ in their last word alone share the rest: `Ann's income: food 3, awe 2`."""
    if len(labelled) > 1 and len({tuple(label[:-1]) for label, _ in labelled}) == 1:
        return f"{' '.join(labelled[0][0][:-1])}: {', '.join(f'{label[-1]} {text}' for label, text in labelled)}"
    return "; ".join(f"{' '.join(label)}{'' if label[-1] == 'at' else ':'} {text}" for label, text in labelled)


def _worded(query: Query, fit: Fit, value: _Value) -> str:
    if not value.is_seen:
        return "secret"
    if not isinstance(value.value, list) or not value.value:
        return f"no {fit.item}" if fit.item else shown(value.value)
    if fit.item:
        return f"{_count(value, fit.item) or 'no'} {fit.item} among {shown(value.value)}"
    counts = query.places(english().questions.for_a_count)
    return f"{len(value.value)}, namely {shown(value.value)}" if counts else shown(value.value)


def _count(value: _Value, item: str) -> int:
    return sum(str(it).startswith(item) for it in value.value) if isinstance(value.value, list) else 0
