"""A large game declares its sums and paths without importing them, since most lines need neither."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, TypeVar

T = TypeVar("T")


class Deferred(Sequence[T]):
    """Decorates a function, and stands for the items that it gives when they are first wanted."""

    def __init__(self, load: Callable[[], Iterable[T]]) -> None:
        self._load = load

    @cached_property
    def _items(self) -> tuple[T, ...]:
        return tuple(self._load())

    def __getitem__(self, index: Any) -> Any:
        return self._items[index]

    def __iter__(self) -> Iterator[T]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)
