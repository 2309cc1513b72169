"""The scenarios again, with each line sent by its player's seat. Only corrections and overruling may need the host."""

import re
import shlex
from contextlib import suppress

import pytest

from referee import RefereeError, Reply, Table
from referee.engine.questions import Roll
from referee.engine.seats import Sender
from referee.engine.verbs import in_scope, parse
from referee.interpreter.lines import perform
from referee.interpreter.vocabulary import cut
from referee.record import GameRecord
from support import ROOT, accepted

# A mending rewrites the log that is followed here, so core/test_mending.py has the seats' part in those.
SCENARIOS = sorted(it for it in (ROOT / "tests" / "scenarios").glob("*/*.txt") if it.parent.name != "mending")
MARKS = ("#", "!", "!!", "=", "~", "$", "$!", "$=")
CORRECTING = ("set", "recount", "define", "keep")


class SeatedReplay:
    """`hosted` plays each line as typed, and its log says whose commands those were. `seated` must keep up with it."""

    def __init__(self, words):
        game, *rest = shlex.split(words)
        players, options = [it for it in rest if "=" not in it], [it for it in rest if "=" in it]
        self.reply, self.owed = Reply(), []
        self.hosted, self.seated = (Table.new(game, players, seed=1, options=options) for _ in range(2))

    def play(self, line):
        version, count = self.hosted.version, len(self.hosted.entries)
        undone = self.hosted.draft().undone
        accepted(self.hosted, line)
        if self.hosted.version == version:
            return
        questions = (table.position.question for table in (self.hosted, self.seated))
        doubts_the_host = any(it and it.rule == "pace" for it in questions)  # a seat's `pass` is plainly its own
        if doubts_the_host or len(self.hosted.entries) != count + 1 or (undone and "redo" in line) or "undo" in line:
            self.seated = Table(GameRecord(self.hosted.position, None))
            return
        for command in self.hosted.entries[-1].commands:
            if command.text:
                self._send(command)
                if len(self.seated.entries[-1].commands) > 1:  # it released a held line, which is the rest
                    break
        self._take_owed_offers()
        assert self.seated.position.state == self.hosted.position.state

    def _send(self, command):
        table = self.seated
        line = f"force {command.text}" if command.forced else command.text
        as_typed = f"{command.speaker}: {line}" if command.speaker else line
        if command.speaker not in table.players:  # nobody, or a side that is nobody's
            line = as_typed
        if self._ends_for_everybody(command):
            accepted(table, as_typed)
            return
        is_the_hosts = self._is_the_hosts(command)
        if command.player and not is_the_hosts and not self._is_the_tables(command):
            self._assert_nobody_else_can(command.player, command.text)
        if not self._is_accepted_from_seats(command, line):
            is_the_hosts |= self.reply.rule == "pace"  # only the host's move ends what others are still doing
            assert is_the_hosts or self._passes_over_untold_dice(command), f"{as_typed}: {self.reply.text}"
            accepted(table, as_typed)

    def _ends_for_everybody(self, command):
        """At the Senate game's brisk pace, a seat's `end` is only for its own part."""
        is_brisk = getattr(self.seated.position.state, "is_brisk", False)
        return is_brisk and command.text == "end" and not command.speaker

    def _is_accepted_from_seats(self, command, line):
        table = self.seated
        if command.player:
            return self._is_accepted_from(command.player, line)
        asked = [name for name in table.players if table.position.question_for(name)]
        if (
            asked and table.position.question.rule == "offers" and line in ("yes", "no", "end")
        ):  # one answer for all who have an offer
            self.owed = [(name, line) for name in asked]
            self._take_owed_offers()
            return len(self.owed) < len(asked)
        likeliest_first = sorted(table.players, key=lambda name: name != table.active)
        return any(table.sit(name).send(line).accepted for name in likeliest_first)

    def _take_owed_offers(self):
        """A player's offer waits while the one before it asks for its target."""
        table = self.seated
        while self.owed and table.position.question and table.position.question.rule == "offers":
            name, line = self.owed.pop(0)
            if table.position.question_for(name):
                accepted(table.sit(name), line)

    def _is_accepted_from(self, player, line):
        """At one keyboard, an action declines the others' optional questions. Here they decline them first."""
        table = self.seated
        self.reply = table.sit(player).send(line)
        while self.reply.rule == "open-question":
            others = (name for name in table.players if name != player and table.position.question_for(name))
            if not any(table.sit(name).send("no").accepted for name in others):
                break
            self.reply = table.sit(player).send(line)
        return self.reply.accepted

    def _passes_over_untold_dice(self, command):
        question = self.seated.position.question
        return isinstance(question, Roll) and question.gives_way and question.who != command.player

    def _sender(self, command):
        position = self.seated.position
        read, _ = cut(position, command.text)
        with suppress(RefereeError):
            if forms := in_scope(position.game.verbs, read.verb, position.state):
                return parse(forms, read.arguments, position.state)[0].sent_by
        return None

    def _is_the_tables(self, command):
        """Also what does the same whoever types it: naming a card that is drawn, or claiming an event's option."""
        names_the_due_card = command.text.startswith("market ") and self.seated.position.state.cards.market_due
        is_anybodys = names_the_due_card or re.match(
            r"note |claim \d|mission (?!.* (met|done)$)|card .* for all$", command.text
        )
        return is_anybodys or self._sender(command) is Sender.TABLE

    def _is_the_hosts(self, command):
        corrects = command.text.split()[0] in CORRECTING or command.correction
        for_all = command.text.startswith(("drop ", "ethnicity ")) and not command.player
        return corrects or for_all or command.forced or command.overruled or self._sender(command) is Sender.HOST

    def _assert_nobody_else_can(self, player, text):
        """Another seat may type the same words for itself, but they never do what they do for this player."""
        outcomes = {name: self._outcome(name, text) for name in self.seated.players}
        if "was settled as its bids were opened" in str(outcomes[player]):  # it only repeats what all have seen
            return
        alike = [name for name, outcome in outcomes.items() if outcome and outcome == outcomes[player]]
        assert alike in ([player], []), f"{text} is {player}'s"

    def _outcome(self, name, text):
        draft = self.seated.sit(name).draft()
        try:
            perform(draft, f"force {text}")
        except RefereeError:
            return None
        return draft.state, draft.position.waiting_for, draft.reply.blocks


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_seats_can_play_the_scenario_and_only_their_own_part(path, without_advice):
    for number, line in enumerate(map(str.strip, path.read_text(encoding="utf-8").splitlines()), 1):
        mark, _, rest = line.partition(" ")
        try:
            if mark == "game":
                replay = SeatedReplay(rest)
            elif mark == "!":
                replay.hosted.send(rest)  # for a bare `force`
            elif line and mark not in MARKS and not line.startswith("#"):
                replay.play(line)
        except Exception as failure:
            failure.add_note(f"at {path.name}:{number}: {line}")
            raise
