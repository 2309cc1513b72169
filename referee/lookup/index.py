"""A rulebook's full-text index in SQLite. Building one takes longer than a look-up may, so it is kept in a cache."""

import re
import sqlite3
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from math import log
from pathlib import Path
from zlib import crc32

import msgspec
from msgspec.structs import astuple

from referee.home import write_quietly
from referee.lookup.closeness import Profile, Usage, profile, rarity, usages
from referee.lookup.english import filler, said_in, words_of
from referee.lookup.entries import RuleEntry

_SCHEMA = """
CREATE TABLE facts(entries, vocabulary);
CREATE TABLE names(name, row);
CREATE INDEX by_name ON names(name);
CREATE TABLE profiles(profile);
CREATE TABLE usages(stem PRIMARY KEY, rarity, share) WITHOUT ROWID;
CREATE VIRTUAL TABLE stemmer USING fts5(word, content='', tokenize='porter unicode61');
CREATE VIRTUAL TABLE stemmed USING fts5vocab(stemmer, 'instance');
CREATE VIRTUAL TABLE wholes USING fts5(title, asks, text, content='', tokenize='porter unicode61');
CREATE VIRTUAL TABLE phrasings USING fts5(text, content='', tokenize='porter unicode61');
"""
# A phrasing's row number is its entry's times this, plus its own place.
PHRASINGS = 1000
COLUMN_WEIGHTS = (2.0, 1.0, 2.0)  # title, asks, text
LEAST_WEIGHT, FTS5_LEAST_WEIGHT = 0.5, 1e-6


class Index:
    """`wholes` has a row for each entry, and `phrasings` one for each title and each way of asking."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        entries, self._vocabulary = database.execute("SELECT * FROM facts").fetchone()
        self.entries = msgspec.msgpack.decode(entries, type=list[RuleEntry])

    @classmethod
    def build(cls, entries: Sequence[RuleEntry]) -> "Index":
        database = _database()
        database.executescript(_SCHEMA)
        wholes = [(_plain(it.title), _plain(" ".join(it.asks)), _plain(it.text)) for it in entries]
        phrasings = [
            (row * PHRASINGS + place, _plain(text))
            for row, entry in enumerate(entries)
            for place, text in enumerate((entry.title, *entry.asks))
        ]
        words = sorted({word for texts in wholes for text in texts for word in text.split()})
        rows = [(row, *texts) for row, texts in enumerate(wholes)]
        database.executemany("INSERT INTO wholes(rowid, title, asks, text) VALUES (?, ?, ?, ?)", rows)
        database.executemany("INSERT INTO phrasings(rowid, text) VALUES (?, ?)", phrasings)
        database.execute("INSERT INTO facts VALUES (?, ?)", (msgspec.msgpack.encode(entries), " ".join(words)))
        names = [(it.title, row) for row, it in enumerate(entries)] + [(it.id, row) for row, it in enumerate(entries)]
        database.executemany("INSERT INTO names VALUES (?, ?)", ((_bare(name), row) for name, row in names))
        _add_profiles(database, entries, _stems(database, [*words, *filler()]))
        database.commit()
        return cls(database)

    @classmethod
    def cached(cls, file: Path, stamp: str, entries: Callable[[], Sequence[RuleEntry]]) -> "Index":
        """The index in that file if it has this stamp, else a new one. A cache that fails only costs time."""
        with suppress(OSError, ValueError, sqlite3.Error, msgspec.DecodeError):
            stamp_line, _, data = file.read_bytes().partition(b"\n")
            if stamp_line.decode() == f"{stamp} {crc32(data)}":
                database = _database()
                database.deserialize(data)
                return cls(database)
        index = cls.build(entries())
        with suppress(AttributeError):  # an old SQLite can't serialize
            data = index._database.serialize()
            write_quietly(file, f"{stamp} {crc32(data)}\n".encode() + data)
        return index

    @property
    def vocabulary(self) -> list[str]:
        words: list[str] = self._vocabulary.split()
        return words

    def named(self, name: str) -> list[RuleEntry]:
        """The entries with exactly this title or id, give or take case and punctuation."""
        rows = self._database.execute("SELECT row FROM names WHERE name = ? ORDER BY rowid", (_bare(name),))
        return [self.entries[row] for (row,) in rows]

    def stems(self, words: Iterable[str]) -> dict[str, str]:
        return _stems(self._database, list(words))

    def usage(self, stem: str) -> Usage:
        found = self._database.execute("SELECT rarity, share FROM usages WHERE stem = ?", (stem,)).fetchone()
        return Usage(*found or (rarity(0, len(self.entries)), 1))

    def profile(self, row: int) -> Profile:
        (data,) = self._database.execute("SELECT profile FROM profiles WHERE rowid = ?", (row,)).fetchone()
        return msgspec.msgpack.decode(data, type=Profile)

    def in_wholes(self, words: str) -> dict[int, float]:
        """The BM25 score of a word or phrase in each entry that has it.

        FTS5 gives no weight to one that half the entries have, such as a small game's main noun, so ours replaces it.
        """
        query = "SELECT rowid, -bm25(wholes, ?, ?, ?) FROM wholes(?)"
        found = self._database.execute(query, (*COLUMN_WEIGHTS, f'"{words}"')).fetchall()
        odds = (len(self.entries) - len(found) + 0.5) / (len(found) + 0.5)
        scale = (log(1 + odds) + LEAST_WEIGHT) / max(log(odds), FTS5_LEAST_WEIGHT)
        return {row: score * scale for row, score in found}

    def in_phrasings(self, words: str) -> dict[int, float]:
        return dict(self._database.execute("SELECT rowid, -bm25(phrasings) FROM phrasings(?)", (f'"{words}"',)))


def _bare(name: str) -> str:
    return "".join(words_of(name)).removeprefix("the")


def _plain(text: str) -> str:
    """Spelt as a question will be."""
    return " ".join(said_in(text))


def _stems(database: sqlite3.Connection, words: Sequence[str]) -> dict[str, str]:
    """As FTS5 cuts them. It has no call for that, so the words are indexed for a moment."""
    database.executemany("INSERT INTO stemmer(rowid, word) VALUES (?, ?)", enumerate(words))
    found = dict(database.execute("SELECT doc, term FROM stemmed"))
    database.execute("INSERT INTO stemmer(stemmer) VALUES ('delete-all')")
    return {word: found.get(row, word) for row, word in enumerate(words)}


def _add_profiles(database: sqlite3.Connection, entries: Sequence[RuleEntry], stems: Mapping[str, str]) -> None:
    def in_stems(texts: Iterable[str]) -> list[list[str]]:
        return [[stems.get(word, word) for word in said_in(text)] for text in texts]

    parts = [(in_stems((it.title, *it.asks)), in_stems(re.split("[.;] ", it.text))) for it in entries]
    usage = usages(parts, {stems[word] for word in filler()})
    profiles = (msgspec.msgpack.encode(profile(*each, usage)) for each in parts)
    database.executemany("INSERT INTO profiles(rowid, profile) VALUES (?, ?)", enumerate(profiles))
    database.executemany("INSERT INTO usages VALUES (?, ?, ?)", ((it, *astuple(usage[it])) for it in usage))


def _database() -> sqlite3.Connection:
    return sqlite3.connect(":memory:", check_same_thread=False)
