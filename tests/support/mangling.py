"""Saves with one value changed, as a slip in an editor might."""

import tomllib
from pathlib import Path

import tomli_w

from referee import BadFile, Table

ODD_VALUES = (-1, 0, 1, 99, 10**6, "", "zzz", "Ann", "Bob", True, [], ["zzz"], [1], {})
LOOKS = ("show", "show ann", "moves", "help", "why round", "end", "roll", "undo", "redo")


def _places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _places(value[key])


def try_a_mangled_save(example, random, file=Path("mangled.toml")):
    """It is turned down with a message, or it opens and plays. Returns whether it opened."""
    save = tomllib.loads(example.read_text("utf-8"))
    owner, key = random.choice([place for part in ("state", "question") for place in _places(save.get(part))])
    odd = random.choice([None, *(value for value in ODD_VALUES if type(value) is type(owner[key]))])
    change = f"{example.name}: {key!r} from {owner[key]!r:.80} to {odd!r}"
    if odd is None:
        del owner[key]
    else:
        owner[key] = odd
    file.write_text(tomli_w.dumps(save), "utf-8")
    try:
        table = Table.open(file)
        table.status()
        for line in LOOKS:
            table.send(line)
    except BadFile:
        return False
    except Exception as fault:
        fault.add_note(change)
        raise
    return True
