"""Reading and writing a save so that no crash, full disk or second program loses a line."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from referee import disk
from referee.errors import BadFile
from referee.storage.copies import backup_advice, set_aside
from referee.storage.locking import locked

LARGEST_FILE = 50_000_000


class SaveFile:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(os.path.realpath(os.path.expanduser(path)))
        self.backup = Path(f"{self.path}.bak")

    def read(self) -> bytes:
        try:
            if self.path.stat().st_size > LARGEST_FILE or not self.path.is_file():
                raise self.unreadable(f"it is not a file of at most {LARGEST_FILE // 1_000_000} MB")
            return disk.patiently(self.path.read_bytes)
        except FileNotFoundError:
            raise self.unreadable("there is no such file") from None
        except OSError as error:
            raise self.unreadable(disk.cause(error)) from None

    def unreadable(self, cause: str) -> BadFile:
        advice = backup_advice(self.backup, self.path)
        return BadFile(f"Can't open {self.path}: {cause.rstrip('.')}. {advice}".rstrip())

    def set_aside(self, data: bytes) -> Path:
        with self._writing():
            return set_aside(self.path, data)

    def set_backup_aside(self) -> Path:
        with self._writing():
            return set_aside(self.path, self.backup.read_bytes())

    def create(self, data: bytes) -> None:
        with self._writing():
            self._refuse_to_overwrite()
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with locked(self.path):
                self._refuse_to_overwrite()
                if self.backup.is_file():  # an earlier game's, and perhaps all that is left of it
                    self.set_backup_aside()
                    self.backup.unlink()
                self._put(data)

    def _refuse_to_overwrite(self) -> None:
        if os.path.lexists(self.path):
            raise BadFile(f"{self.path} already exists, and a new game never overwrites a file. Pick another name.")

    def replace(self, old: bytes, new: bytes) -> bool:
        """Writes `new`, unless the file no longer holds `old` because another program has been at it."""
        with self._writing(), locked(self.path):
            if self.read() != old:
                return False
            if not os.access(self.path, os.W_OK):
                raise PermissionError("the file is read-only")
            self._put(new, keeping=old)
            return True

    def _put(self, data: bytes, keeping: bytes | None = None) -> None:
        fresh, spare = self._hidden("new"), self._hidden("old")
        try:
            disk.write_beside(fresh, data, like=self.path)
            if keeping is not None:
                spare.unlink(missing_ok=True)
                try:
                    spare.hardlink_to(self.path)
                except OSError:  # a file system without links
                    disk.write_beside(spare, keeping, like=self.path)
                disk.rename(spare, self.backup)
            disk.rename(fresh, self.path)
        finally:
            disk.discard(fresh)
            disk.discard(spare)
        disk.sync_folder(self.path.parent)

    def _hidden(self, ending: str) -> Path:
        return self.path.with_name(f".{self.path.name}.{ending}")

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise BadFile(f"Can't write {self.path}: {disk.cause(error)}. Nothing was changed.") from None
