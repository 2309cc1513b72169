"""A map of places joined by links, each with a length: reach, and cheapest routes."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from msgspec import Struct

if TYPE_CHECKING:
    import networkx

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
        self._links = tuple(sorted(links))

    def reach(self, start: str, most: int, *, by_length: bool = False) -> dict[str, int]:
        """The places at most that far away, with how far: in links, or `by_length`."""
        import networkx

        graph = _graph(self._links)
        if start not in graph or most <= 0:
            return {start: 0}
        if by_length:
            lengths = networkx.single_source_dijkstra_path_length(graph, start, most, "length")
            return {place: int(length) for place, length in lengths.items()}
        return dict(networkx.single_source_shortest_path_length(graph, start, most))

    def route(self, stops: Sequence[str], entering: Collection[str] | None = None) -> Route | None:
        """The cheapest way through the stops in order; of equals, the one with fewest links. None if there is none.

        With `entering`, it enters no other place. It may still start from one.
        """
        import networkx

        graph, way = _graph(self._links), [stops[0]]

        def weight(_: str, to: str, link: dict[str, Any]) -> int | None:
            # No route has as many links as the map has places, so the 1 only ever breaks a tie.
            return link["length"] * len(graph) + 1 if entering is None or to in entering else None

        for start, goal in pairwise(stops):
            try:
                way += networkx.dijkstra_path(graph, start, goal, weight)[1:] if start != goal else []
            except (networkx.NetworkXNoPath, networkx.NodeNotFound):
                return None
        return Route(tuple(way), tuple(graph.edges[ends]["length"] for ends in pairwise(way)))


@lru_cache(maxsize=8)
def _graph(links: tuple[Link, ...]) -> "networkx.Graph[str]":
    import networkx

    graph: networkx.Graph[str] = networkx.Graph()
    graph.add_weighted_edges_from(links, weight="length")
    return graph
