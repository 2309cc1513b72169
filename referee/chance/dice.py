"""The referee's own dice."""

import os


def new_seed() -> int:
    """Short enough to read out and type again."""
    return int.from_bytes(os.urandom(4)) % 1_000_000_000


def die(seed: int, number: int, sides: int) -> int:
    """The game's die with that running number, from 1 to `sides`. It is the same on every machine and version."""
    from hashlib import blake2b

    return int.from_bytes(blake2b(f"{seed}:{number}".encode(), digest_size=8).digest()) % sides + 1
