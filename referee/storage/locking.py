"""Letting one program at a time write a save."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from referee.disk import discard

PATIENCE_SECONDS = 10.0
POLL_SECONDS = 0.005


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Raises OSError."""
    from filelock import FileLock, Timeout

    file = path.with_name(f".{path.name}.lock")
    try:
        held = FileLock(file).acquire(timeout=PATIENCE_SECONDS, poll_interval=POLL_SECONDS)
    except Timeout:
        raise TimeoutError("another program is holding it") from None
    with held:
        try:
            yield
        finally:
            if sys.platform != "win32":  # elsewhere, whoever locks a removed file notices, and starts afresh
                discard(file)
