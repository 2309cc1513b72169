"""A map of places joined by links, each with a length: reach, and cheapest routes."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise, takewhile

from msgspec import Struct

from referee.maps.searching import breadth_first, cheapest_first

Link = tuple[str, str, int]


class Route(Struct, frozen=True):
    """`stops` include both ends, and `legs` are the lengths between them."""

    stops: tuple[str, ...]
    legs: tuple[int, ...]

    @property
    def cost(self) -> int:
        return sum(self.legs)

    @property
    def hops(self) -> int:
        return len(self.legs)

    @property
    def links(self) -> list[Link]:
        return [(*ends, length) for ends, length in zip(pairwise(self.stops), self.legs, strict=True)]

    def __str__(self) -> str:
        return " → ".join(self.stops)


class LinkMap:
    """Links run both ways. A place without any is on the map too, and reaches only itself."""

    def __init__(self, links: Iterable[Link]) -> None:
        self._lengths = _by_place(tuple(links))

    def _from(self, place: str) -> dict[str, int]:
        return self._lengths.get(place, {})

    def reach(self, start: str, most: int, *, by_length: bool = False) -> dict[str, int]:
        """The places at most that far away, with how far: in links, or `by_length`."""
        if most <= 0:
            return {start: 0}
        if not by_length:
            return breadth_first(start, self._from, most)
        ways = cheapest_first(start, lambda place: self._from(place).items())
        return {stops[-1]: length for length, stops in takewhile(lambda way: way[0] <= most, ways)}

    def route(self, stops: Sequence[str], entering: Collection[str] | None = None) -> Route | None:
        """The cheapest way through the stops in order; of equals, the one with fewest links. None if there is none.

        With `entering`, it enters no other place. It may still start from one.
        """

        def ways_from(place: str) -> list[tuple[str, int]]:
            # No route has as many links as the map has places, so the 1 only ever breaks a tie.
            links = self._from(place).items()
            return [(to, length * len(self._lengths) + 1) for to, length in links if entering is None or to in entering]

        way = [stops[0]]
        for start, goal in pairwise(stops):
            leg = next((it for _, it in cheapest_first(start, ways_from) if it[-1] == goal), None)
            if leg is None:
                return None
            way += leg[1:]
        return Route(tuple(way), tuple(self._lengths[one][other] for one, other in pairwise(way)))


@lru_cache(maxsize=8)
def _by_place(links: tuple[Link, ...]) -> dict[str, dict[str, int]]:
    """The length of each link, by both of its ends."""
    lengths: dict[str, dict[str, int]] = {}
    for one, other, length in sorted(links):
        lengths.setdefault(one, {})[other] = lengths.setdefault(other, {})[one] = length
    return lengths
