"""The table's own words for a game's verbs and things: its wordings.toml, over the common one."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache, cached_property
from itertools import chain
from typing import Any

from msgspec import Struct

from referee.components import read_data
from referee.engine.game import Game
from referee.games import rulebook_folder
from referee.language.names import UnknownName
from referee.lookup.entries import COMMON
from referee.talk.english import Phrases, Stems, english, stems

_Table = dict[str, list[str]]


class _File(Struct, forbid_unknown_fields=True):
    """docs/table-talk.md says what each key is."""

    light: str = ""
    weighty: str = ""
    remarks: list[str] = []
    for_anyone: list[str] = []
    naming_everybody: list[str] = []
    implied_by_a_number: list[str] = []
    only_strict: list[str] = []
    implied: list[str] = []
    all_is_known: list[str] = []
    buying: list[str] = []
    closing: list[str] = []
    counted: list[str] = []
    senses: _Table = {}
    verbs: _Table = {}
    paths: _Table = {}
    questions: _Table = {}
    words: _Table = {}
    lines: _Table = {}
    only_with: _Table = {}
    explained: dict[str, str] = {}
    done_to_the_subject: _Table = {}
    subtracting: _Table = {}
    mending: _Table = {}


class Wordings:
    def __init__(self, *files: _File) -> None:
        self._files, self.own, shared = files, files[-1], english()
        self.small = frozenset(stems(shared.small))
        self.light = self.small.union(stems(shared.light), *(stems(file.light) for file in files))
        self.light -= frozenset(stems(self.own.weighty))
        self.naming_everybody = [verb for file in files for verb in file.naming_everybody]
        self.implied_by_a_number = [verb for file in files for verb in file.implied_by_a_number]
        self.for_anyone = [verb for file in files for verb in file.for_anyone]
        self.remarks = Phrases([*shared.remarks, *(phrase for file in files for phrase in file.remarks)])
        self.reasons, self.results = Phrases(shared.reasons), Phrases(shared.results)
        self.opinions, self.speech = Phrases(shared.opinions), frozenset(stems(shared.speech))
        self.doubts, self.negations = Phrases(shared.doubts), Phrases(shared.negations)
        self.asking, self.pauses, self.stops = Phrases(shared.asking), Phrases(shared.pauses), Phrases(shared.stops)
        self.everyone, self.everything = Phrases(shared.everyone), Phrases(shared.everything)
        self.together = Phrases([*shared.together, *shared.everyone])
        self.excepting, self.pronouns = Phrases(shared.excepting), Phrases(shared.pronouns)
        self.repeats = {
            count: Phrases(it for it in shared.repeats if shared.repeats[it] == count)
            for count in shared.repeats.values()
        }
        self.only_strict = [verb for file in files for verb in file.only_strict]
        self.closing = [verb for file in files for verb in file.closing]
        self.counted = [verb for file in files for verb in file.counted]
        self.buying = [verb for file in files for verb in file.buying]
        self.questions = {kind: Phrases(it) for kind, it in _merged(*(file.questions for file in files)).items()}
        self._paths = _merged(*(file.paths for file in files))
        self.implied = [verb for file in files for verb in file.implied]
        self.all_is_known = [verb for file in files for verb in file.all_is_known]
        self.lines = {line: Phrases(phrases) for line, phrases in _merged(*(file.lines for file in files)).items()}
        self.only_with = {usage: Phrases(phrases) for usage, phrases in self.own.only_with.items()}
        self.mending = _merged(*(file.mending for file in files))
        senses = _merged(*(file.senses for file in files))
        self._done_to_the_subject = _spelt_out(senses, *(file.done_to_the_subject for file in files))
        self._subtracting = _spelt_out(senses, *(file.subtracting for file in files))
        claimed = {phrase for phrases in self.own.verbs.values() for phrase in phrases}
        unclaimed = {name: [it for it in phrases if it not in claimed] for name, phrases in senses.items()}
        own = _spelt_out(unclaimed, *(file.verbs for file in files))
        self._verbs = _merged(own, self._done_to_the_subject, self._subtracting)
        self._phrases: dict[tuple[str, object], Phrases] = {}

    def is_small(self, phrase: str) -> bool:
        return self.small.issuperset(stems(phrase))

    def of_verb(self, word: str) -> Phrases:
        """The verb itself, and every other way to say it."""
        return self._kept("verb", word, chain([word], self._verbs.get(word, ())))

    def plainly(self, word: str) -> Phrases:
        """Those of a verb's wordings that it shares with no sense. Only they can stand for it alone."""
        listed = (phrase for file in self._files for phrase in file.verbs.get(word, ()))
        return self._kept("plain", word, chain([word], (phrase for phrase in listed if not phrase.startswith("@"))))

    def yielded(self, word: str) -> Phrases:
        """Those of a verb's common wordings that the game gives to another verb, which then comes first."""
        common, own = self._files[0].verbs.get(word, ()), self.own.verbs
        given = (it for it in common if any(it in phrases for verb, phrases in own.items() if verb != word))
        return self._kept("yielded", word, given)

    def done_to_the_subject(self, word: str) -> Phrases:
        """Those of a verb's wordings whose subject is an argument and not the speaker, as in `Bob takes 3`."""
        return self._kept("subject", word, self._done_to_the_subject.get(word, []))

    def subtracting(self, word: str) -> Phrases:
        """Those of a verb's wordings that make its number negative, as in `Bob loses 3`."""
        return self._kept("subtracting", word, self._subtracting.get(word, []))

    def of_path(self, pattern: str) -> Phrases:
        """How that path is asked for, beside by its own words."""
        return self._kept("path", pattern, self._paths.get(pattern, []))

    def of_word(self, word: Stems) -> Phrases | None:
        """Other ways to say an option, a word of one, or a fixed word of a line."""
        return self._kept("word", word, self._words[word]) if word in self._words else None

    @cached_property
    def any_verb(self) -> Phrases:
        return Phrases(it for verb, others in self._verbs.items() for it in (verb, *others))

    @cached_property
    def any_word(self) -> Phrases:
        """Every option or fixed word that has other wordings, and all of those."""
        return Phrases(it for file in self._files for word, others in file.words.items() for it in (word, *others))

    @cached_property
    def _words(self) -> dict[Stems, list[str]]:
        found: dict[Stems, list[str]] = {}
        for word, phrases in _merged(*(file.words for file in self._files)).items():
            found.setdefault(stems(word), []).extend(phrases)
        return found

    def _kept(self, kind: str, key: object, phrases: Iterable[str]) -> Phrases:
        if (kind, key) not in self._phrases:
            self._phrases[kind, key] = Phrases(phrases)
        return self._phrases[kind, key]


def _merged(*tables: _Table) -> _Table:
    merged: _Table = {}
    for table in tables:
        for key, phrases in table.items():
            merged.setdefault(key, []).extend(phrases)
    return merged


def _spelt_out(senses: _Table, *tables: _Table) -> _Table:
    """With each `@sense` replaced by its wordings."""
    return {
        key: [it for phrase in phrases for it in (senses[phrase[1:]] if phrase.startswith("@") else [phrase])]
        for key, phrases in _merged(*tables).items()
    }


def wordings_of(game: Game[Any]) -> Wordings:
    """A game without the file still has its verbs' own words, and the common wordings."""
    return _read(game.id, keeps_score=game.track == "score")


@cache
def _read(game_id: str, *, keeps_score: bool) -> Wordings:
    files = [
        read_data(COMMON, name, _File) for name in (["wordings", "score-wordings"] if keeps_score else ["wordings"])
    ]
    with suppress(UnknownName):  # a game that was handed over as an object has no folder
        folder = rulebook_folder(game_id)
        files += [read_data(folder, "wordings", _File)] if (folder / "wordings.toml").is_file() else []
    return Wordings(*files)
