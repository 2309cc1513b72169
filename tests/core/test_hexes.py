import random

import networkx as nx

from referee.maps.hexes import distance, neighbors, ring, steps_from

DISC = [at for radius in range(6) for at in ring(radius)]


def test_a_ring_runs_round_the_center_from_neighbor_to_neighbor():
    for radius in range(1, 6):
        hexes = ring(radius)
        assert len(set(hexes)) == 6 * radius
        assert {distance(at, (0, 0)) for at in hexes} == {radius}
        assert all(at in neighbors(hexes[index - 1]) for index, at in enumerate(hexes))


def test_distance_is_the_length_of_a_shortest_path():
    assert steps_from((2, -5), DISC) == {at: distance(at, (2, -5)) for at in DISC}


def test_steps_go_round_holes_as_networkx_does():
    for seed in range(10):
        left = random.Random(seed).sample(DISC, 55)
        graph = nx.Graph({at: [near for near in neighbors(at) if near in left] for at in left})
        assert steps_from(left[0], left) == nx.single_source_shortest_path_length(graph, left[0])
