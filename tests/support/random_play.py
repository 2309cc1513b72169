"""Seeded games of legal moves, checked after every line. A game plugs in with a subclass of RandomPlay."""

import random
from abc import ABC, abstractmethod

from referee import Table
from referee.common.rule_questions import rulebook
from referee.engine.position import Position
from referee.games import find_game
from referee.storage.save import Save, decode, encode
from support import accepted, value

NAMES = ("Ann", "Bob", "Cy", "Dee", "Eve", "Fay")


class RandomPlay(ABC):
    game: str
    most_lines = 3000

    def __init__(self, seed, players=2, **options):
        self.random = random.Random(seed)
        self.table = Table.new(self.game, NAMES[:players], seed=seed, options=options)
        self.rules = rulebook(find_game(self.game)).by_id
        self.seen = []

    @abstractmethod
    def assert_conserved(self):
        """Every component of the box is in exactly one place, and every figure within its bounds."""

    def pick(self, moves):
        """The next line. Weigh the moves so that games end, or add lines that `moves` can't foresee."""
        return self.random.choice(moves)

    def get(self, path):
        return value(self.table, path)

    def play(self):
        """To the end of the game. Returns the table."""
        for _ in range(self.most_lines):
            if self.get("winners"):
                return self.table
            moves = accepted(self.table, "moves").value
            assert moves, f"dead end after {self.table.log[-5:]}"
            self.seen += [line for line in self.random.sample(moves, 1) if line not in self.seen]
            try:
                self._try_a_stale_line(moves)
                self._step(self.pick(moves))
            except Exception as failure:
                failure.add_note("the last lines:\n" + "\n".join(self.table.log[-12:]))
                raise
        raise AssertionError(f"no winner after {self.most_lines} lines")

    def _step(self, line):
        table, before = self.table, self.table.position.saved()
        checked = table.send(f"check {line}")
        assert table.position.saved() == before
        reply = accepted(table, line)
        rolled = table.position.state.rolls != before["state"]["rolls"]
        assert checked.status == ("ok" if rolled else reply.status), line
        self.assert_conserved()
        after = table.position.saved()
        self._assert_saving_changes_nothing(after)
        accepted(table, "undo")
        assert table.position.saved() == before, line
        accepted(table, "redo")
        assert table.position.saved() == after, line

    def _assert_saving_changes_nothing(self, saved):
        position = self.table.position
        read = decode(encode(Save(self.game, position.run.seed, saved)))
        loaded = Position.load(position.game, read.seed, read.position)
        assert loaded.saved() == saved
        assert (loaded.question and loaded.question.text) == (position.question and position.question.text)

    def _try_a_stale_line(self, moves):
        """A line that was legal once: if `check` turns it down now, so does the table, and nothing changes."""
        line, before = self.random.choice(self.seen), self.table.position.saved()
        checked = self.table.send(f"check {line}")
        if not checked.accepted:
            reply = self.table.send(line)
            assert line not in moves
            assert (reply.status, reply.rule) == (checked.status, checked.rule), line
            assert reply.status == "invalid" or reply.rule in self.rules, reply.text
        assert self.table.position.saved() == before
