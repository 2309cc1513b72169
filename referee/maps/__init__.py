"""Hex and link maps: adjacency and routes."""
