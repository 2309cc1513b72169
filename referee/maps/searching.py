"""The two searches that maps need. Importing networkx for them would double the time of a cold command."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import TypeVar

P = TypeVar("P", bound=Hashable)


def breadth_first(start: P, next_to: Callable[[P], Iterable[P]], most: int | None = None) -> dict[P, int]:
    """The number of steps to each place that at `most` so many reach, the nearest first."""
    steps, reached = {start: 0}, [start]
    for place in reached:
        if steps[place] == most:
            break
        for near in next_to(place):
            if near not in steps:
                steps[near] = steps[place] + 1
                reached.append(near)
    return steps


def cheapest_first(start: P, ways_from: Callable[[P], Iterable[tuple[P, int]]]) -> Iterator[tuple[int, tuple[P, ...]]]:
    """Dijkstra's search: the cost and the stops of a cheapest way to each place. Of equals, the first found."""
    found, done = count(), set()
    waiting: list[tuple[int, int, tuple[P, ...]]] = [(0, next(found), (start,))]
    while waiting:
        cost, _, stops = heappop(waiting)
        if stops[-1] not in done:
            done.add(stops[-1])
            yield cost, stops
            for near, price in ways_from(stops[-1]):
                if near not in done:
                    heappush(waiting, (cost + price, next(found), (*stops, near)))
