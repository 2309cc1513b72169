"""Replacing a file whole or not at all, on Linux, macOS and Windows."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
SHARING_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)  # in seconds


def write_whole(file: Path, data: bytes, *, durable: bool = True) -> None:
    """Raises OSError, with the file as it was. What is `durable` also outlasts a power cut."""
    if file.exists() and not os.access(file, os.W_OK):
        raise PermissionError("the file is read-only")
    fresh = file.with_name(f".{file.name}.{os.getpid()}")
    try:
        write_beside(fresh, data, like=file, durable=durable)
        rename(fresh, file)
    finally:
        discard(fresh)
    if durable:
        sync_folder(file.parent)


def write_beside(fresh: Path, data: bytes, like: Path, *, durable: bool = True) -> None:
    """Writes the file that is to replace `like`, with the same permissions."""
    with fresh.open("wb") as file:
        file.write(data)
        file.flush()
        if durable:
            _sync(file.fileno())
    with suppress(OSError):  # there is none yet, or this drive has no permissions
        fresh.chmod(like.stat().st_mode)


def rename(source: Path, target: Path) -> None:
    patiently(lambda: os.replace(source, target))


def discard(file: Path) -> None:
    """Removes a leftover, whose staying does no harm."""
    with suppress(OSError):
        file.unlink()


def patiently(action: Callable[[], T]) -> T:
    """Windows denies access to a file while a virus scanner, a sync client or another referee has it open."""
    for pause in SHARING_PAUSES if sys.platform == "win32" else ():
        try:
            return action()
        except PermissionError:
            time.sleep(pause)
    return action()


def sync_folder(folder: Path) -> None:
    """Makes a rename last. Not every system can do that."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def _sync(descriptor: int) -> None:
    """On macOS, fsync stops at the drive's own cache."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # as on some network drives
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower().rstrip(".")
