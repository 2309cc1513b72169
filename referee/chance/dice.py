"""The referee's own dice."""

import os


def new_seed() -> int:
    """Short enough to read out and type again."""
    return int.from_bytes(os.urandom(4)) % 1_000_000_000


def die(seed: int, number: int, sides: int) -> int:
    """The game's die with that running number, from 1 to `sides`. It is the same on every machine and version."""
    from hashlib import blake2b

    return int.from_bytes(blake2b(f"{seed}:{number}".encode(), digest_size=8).digest()) % sides + 1


def lot(seed: int, count: int) -> int:
    """An index below `count`, for who starts. It tells nothing of the game's dice."""
    return die(seed, -1, count) - 1


def loose_die(seed: int, number: int, sides: int) -> int:
    """A die that no rule asks for. These are counted apart, so that they tell nothing of the game's dice."""
    return die(seed, -2 - number, sides)
