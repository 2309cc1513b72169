"""The one door to a game: a line goes in, a reply comes out."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from referee.blocks import Block, Grid, Line
from referee.chance.dice import new_seed
from referee.engine.game import Game
from referee.engine.position import Position
from referee.engine.run import Run
from referee.english import shown
from referee.errors import BadFile, Invalid, RefereeError, Refused
from referee.games import find_game
from referee.interpreter.draft import Draft, Memory, asking, closing
from referee.interpreter.lines import perform
from referee.interpreter.redaction import may_hold_secret
from referee.interpreter.status import status_line
from referee.language.commands import tidy
from referee.reply import Reply
from referee.setup.options import Setup, tracked
from referee.storage.files import SaveFile
from referee.storage.save import LogEntry, Save, decode, encode
from referee.verbs import TABLE_VERBS

FileName = str | os.PathLike[str]
MOST_RETRIES = 50
RECAP_LINES = 3


class Table:
    """A game in progress. Start one with `new`, or go on with one by `open`."""

    def __init__(self, position: Position[Any], file: SaveFile | None) -> None:
        self.position, self.memory = position, Memory()
        self._file, self._on_disk = file, b""
        self._log: tuple[LogEntry, ...] = ()
        self._undone: tuple[LogEntry, ...] = ()
        self._notices: list[Block] = list(position.run.told)

    @classmethod
    def new(
        cls,
        game: str | Game[Any],
        players: Sequence[str],
        *,
        save: FileName | None = None,
        seed: int | None = None,
        options: Mapping[str, object] | Sequence[str] = (),
    ) -> "Table":
        """Starts a game, with the players in turn order. Without `save` it lives in memory alone.

        Raises a RefereeError for an unknown game or option, unusable players, or a file that exists.
        """
        from referee.setup.players import player_names

        pairs = [f"{key}={shown(it)}" for key, it in options.items()] if isinstance(options, Mapping) else options
        setup = Setup(find_game(game) if isinstance(game, str) else game, pairs)
        if seed is not None and abs(seed) >= 2**63:
            raise Invalid("The seed is too large: it has at most 18 digits.")
        state = setup.set_up(player_names(setup.game, players))
        run = Run(setup.game, state, new_seed() if seed is None else seed)
        table = cls(Position(run), None if save is None else SaveFile(save))
        table._notices[:0] = setup.notices(state)
        if table._file:
            table._on_disk = _encoded(table.position, (), ())
            table._file.create(table._on_disk)
        return table

    @classmethod
    def open(cls, save: FileName) -> "Table":
        """Goes on with a saved game. Raises BadFile, with the cause, and never touches a file that it can't read."""
        file = SaveFile(save)
        return cls._read(file, file.read())

    @classmethod
    def _read(cls, file: SaveFile, data: bytes) -> "Table":
        try:
            save = decode(data)
            table = cls(Position.load(tracked(find_game(save.game), save.track), save.seed, save.position), file)
        except (ValueError, Invalid) as error:
            raise file.unreadable(str(error)) from None
        table._on_disk, table._log, table._undone = data, save.log, save.undone
        return table

    @property
    def game(self) -> str:
        """The game's id."""
        return self.position.game.id

    @property
    def players(self) -> list[str]:
        names: list[str] = self.position.state.names
        return names

    @property
    def path(self) -> Path | None:
        return self._file.path if self._file else None

    @property
    def log(self) -> list[str]:
        """The accepted lines."""
        return [entry.line for entry in self._log]

    def send(self, line: str) -> Reply:
        """Answers one line of the table language. An accepted line is on disk by then; any other changes nothing."""
        draft = None
        try:
            line = tidy(line)
            for _ in range(MOST_RETRIES):
                self._catch_up()
                draft, before = self.draft(), self.position
                perform(draft, line)
                if not draft.changed or self._keep(draft):
                    return self._accept(draft, before)
            raise BadFile(f"Another program keeps writing to {self.path}. Type the line again.")
        except RefereeError as error:
            return self._turn_down(line, error, draft)

    def opening(self) -> Reply:
        """How to set the table up, or once a line has been played, a recap."""
        game, state = self.position.game, self.position.state
        blocks: list[Block] = [Line(f"{game.title}: {self.position.scores}", "heading")]
        blocks += [Line(entry.line, "hint") for entry in self._log[-RECAP_LINES:]]
        for block in () if self._log else game.introduce(state):
            blocks.append(Grid([("[ ]", block.text)]) if isinstance(block, Line) and block.tone == "hands" else block)
        blocks += [*self._take_notices(), *(closing(self.position) or (game.outlook(state) if self._log else []))]
        return Reply(status="asks" if self.position.question else "ok", blocks=blocks)

    def status(self, width: int | None = None) -> str:
        """One line: who has to act, the round and phase, and the scores. It is shortened to fit a `width`."""
        return status_line(self.position, width)

    def draft(self) -> Draft:
        """The game as it stands, to try lines on or to read its history. Nothing done to it counts."""
        return Draft(self.position, self._log, self._undone, self.memory, TABLE_VERBS)

    def _catch_up(self) -> None:
        """Takes in what another program, or a person with an editor, has written to the save."""
        if self._file and (data := self._file.read()) != self._on_disk:
            newer = self._read(self._file, data)
            self.position, self._log, self._undone = newer.position, newer._log, newer._undone
            last = f" Its last line: {self._log[-1].line}" if self._log else ""
            self._notices = [
                Line(f"The save was changed elsewhere, and is read anew.{last}", "warning"),
                *newer._notices,
            ]
            self._on_disk, self.memory = data, Memory()

    def _keep(self, draft: Draft) -> bool:
        draft.close_entry()
        if self._file:
            data = _encoded(draft.position, draft.log, draft.undone)
            if not self._file.replace(self._on_disk, data):
                return False
            self._on_disk = data
        self.position, self._log, self._undone = draft.position, draft.log, draft.undone
        return True

    def _accept(self, draft: Draft, before: Position[Any]) -> Reply:
        reply = draft.reply
        reply.blocks[:0] = self._take_notices()
        if draft.changed:
            for deed in draft.deeds:
                try:
                    deed()
                except RefereeError as error:
                    reply.blocks.append(Line(str(error), "warning"))
            reply.blocks += [Line(text, "warning") for text in self.position.advice if text not in before.advice]
            reply.blocks += closing(self.position)
            reply.status = "asks" if self.position.question else "ok"
        self.memory = draft.memory
        return reply

    def _turn_down(self, line: str, error: RefereeError, draft: Draft | None) -> Reply:
        reply = Reply.turning_down(error)
        reply.blocks[:0] = self._take_notices()
        reply.secret = bool(draft and draft.reply.secret) or may_hold_secret(self.position, line)
        if isinstance(error, Refused):
            nested = draft and draft.depth  # a bare `force` never means a line that was only checked, or forced
            if nested:
                self.memory = Memory(self.memory.refused, error.rule, secret=self.memory.secret)
            else:
                self.memory = Memory(line, error.rule, secret=reply.secret)
            overrule = ", and `force` overrules it" if error.forcible else ""
            reply.blocks.append(Line(f"Nothing changed. `why` gives the rule{overrule}.", "tip"))
        if not isinstance(error, BadFile):
            reply.blocks += asking(self.position)
        return reply

    def _take_notices(self) -> list[Block]:
        notices, self._notices = self._notices, []
        return notices


def _encoded(position: Position[Any], log: tuple[LogEntry, ...], undone: tuple[LogEntry, ...]) -> bytes:
    return encode(Save(position.game.id, position.run.seed, position.saved(), log, undone, position.game.track))
