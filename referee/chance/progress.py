"""Telling whoever is watching how far a long computation has come. The library itself draws nothing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[float], None]
_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    """The watcher hears the share done, from 0 up, and 1 when a computation ends in whatever way."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


@contextmanager
def progress() -> Iterator[Watcher]:
    """Surrounds one computation, which calls the result with the share done."""
    report = _watcher.get() or (lambda share: None)
    try:
        yield report
    finally:
        report(1)
