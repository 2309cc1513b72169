"""Hex and link maps: adjacency, routes and drawings. networkx is imported only where a graph is built."""
