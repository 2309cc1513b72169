"""Sternenkinder's battles: at the table, fought in one go, and as odds. part.py says how a full game uses them."""
