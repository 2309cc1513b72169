"""Where the user's own files are kept."""

import os
from pathlib import Path


def data_folder() -> Path:
    if named := os.environ.get("REFEREE_HOME"):
        return Path(named).expanduser()
    from platformdirs import user_data_path

    return user_data_path("referee", appauthor=False)
