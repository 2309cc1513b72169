"""Seeded games whose moves are built by steps, and checked after every line.

A game plugs in with a subclass of RandomPlay.
"""

import random
import runpy
from abc import ABC, abstractmethod
from collections import Counter, defaultdict

from referee import Table
from referee.engine.paths import find, plain
from referee.engine.position import Position
from referee.engine.questions import ANSWERS
from referee.errors import Refused
from referee.games import find_game
from referee.interpreter.lines import perform
from referee.interpreter.shorthand import with_its_verb
from referee.language.keys import fields_of
from referee.moves.lookahead import would_stand
from referee.moves.speaker import Speaker
from referee.rules.questions import rulebook
from referee.storage.save import Save, decode, encode
from support import ROOT, accepted
from support.drawing import Drawing

NAMES = ("Ann", "Bob", "Cy", "Dee", "Eve", "Fay")
MOST_STEPS = 60
LARGEST_TYPED = 30
LIKING_FOR_NEW_VERBS = 10
HASTE = 300


class RandomPlay(ABC):
    """`weights` says how likely each verb is, so that games end. `reached` gathers the verbs that were played."""

    game: str
    most_lines = 3000
    patience = most_lines  # the lines after which players mostly pass
    most_players = len(NAMES)
    plays_to_the_end = True  # or else the long runs leave it out
    weights = {}
    usual_weight = 4
    stopping = 0.7  # the chance of sending a complete line that could go on

    def __init__(self, seed, players=2, **options):
        self.random = random.Random(seed)
        self.table = Table.new(self.game, NAMES[:players], seed=seed, options=options)
        self.rules = rulebook(find_game(self.game)).by_id
        self.seen, self.reached, self.played = [], set(), 0
        self.misses = defaultdict(Counter)
        self.idle = set()  # the verbs that have changed nothing since the last one that did, as `attack 0` does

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

    def weight(self, player, verb):
        weight = self.weights.get(verb, self.usual_weight)
        return weight if verb in self.reached else weight * LIKING_FOR_NEW_VERBS

    def pick(self, options):
        """One of a step's options. They are not yet tried, so if it is illegal, another is picked from the rest."""
        return self.random.choice(options)

    def steering(self):
        """A line for the host to send before the next move, where chance alone would not end the game."""
        return

    def get(self, path):
        """As the verb `get` would, but without the cost of a line."""
        position = self.table.position
        return plain(find(position.game.paths, path, position.state).read(position.state, position.question))

    def play(self, scrutiny=1):
        """To the end of the game. Returns the table.

        `scrutiny` is the share of lines that get every check. The others are only checked for what is conserved.
        """
        for _ in range(self.most_lines):
            if self.get("winners"):
                return self.table
            self.play_a_line(scrutiny)
        raise AssertionError(f"no winner after {self.most_lines} lines")

    def play_a_line(self, scrutiny):
        self.played += 1
        before = self.table.position
        try:
            seat, line = (self.table.host, line) if (line := self.steering()) else self._built()
            if scrutiny == 1 or self.random.random() < scrutiny:
                self._check_the_listings(seat, line)
                self._step_there_and_back(seat, line)
            else:
                accepted(seat, line)
                self.assert_conserved()
        except Exception as failure:
            failure.add_note("the last lines:\n" + "\n".join(self.table.log[-12:]))
            raise
        is_idle = self.table.position.state == before.state and not self.table.position.question
        self.idle = self.idle | {line.split()[0]} if is_idle else set()

    def _built(self):
        """A seat and its move. Verbs are drawn until one has a step, which spares finding all that have.

        One that has had none at such a moment is drawn ever more seldom.
        """
        position, starts = self.table.position, {}
        question = position.question and position.question.rule
        misses = self.misses[position.game.phase(position.state), position.active, question]
        for seat in (*map(self.table.sit, self.table.players), self.table.host):
            speaker = Speaker(seat.draft())
            for verb in speaker.words:
                if not speaker.must_wait(verb) and (weight := self.weight(seat.player, verb) * self._haste(verb)):
                    weight /= (1 + misses[seat.player, verb]) ** 2
                    weight /= HASTE if verb in self.idle else 1
                    starts[seat, verb] = weight if seat.player else weight / 100  # for what only the host may type
        while starts:
            ((seat, verb),) = self.random.choices(list(starts), list(starts.values()))
            if (line := self._finished(seat.draft(), verb)) and not self._is_barred_by_a_secret(seat, line):
                self.reached.add(verb)
                return seat, line
            del starts[seat, verb]
            misses[seat.player, verb] += 1
        raise AssertionError("nobody has a move")

    def _is_barred_by_a_secret(self, seat, line):
        """The steps can't tell what another's secret would refuse, and `check` says so."""
        try:
            perform(seat.draft(), line)
        except Refused:
            return "What follows depends" in seat.send(f"check {line}").text
        return False

    def _haste(self, verb):
        """Asides pile up in an open question, and each trial repeats them all. And a long game is hurried on."""
        position = self.table.position
        if position.question and not position.question.gives_way:
            return HASTE if verb in (*ANSWERS, *position.question.verbs) else 1
        return HASTE if self.played > self.patience and verb in position.game.ending_verbs else 1

    def _finished(self, draft, verb):
        """Empty if the verb has no move, or only one that needs an override."""
        text = verb
        for _ in range(MOST_STEPS):
            complete = would_stand(draft, text)
            if complete and self.random.random() < self.stopping:
                return text
            step = Drawing(draft, text)
            typed = step.typed()
            if typed and self.random.random() < 0.3:
                text = self._typed(step, typed)
            elif option := step.drawn(self.pick, self.random, may_override=text != verb or complete or typed):
                text = option.text
            elif complete:
                return text
            elif typed:
                text = self._typed(step, typed)
            else:
                assert text == verb, f"`{text}` is a dead end"
                return ""
        raise AssertionError(f"`{text}` never ends")

    def _typed(self, step, typed):
        """The example, or a number of the range if that has no gap there."""
        if typed.kind == "number" and (least := max(typed.least, -LARGEST_TYPED)) <= min(typed.most, LARGEST_TYPED):
            number = self.random.randint(least, min(typed.most, LARGEST_TYPED))
            if step.takes(number):
                return f"{typed.before}{number}"
        return typed.before + typed.example

    def _check_the_listings(self, seat, line):
        """The first step has the verb, the last is complete, and `moves` has only what would stand."""
        assert seat.next(line).complete, line
        if seat.player:
            spelt_out = with_its_verb(self.table.position, line, seat.player)  # a verb may also be a bare answer
            assert spelt_out.split()[0] in [option.label for option in seat.next().options], line
        moves = accepted(self.table, "moves").value
        for listed in self.random.sample(moves, min(len(moves), 1)):
            assert self.table.send(f"check {listed}").accepted, listed
            self.seen += [] if listed in self.seen else [listed]
        if self.seen:
            self._try_a_stale_line(moves)

    def _step_there_and_back(self, seat, line):
        table, before = self.table, self.table.position.saved()
        checked = accepted(seat, f"check {line}")
        assert table.position.saved() == before
        reply = accepted(seat, line)
        assert checked.status == reply.status or "What follows depends" in checked.text, line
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
    players = (it for it in found if isinstance(it, type) and issubclass(it, RandomPlay) and it is not RandomPlay)
    return list({it.__name__: it for it in players if it.plays_to_the_end}.values())
