"""Hex and link maps: adjacency and routes. networkx is imported only where a graph is built."""
