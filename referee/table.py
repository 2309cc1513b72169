"""The one door to a game: a line goes in, a reply comes out."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from referee.chance.dice import new_seed
from referee.changes import Change
from referee.engine.game import Game
from referee.engine.position import Position
from referee.engine.run import Run
from referee.english import shown
from referee.errors import Invalid
from referee.games import find_game
from referee.interpreter.draft import Draft
from referee.interpreter.status import status_line
from referee.language.names import resolve
from referee.record import GameRecord, Subscriber
from referee.reply import Reply
from referee.setup.options import Setup
from referee.sitting import Sitting
from referee.storage.files import SaveFile
from referee.storage.log import LogEntry

FileName = str | os.PathLike[str]


class Table:
    """A game in progress. Start one with `new`, or go on with one by `open`. Threads may share it and its seats."""

    def __init__(self, record: GameRecord) -> None:
        self._record = record
        self._seats: list[Sitting] = []
        self.host = Sitting(record, None)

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
        seed = new_seed() if seed is None else seed
        state = setup.set_up(player_names(setup.game, players), seed)
        run = Run(setup.game, state, seed)
        record = GameRecord(Position(run), None if save is None else SaveFile(save))
        record.notices[:0] = setup.notices(state)
        record.create_file()
        return cls(record)

    @classmethod
    def open(cls, save: FileName) -> "Table":
        """Goes on with a saved game. Raises BadFile, with the cause, and never touches a file that it can't read."""
        file = SaveFile(save)
        return cls(GameRecord.read(file, file.read()))

    @property
    def game(self) -> str:
        """The game's id."""
        return self.position.game.id

    @property
    def players(self) -> list[str]:
        names: list[str] = self.position.state.names
        return names

    @property
    def active(self) -> str:
        """Who has to act."""
        return self.position.active

    @property
    def path(self) -> Path | None:
        return self._record.path

    @property
    def log(self) -> list[str]:
        """The accepted lines, as everybody may read them."""
        return [entry.line for entry in self.entries]

    @property
    def entries(self) -> tuple[LogEntry, ...]:
        """The accepted lines as data, secrets included."""
        return self._record.log

    @property
    def version(self) -> int:
        """Rises with every change, `undo` included."""
        return self._record.version

    @property
    def position(self) -> Position[Any]:
        return self._record.position

    def sit(self, player: str) -> Sitting:
        """That player's seat, the same one each time. Raises Invalid for a name that isn't at the table."""
        with self._record.held():
            name = resolve(player, self.players, "player")
            if all(seat.player != name for seat in self._seats):
                self._seats.append(Sitting(self._record, name))
            return next(seat for seat in self._seats if seat.player == name)

    def send(self, line: str) -> Reply:
        """Answers one line of the host's. An accepted line is on disk by then; any other changes nothing."""
        return self.host.send(line)

    def subscribe(self, subscriber: Subscriber) -> Callable[[], None]:
        """Calls `subscriber(version)` after each change, in the thread that made it. Returns how to unsubscribe."""
        return self._record.subscribe(subscriber)

    def changes(self, since: int = -1) -> list[Change]:
        """The changes after that version, oldest first. Only the last 50 that this table has seen are known."""
        with self._record.held():
            return [it for it in self._record.changes if it.version > since]

    def held(self) -> AbstractContextManager[None]:
        """Keeps other threads out, so that several calls find the same game."""
        return self._record.held()

    def copy(self) -> "Table":
        """The game as it stands, in memory and with a lock of its own, so that a long sum on it holds nobody up."""
        with self._record.held():
            return Table(self._record.copy())

    def refresh(self) -> None:
        """Takes in what another program has written to the save, as `send` and `view` do first. Raises BadFile."""
        with self._record.held():
            self._record.catch_up()

    def opening(self) -> Reply:
        """How to set the table up, or once a line has been played, a recap."""
        return self.host.opening()

    def status(self, width: int | None = None) -> str:
        """One line: who has to act, the round and phase, and the scores. It is shortened to fit a `width`."""
        with self._record.held():
            return status_line(self.position, width)

    def report(self) -> str:
        """The game so far as one HTML page, with nothing secret."""
        from referee.report.page import report

        with self._record.held():
            return report(self.draft())

    def draft(self) -> Draft:
        """The game as the host finds it, to try lines on or to read its history. Nothing done to it counts."""
        return self.host.draft()
