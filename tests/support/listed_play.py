"""Seeded games of legal moves, checked after every line. A game plugs in with a subclass of RandomPlay."""

import random
import runpy
from abc import ABC, abstractmethod

from referee import Table
from referee.engine.paths import find, plain
from referee.engine.position import Position
from referee.games import find_game
from referee.interpreter.trying import objection
from referee.language.keys import fields_of
from referee.moves.listing import candidates
from referee.rules.questions import rulebook
from referee.storage.save import Save, decode, encode
from support import ROOT, accepted

NAMES = ("Ann", "Bob", "Cy", "Dee", "Eve", "Fay")
MOST_TRIES = 200


class RandomPlay(ABC):
    game: str
    most_lines = 3000
    most_players = len(NAMES)

    def __init__(self, seed, players=2, **options):
        self.random = random.Random(seed)
        self.table = Table.new(self.game, NAMES[:players], seed=seed, options=options)
        self.rules = rulebook(find_game(self.game)).by_id
        self.seen, self.thorough = [], True

    @classmethod
    def at_random(cls, seed):
        """For long runs: ready to play, with any number of players and any choice of the game's options."""
        dice, game = random.Random(-seed), find_game(cls.game)
        keys = fields_of(game.options).items()
        options = {name: dice.choice(key.choices) for name, key in keys if key.choices and dice.random() < 0.3}
        players = dice.choice([count for count in game.seats if count <= cls.most_players])
        return cls.prepared(seed, players, options)

    @classmethod
    def prepared(cls, seed, players, options):
        """Override it to drop options that don't go together, or to give the game a head start."""
        return cls(seed, players, **options)

    @abstractmethod
    def assert_conserved(self):
        """Every component of the box is in exactly one place, and every figure within its bounds."""

    def pick(self, moves):
        """The next line. Weigh the moves so that games end, or add lines that `moves` can't foresee."""
        return self.random.choice(moves)

    def get(self, path):
        """As the verb `get` would, but without the cost of a line."""
        position = self.table.position
        return plain(find(position.game.paths, path, position.state).read(position.state, position.question))

    def allowed(self, lines):
        """For `pick`, which in a quick turn may give any line, since it is asked again if that is illegal."""
        return [line for line in lines if not (self.thorough and objection(self.table.position, line))]

    def play(self, scrutiny=1):
        """To the end of the game. Returns the table.

        `scrutiny` is the share of lines that get every check. The others are many times quicker: they are only checked
        for what is conserved.
        """
        for _ in range(self.most_lines):
            if self.get("winners"):
                return self.table
            self.play_a_line(scrutiny)
        raise AssertionError(f"no winner after {self.most_lines} lines")

    def play_a_line(self, scrutiny):
        self.thorough = scrutiny == 1 or self.random.random() < scrutiny
        try:
            self._step(self._from_moves() if self.thorough else self._from_candidates())
        except Exception as failure:
            failure.add_note("the last lines:\n" + "\n".join(self.table.log[-12:]))
            raise

    def _from_moves(self):
        moves = accepted(self.table, "moves").value
        assert moves, "a dead end"
        self.seen += [line for line in self.random.sample(moves, 1) if line not in self.seen]
        self._try_a_stale_line(moves)
        return self.pick(moves)

    def _from_candidates(self):
        """Tries only the lines that are picked, where `moves` tries them all."""
        lines = candidates(self.table.position)
        for _ in range(MOST_TRIES):
            line = self.pick(lines)
            if not objection(self.table.position, line):
                return line
            lines = [other for other in lines if other != line]
            assert lines, "a dead end"
        self.thorough = True
        return self._from_moves()

    def _step(self, line):
        if self.thorough:
            self._step_there_and_back(line)
        else:
            accepted(self.table, line)
            self.assert_conserved()

    def _step_there_and_back(self, line):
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


def players_in(game, pattern):
    """The subclasses of RandomPlay in those of the game's tests."""
    files = (ROOT / "tests" / "games" / game.id.replace("-", "_")).rglob(pattern)
    found = (thing for file in sorted(files) for thing in runpy.run_path(str(file)).values())
    return [it for it in found if isinstance(it, type) and hasattr(it, "at_random") and it.__name__ != "RandomPlay"]
