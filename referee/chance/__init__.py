"""Seeded dice and exact distributions."""
