"""Where the user's own files are kept."""

import os
from contextlib import suppress
from pathlib import Path

from referee.disk import write_whole


def data_folder() -> Path:
    if named := os.environ.get("REFEREE_HOME"):
        return Path(os.path.expanduser(named))
    from platformdirs import user_data_path

    return user_data_path("referee", appauthor=False)


def write_quietly(file: Path, data: bytes) -> None:
    """Writes a file that is only a convenience: whole or not at all, and never with a complaint."""
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        write_whole(file, data, durable=False)
