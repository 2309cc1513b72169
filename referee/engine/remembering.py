"""Derived values are never stored. But while a state is only being read, each need be worked out only once."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import msgspec

P = ParamSpec("P")
S = TypeVar("S")
R = TypeVar("R")
T = TypeVar("T")
Known = dict[Hashable, tuple[Any, ...]]
MOST_SHARED = 200

_known: ContextVar[Known | None] = ContextVar("known", default=None)


def only_reading(known: Known | None = None) -> AbstractContextManager[None]:
    """A promise that no record is changed within it. Readings of a state that never changes may share `known`."""
    known = _known.get() if known is None else known
    return _knowing({} if known is None else known)


def changing() -> AbstractContextManager[None]:
    """Sets that promise aside, for a rule that is tried on a copy."""
    return _knowing(None)


@contextmanager
def _knowing(known: Known | None) -> Iterator[None]:
    token = _known.set(known)
    try:
        yield
    finally:
        _known.reset(token)


def remembered(work: Callable[Concatenate[S, R, P], T]) -> Callable[Concatenate[S, R, P], T]:
    """For a function that only reads the state, one of its records and then hashable values.

    Nobody may change its result.
    """

    @wraps(work)
    def recall(state: S, record: R, /, *values: P.args, **named: P.kwargs) -> T:
        known = _known.get()
        if known is None:
            token = _known.set({})  # as `only_reading` does, but quicker
            try:
                return work(state, record, *values, **named)
            finally:
                _known.reset(token)
        key = (work, id(state), id(record), values, *named.items())
        if key not in known:  # holding on to the records keeps their ids from being used again
            known[key] = (work(state, record, *values, **named), state, record)
        result: T = known[key][0]
        return result

    return recall


def shared_by_copies(work: Callable[[S, str], T]) -> Callable[[S, str], T]:
    """For a costly function of the state and a name, whose result holds none of the state's records.

    Each trial has a copy of its own, so the results are kept by what the state contains. Nobody may change one.
    """
    results: dict[tuple[bytes, str], T] = {}

    @wraps(work)
    def recall(state: S, name: str) -> T:
        key = (msgspec.msgpack.encode(state), name)
        if (result := results.get(key)) is None:
            if len(results) >= MOST_SHARED:
                results.clear()
            result = results[key] = work(state, name)
        return result

    return recall
