"""The other copies of a save: its backup, and those set aside so that no line is lost."""

import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from referee.disk import write_whole
from referee.english import plural
from referee.storage.save import decode

HEAD_BYTES = 1000


def set_aside(save: Path, data: bytes) -> Path:
    """Keeps the data beside the save, over no other file and only once. Raises OSError."""
    for number in count(1):
        copy = save.with_name(f"{save.name}.aside-{number}")
        if not copy.exists():
            write_whole(copy, data)
            break
        if copy.is_file() and copy.read_bytes() == data:
            break
    return copy


def is_ahead(backup: Path, save: Path) -> bool:
    """Whether the backup is of the same game and the later of the two, as when an old copy has replaced the save."""
    (seed, version), (own_seed, own_version) = _stamp(backup), _stamp(save)
    return seed == own_seed and version is not None and version > (own_version or 0)


def backup_advice(backup: Path, save: Path) -> str:
    """What to say of the backup when the save can't be opened. It claims only what the two files show."""
    try:
        copy = decode(backup.read_bytes())
    except (OSError, ValueError):
        return ""
    seed, version = _stamp(save)
    if seed not in (None, copy.seed):
        return ""
    if seed is not None and version == copy.version + 1:
        return f"The last good copy, one line earlier, is {backup}: copy it over the save to go on."
    holds = f"{copy.game} with {plural(len(copy.log), 'line')}"
    return f"{backup} holds a game of {holds}. If that is this game, copy it over the save to go on."


def _stamp(file: Path) -> tuple[int | None, int | None]:
    """The seed and the version, as far as the first lines of a file that may be damaged give them."""
    head = b""
    with suppress(OSError):
        if file.is_file():
            with file.open("rb") as opened:
                head = opened.read(HEAD_BYTES)
    seed, version = (re.search(rb"^%s = (-?\d+)\r?\n" % key, head, re.MULTILINE) for key in (b"seed", b"version"))
    return int(seed[1]) if seed else None, int(version[1]) if version else None
