"""A patch turns one JSON document into another. Undo keeps patches, so it never judges a move again.

It is a JSON list of edits: `[path]` deletes a key, `[path, value]` sets one, and `[path, start, stop, items]`
replaces a slice of a list.
"""

from collections.abc import Iterator
from typing import Any

import msgspec

Document = dict[str, Any]
_Path = list[str | int]


def document(value: object) -> Any:
    """A Struct as fresh dicts and lists."""
    return msgspec.json.decode(msgspec.json.encode(value))


def difference(source: Document, target: Document) -> str:
    return msgspec.json.encode(list(_edits([], source, target))).decode()


def _edits(path: _Path, source: Any, target: Any) -> Iterator[list[Any]]:
    if source == target:
        return
    if isinstance(source, dict) and isinstance(target, dict) and (not path or _order_survives(source, target)):
        yield from ([[*path, key]] for key in source if key not in target)
        for key, value in target.items():
            yield from _edits([*path, key], source[key], value) if key in source else [[[*path, key], value]]
    elif isinstance(source, list) and isinstance(target, list):
        if len(source) == len(target) and isinstance(source[0], dict):
            for index, (old, new) in enumerate(zip(source, target, strict=True)):
                yield from _edits([*path, index], old, new)
        else:
            start = _shared_start(source, target)
            tail = _shared_start(source[start:][::-1], target[start:][::-1])
            yield [path, start, len(source) - tail, target[start : len(target) - tail]]
    else:
        yield [path, target]


def _order_survives(source: Document, target: Document) -> bool:
    return list(target) == [key for key in source if key in target] + [key for key in target if key not in source]


def _shared_start(first: list[Any], second: list[Any]) -> int:
    unlike = (index for index, (one, other) in enumerate(zip(first, second, strict=False)) if one != other)
    return next(unlike, min(len(first), len(second)))


def patched(source: Document, patch: str) -> Document:
    """A patched copy. Raises ValueError if the patch doesn't fit."""
    result: Document = document(source)
    try:
        for (*parents, last), *edit in msgspec.json.decode(patch):
            place = result
            for key in parents:
                place = place[key]
            if not edit:
                del place[last]
            elif len(edit) == 1:
                place[last] = edit[0]
            else:
                start, stop, items = edit
                place[last][start:stop] = items
    except (LookupError, TypeError, ValueError, msgspec.DecodeError) as error:
        raise ValueError("it does not fit the state") from error
    return result
