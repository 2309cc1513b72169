"""Letting one program at a time write a save."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

PATIENCE_SECONDS = 10.0
_HELD = "another program is holding it"


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Locks the file's folder where the system can. filelock serves elsewhere: it leaves a file behind, and importing
    it would add a sixth to a cold command."""
    with ExitStack() as stack:
        if not _lock_folder(path.parent, stack):
            from filelock import FileLock, Timeout

            try:
                stack.enter_context(FileLock(path.with_name(f".{path.name}.lock"), timeout=PATIENCE_SECONDS))
            except Timeout:
                raise TimeoutError(_HELD) from None
        yield


def _lock_folder(folder: Path, stack: ExitStack) -> bool:
    if sys.platform == "win32":
        return False
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    stack.callback(os.close, descriptor)
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            time.sleep(0.005)
        except OSError:  # as on some network drives
            return False
        else:
            return True
    raise TimeoutError(_HELD)
