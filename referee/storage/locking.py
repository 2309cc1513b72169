"""Letting one program at a time write a save."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import locket

from referee.disk import discard

PATIENCE_SECONDS = 10.0
POLL_SECONDS = 0.005


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Raises OSError. The lock file is removed afterwards, except on Windows, which keeps a file that is open."""
    file = path.with_name(f".{path.name}.lock")
    try:
        while True:
            with file.open("ab") as seen, locket.lock_file(file, timeout=PATIENCE_SECONDS, retry_period=POLL_SECONDS):
                if not os.fstat(seen.fileno()).st_nlink:
                    continue  # its last holder has removed it, so this lock keeps nobody out
                try:
                    yield
                finally:
                    discard(file)
                return
    except locket.LockError:
        raise TimeoutError("another program is holding it") from None
