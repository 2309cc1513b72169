"""An interrupted line, repeated from an older save, may fill in fields which that save doesn't have."""

from collections.abc import Collection
from typing import Any

from referee.storage.patches import document


def only_filled_in(saved: object, repeated: object, fields: Collection[str]) -> bool:
    """Whether the two states differ only in those fields, and only where the saved one has them empty."""
    return _agree(document(saved), document(repeated), fields)


def _agree(saved: Any, repeated: Any, fields: Collection[str]) -> bool:
    if isinstance(saved, dict) and isinstance(repeated, dict):
        keys = (key for key in {*saved, *repeated} if key not in fields or saved.get(key))
        return all(_agree(saved.get(key), repeated.get(key), fields) for key in keys)
    if isinstance(saved, list) and isinstance(repeated, list) and len(saved) == len(repeated):
        return all(_agree(one, other, fields) for one, other in zip(saved, repeated, strict=True))
    return bool(saved == repeated)
