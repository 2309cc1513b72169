"""A rulebook's full-text index in SQLite. Building one takes longer than a look-up may, so it is kept in a cache."""

import re
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from zlib import crc32

import msgspec

from referee.home import write_quietly
from referee.lookup.entries import Entry

_SCHEMA = """
CREATE TABLE facts(entries, vocabulary);
CREATE VIRTUAL TABLE wholes USING fts5(title, asks, text, content='', tokenize='porter unicode61');
CREATE VIRTUAL TABLE phrasings USING fts5(text, content='', tokenize='porter unicode61');
"""
# A phrasing's row number is its entry's times this, plus its own place.
PHRASINGS = 1000
COLUMN_WEIGHTS = (2.0, 1.0, 2.0)  # title, asks, text


class Index:
    """`wholes` has a row for each entry, and `phrasings` one for each title and each way of asking."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        entries, self._vocabulary = database.execute("SELECT * FROM facts").fetchone()
        self.entries = msgspec.msgpack.decode(entries, type=list[Entry])

    @classmethod
    def build(cls, entries: Sequence[Entry]) -> "Index":
        database = _database()
        database.executescript(_SCHEMA)
        wholes = [(row, entry.title, " ".join(entry.asks), entry.text) for row, entry in enumerate(entries)]
        phrasings = [
            (row * PHRASINGS + place, text)
            for row, entry in enumerate(entries)
            for place, text in enumerate((entry.title, *entry.asks))
        ]
        words = sorted(set(re.findall(r"[^\W_]+", " ".join(" ".join(row[1:]) for row in wholes).lower())))
        database.executemany("INSERT INTO wholes(rowid, title, asks, text) VALUES (?, ?, ?, ?)", wholes)
        database.executemany("INSERT INTO phrasings(rowid, text) VALUES (?, ?)", phrasings)
        database.execute("INSERT INTO facts VALUES (?, ?)", (msgspec.msgpack.encode(entries), " ".join(words)))
        database.commit()
        return cls(database)

    @classmethod
    def cached(cls, file: Path, stamp: str, entries: Callable[[], Sequence[Entry]]) -> "Index":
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

    def in_wholes(self, words: str) -> dict[int, float]:
        """The BM25 score of a word or phrase in each entry that has it."""
        query = "SELECT rowid, -bm25(wholes, ?, ?, ?) FROM wholes(?)"
        return dict(self._database.execute(query, (*COLUMN_WEIGHTS, f'"{words}"')))

    def in_phrasings(self, words: str) -> dict[int, float]:
        return dict(self._database.execute("SELECT rowid, -bm25(phrasings) FROM phrasings(?)", (f'"{words}"',)))


def _database() -> sqlite3.Connection:
    return sqlite3.connect(":memory:", check_same_thread=False)
