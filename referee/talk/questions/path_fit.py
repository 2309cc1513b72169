"""Which of the game's paths a question asks for: the one that accounts for most of its words."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from msgspec import Struct

from referee.engine.paths import Found, Path, plain
from referee.engine.visibility import EVERYONE
from referee.errors import RefereeError
from referee.language.keys import fields_of
from referee.talk import doubt
from referee.talk.english import english, stems
from referee.talk.mentions import Mention
from referee.talk.questions.query import Query

# What a word of the question is worth to a path, and what it costs the path to be left unsaid or to leave a word over.
SAID, SAID_LIGHTLY, IN_ITS_MEANING, AMONG_ITS_ITEMS = 1.0, 0.45, 0.6, 0.8
OWN_WORD_UNSAID, THING_UNNAMED, PLAYER_IGNORED, LEFT_OVER = 0.25, 0.3, 0.4, 1.0
MOST_FITS = 8


class Fit(Struct, frozen=True):
    """`choices` has the names that each capital of the pattern may stand for. It `is_open` if nothing named one.

    It `is_named` by its own words. `item` is the thing that the question looks for in a list.
    """

    path: Path
    score: float
    choices: dict[str, list[str]]
    left_over: set[int]
    names_a_thing: bool
    is_open: bool
    is_named: bool
    item: str = ""


class Fitting:
    def __init__(self, query: Query) -> None:
        self.query, self.game, self.state = query, query.draft.game, query.draft.state
        self._things: dict[int, tuple[list[str], list[Mention]]] = {}

    def best(self) -> list[Fit]:
        settings = {*fields_of(self.game.options), "lenient", "track", "PLAYER.name"}
        paths = {path.pattern: path for path in reversed(self.game.paths) if path.pattern not in settings}
        fits = (fit for path in reversed(paths.values()) if (fit := self._fit(path)))
        return sorted(fits, key=lambda it: -it.score)[:MOST_FITS]

    def _fit(self, path: Path) -> Fit | None:
        query, parts = self.query, path.pattern.split(".")
        own = [self._saying(word) for word in parts if not word.isupper()]
        worded = query.places(query.wordings.of_path(path.pattern))
        said = worded.union(*own)
        meant = {place for place in query.content if query.sentence.stems[place] in stems(path.meaning)} - said
        item = self._item(path, query.content - said) if parts[0] == "PLAYER" or len(parts) == 1 else None
        if not (said or meant or item):
            return None
        choices, named, unnamed = self._choices(path, said)
        listed = set(item.places) - named if item else set()
        meant -= named | listed
        is_small = all(query.sentence.stems[place] in query.wordings.small for place in said)
        is_said = bool(said & query.content or worded or (said and not query.content and not is_small))
        if listed and not query.is_about_now:
            return None
        if not (is_said or listed or (meant and (named or query.players))):
            return None
        left_over = query.content - said - meant - named - listed
        score = SAID * len((said | named) & query.content) + SAID_LIGHTLY * len(said - query.content)
        score += IN_ITS_MEANING * len(meant) + AMONG_ITS_ITEMS * len(listed) - LEFT_OVER * len(left_over)
        score -= THING_UNNAMED * unnamed + (0 if worded else OWN_WORD_UNSAID * own.count(set()))
        if listed and not query.players:
            score -= LEFT_OVER
        if query.named and "player" not in choices and not choices:
            score -= PLAYER_IGNORED
        is_open = bool(unnamed) or not query.players
        sought = item.option if item and listed else ""
        is_named = bool(own) and all(own)
        return Fit(path, score, choices, left_over, bool(named or listed), is_open, is_named, sought)

    def _saying(self, word: str) -> set[int]:
        found = self.query.mentions.of_name(word)
        return {place for it in found if it.doubt < doubt.PREFIX for place in it.places}

    def _choices(self, path: Path, said: set[int]) -> tuple[dict[str, list[str]], set[int], int]:
        """With the places of the words that name things, and the number of capitals that nothing names."""
        query, choices, taken, unnamed = self.query, {}, set[int](), 0
        players, names = list(query.players), self.state.names
        capitals = [word.lower() for word in path.pattern.split(".") if word.isupper()]
        of_players = [name for name in capitals if set(self._offered(path, name)[0]) >= set(names)]
        for name in capitals:
            offered, mentions = self._offered(path, name)
            free = [it for it in mentions if taken.isdisjoint(it.places) and not said.issuperset(it.places)]
            if name in of_players:
                is_last = name == of_players[-1]
                choices[name] = (players if is_last else players[:1]) or names
                players = players[1:]
            elif free:
                first = min(free, key=lambda it: (-len(it.places), it.doubt, it.start))
                alike = [it for it in free if it.places == first.places and it.doubt <= first.doubt + doubt.NEAR]
                choices[name] = list(dict.fromkeys(it.option for it in alike))
                taken.update(first.places)
            else:
                choices[name], unnamed = offered, unnamed + 1
        return choices, taken, unnamed

    def _offered(self, path: Path, name: str) -> tuple[list[str], list[Mention]]:
        """What a capital can stand for, and where the question names any of it."""
        slot = path.slots[name]
        if id(slot) not in self._things:
            offered = slot.completions("", self.state)
            self._things[id(slot)] = offered, self._mentioned(offered)
        return self._things[id(slot)]

    def _mentioned(self, names: list[str]) -> list[Mention]:
        """With an "a" before it, "cruiser" is any cruiser, and none of those on the table."""
        query = self.query
        indefinite = {place + 1 for place in query.places(english().grammar.indefinite)}
        found = [
            it for it in query.mentions.among(names, self._other_names) if not (it.doubt and it.start in indefinite)
        ]
        return [it for it in found if it.doubt < doubt.SOUND_ALIKE and self.query.content.intersection(it.places)]

    def _item(self, path: Path, free: set[int]) -> Mention | None:
        """Something that the question names, and that this path lists for somebody in public."""
        if not free or path.seen_by != EVERYONE or path.of_question or path.pattern.count(".") > 1:
            return None
        items = {re.sub(r"\d+$| at .*", "", item) or item for item in self._items(path)}
        whole = (it for it in self.query.mentions.among(sorted(items), {}) if it.doubt < doubt.PREFIX)
        found = [it for it in whole if free.intersection(it.places)]
        return max(found, key=lambda it: len(it.places), default=None)

    def _items(self, path: Path) -> Iterator[str]:
        if any(part.isupper() for part in path.pattern.split(".")[1:]):
            return
        is_a_players = path.pattern.startswith("PLAYER.")
        for name in self.state.names if is_a_players else [""]:
            with suppress(RefereeError):
                named = [path.slots["player"].read(name, self.state)] if is_a_players else []
                if not isinstance(value := plain(Found(path, named).read(self.state)), list):
                    return
                yield from (it for it in value if isinstance(it, str) and it not in self.state.names)

    @cached_property
    def _other_names(self) -> dict[str, list[str]]:
        return {name: list(others) for name, others in self.game.other_names(self.state).items()}
