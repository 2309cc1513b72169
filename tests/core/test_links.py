from itertools import pairwise, permutations

from hypothesis import given
from hypothesis import strategies as st

from referee.maps.links import LinkMap

PLACES = "ABCDE"
PAIRS = [(a, b) for a in PLACES for b in PLACES if a < b]
lengths = st.dictionaries(st.sampled_from(PAIRS), st.integers(1, 4))


def ways(links, start, goal, entering=PLACES):
    """Every way without a loop, as its cost and its number of links."""
    both = links | {(b, a): length for (a, b), length in links.items()}
    for count in range(len(PLACES) - 1):
        for between in permutations(set(entering) - {start, goal}, count):
            steps = list(pairwise((start, *between, goal)))
            if goal in entering and all(step in both for step in steps):
                yield sum(both[step] for step in steps), len(steps)


def chart(links):
    return LinkMap((a, b, length) for (a, b), length in links.items())


@given(lengths, st.sets(st.sampled_from(PLACES)))
def test_a_route_is_the_cheapest_and_then_the_shortest(links, entering):
    route = chart(links).route("AB", entering)
    assert (route and (route.cost, route.hops)) == min(ways(links, "A", "B", entering), default=None)


@given(lengths, st.integers(0, 4), st.booleans())
def test_reach_counts_links_or_lengths(links, most, by_length):
    far = {goal: min((way[not by_length] for way in ways(links, "A", goal)), default=99) for goal in PLACES[1:]}
    wanted = {"A": 0} | {goal: it for goal, it in far.items() if it <= most}
    assert chart(links).reach("A", most, by_length=by_length) == wanted


def test_a_route_goes_through_its_stops_in_order():
    route = chart({("A", "B"): 1, ("A", "C"): 2}).route("ACCB")
    assert (str(route), route.cost) == ("A → C → A → B", 5)
