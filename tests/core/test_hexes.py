import networkx as nx

from referee.maps.hexes import distance, graph, neighbors, ring

DISC = [at for radius in range(6) for at in ring(radius)]


def test_a_ring_runs_round_the_center_from_neighbor_to_neighbor():
    for radius in range(1, 6):
        hexes = ring(radius)
        assert len(set(hexes)) == 6 * radius
        assert {distance(at, (0, 0)) for at in hexes} == {radius}
        assert all(at in neighbors(hexes[index - 1]) for index, at in enumerate(hexes))


def test_distance_is_the_length_of_a_shortest_path():
    lengths = nx.single_source_shortest_path_length(graph(DISC), (2, -5))
    assert lengths == {at: distance(at, (2, -5)) for at in DISC}
