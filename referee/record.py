"""The one copy of a game that all its seats share: the position, the log, and the file that holds them."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import Any

from referee.blocks import Block, Line
from referee.changes import Change, Stage
from referee.engine.position import Position
from referee.english import plural
from referee.errors import BadFile, Invalid
from referee.games import BrokenGame, blaming_package, find_game
from referee.setup.options import tracked
from referee.storage.copies import is_ahead
from referee.storage.files import SaveFile
from referee.storage.log import LogEntry
from referee.storage.save import Save, decode, encode

Subscriber = Callable[[int], object]
_Entries = tuple[LogEntry, ...]
CHANGES_KEPT = 50


class GameRecord:
    """Read and change it only within `held`.

    `notices` are for each seat to show once. They are replaced whenever the file is read anew, which `readings` counts.
    `alerts` say where lines were set aside. They only grow, so that no seat misses one.
    """

    def __init__(self, position: Position[Any], file: SaveFile | None) -> None:
        self.position, self.file = position, file
        self.log: _Entries = ()
        self.undone: _Entries = ()
        self.version = self.readings = 0
        self.notices: list[Block] = list(position.run.told)
        self.alerts: list[Block] = []
        self.changes: deque[Change] = deque(maxlen=CHANGES_KEPT)
        self._on_disk = b""
        self._backup_is_checked = False
        self._lock = RLock()
        self._subscribers: dict[object, Subscriber] = {}

    @classmethod
    def read(cls, file: SaveFile, data: bytes) -> "GameRecord":
        """Raises BadFile."""
        try:
            save = decode(data)
            game = find_game(save.game)
            with blaming_package(game.id, "it fails on a save", ValueError, Invalid):
                record = cls(Position.load(tracked(game, save.track), save.seed, save.position), file)
        except BrokenGame:
            raise  # the save itself may be sound
        except (ValueError, Invalid) as error:
            raise file.unreadable(str(error)) from None
        record._on_disk, record.log, record.undone, record.version = data, save.log, save.undone, save.version
        return record

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None

    @property
    def has_renamed(self) -> bool:
        return any(command.former for entry in (*self.log, *self.undone) for command in entry.commands)

    def create_file(self) -> None:
        if self.file:
            self._on_disk = _encoded(self.position, self.log, self.undone, self.version)
            self.file.create(self._on_disk)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keeps other threads out. Subscribers hear of a change afterwards, so that they can read the game."""
        changed_to = None
        try:
            with self._lock:
                before = self.version
                try:
                    yield
                finally:
                    changed_to = None if self.version == before else self.version
        finally:
            if changed_to is not None:
                self._announce(changed_to)

    def catch_up(self) -> None:
        """Takes in what another program, or a person with an editor, has written to the save."""
        if not self.file:
            return
        try:
            if (data := self.file.read()) == self._on_disk:
                return
            newer = self.read(self.file, data)
        except BadFile as error:
            raise self._with_own_copy(self.file, error) from None
        if lost := _lines(self.log) - _lines((*newer.log, *newer.undone)):
            self._alert(f"{plural(lost.total(), 'line')} played here", self.file.set_aside(self._on_disk))
        before = self._stage
        self.position, self.log, self.undone, self._on_disk = newer.position, newer.log, newer.undone, data
        self.version, self.readings = max(self.version + 1, newer.version), self.readings + 1
        self.changes.append(Change(self.version, before, self._stage, elsewhere=True))
        last = f" Its last line: {self.log[-1].line}" if self.log else ""
        self.notices = [Line(f"The save was changed elsewhere, and is read anew.{last}", "warning"), *newer.notices]

    def _with_own_copy(self, file: SaveFile, error: BadFile) -> BadFile:
        """For a save that is gone or damaged: this program may hold the only copy of the last line."""
        try:
            copy = file.set_aside(self._on_disk)
        except BadFile:
            return error
        return BadFile(f"{error} The game with every line played here is set aside in {copy}")

    def _alert(self, lacking: str, copy: Path) -> None:
        text = f"Another copy has replaced the save, and it lacks {lacking}. The game as it was is set aside in {copy}"
        self.alerts.append(Line(f"{text} - copy that over the save to go on from there.", "warning"))
        self._backup_is_checked = True

    def keep(
        self, position: Position[Any], log: _Entries, undone: _Entries, seat: str | None, told: Sequence[Block]
    ) -> bool:
        """Saves a change and adopts it. Does neither if another program has written since `catch_up`."""
        if self.file:
            if not self._backup_is_checked and is_ahead(self.file.backup, self.file.path):
                self._alert("lines that its backup has", self.file.set_backup_aside())
            self._backup_is_checked = True
            data = _encoded(position, log, undone, self.version + 1)
            if not self.file.replace(self._on_disk, data):
                return False
            self._on_disk = data
        before = self._stage
        self.position, self.log, self.undone, self.version = position, log, undone, self.version + 1
        self.changes.append(Change(self.version, before, self._stage, seat, told))
        return True

    @property
    def _stage(self) -> Stage:
        return Stage(self.position, self.log, self.undone)

    def copy(self) -> "GameRecord":
        """In memory, and sharing nothing that playing changes."""
        position = self.position
        copy = GameRecord(Position.load(position.game, position.run.seed, position.saved()), None)
        copy.log, copy.undone, copy.version, copy.notices = self.log, self.undone, self.version, []
        return copy

    def subscribe(self, subscriber: Subscriber) -> Callable[[], None]:
        key = object()

        def unsubscribe() -> None:
            with self._lock:
                self._subscribers.pop(key, None)

        with self._lock:
            self._subscribers[key] = subscriber
        return unsubscribe

    def _announce(self, version: int) -> None:
        with self._lock:
            subscribers = list(self._subscribers.values())
        for subscriber in subscribers:
            try:
                subscriber(version)
            except Exception:  # the line is saved, so its sender must get the reply
                import logging

                logging.getLogger("referee").exception("A subscriber failed at version %d.", version)


def _lines(entries: _Entries) -> Counter[object]:
    """What tells one logged line from another, whether or not it is undone."""
    return Counter((entry.time, entry.line) for entry in entries)


def _encoded(position: Position[Any], log: _Entries, undone: _Entries, version: int) -> bytes:
    game = position.game
    return encode(Save(game.id, position.run.seed, position.saved(), log, undone, game.track, version))
