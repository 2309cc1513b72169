"""Figures that a table keeps from one game to the next: a TOML file in the data folder, which people may edit."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

import tomli_w

from referee.errors import BadFile, Invalid, RefereeError
from referee.home import data_folder
from referee.language.names import UnknownName, fold
from referee.storage.files import SaveFile
from referee.storage.save import toml_table

T = TypeVar("T")
Figures = Mapping[str, Mapping[str, int | str]]
_HEADER = "# Figures kept by referee. You may edit them: a [table] for each thing, with a line for each figure.\n\n"


class KeptFile:
    """The figures kept for one game under one name. Letter case in the name doesn't count."""

    def __init__(self, game: str, name: str) -> None:
        self.name = name.removesuffix(".toml")
        if not re.fullmatch(r"\w[\w-]{0,39}", self.name):
            raise Invalid(f'"{name}" can\'t name kept figures: use one word of at most 40 letters, digits and hyphens.')
        folder = data_folder() / "kept" / game
        self._all = {path.stem: path for path in sorted(folder.glob("*.toml"))}
        same = (path for stem, path in self._all.items() if stem.casefold() == self.name.casefold())
        self.path: Path = next(same, folder / f"{self.name}.toml")

    def write(self, figures: Figures) -> None:
        """A file that is already there stays beside it, as the backup."""
        data = (_HEADER + tomli_w.dumps({thing: figures[thing] for thing in sorted(figures, key=fold)})).encode()
        file = SaveFile(self.path)
        if not self.path.exists():
            file.create(data)
        elif not file.replace(file.read(), data):
            raise BadFile(f"Another program is writing {self.path}, so nothing was kept. Try again.")

    def read(self, figure: Callable[[str, str, str], tuple[str, str, T]]) -> list[tuple[str, str, T]]:
        """Each line as `figure(thing, key, text)` spells and reads it. Its complaints get the file and the key."""
        if not self.path.exists():
            hint = f"`keep NAME` saves them in {self.path.parent}."
            raise UnknownName(self.name, "set of kept figures", self._all, hint)
        try:
            things = toml_table(SaveFile(self.path).read())
        except ValueError as error:
            raise self._unreadable(str(error)) from None
        found: dict[tuple[str, str], tuple[str, str, T]] = {}
        for thing, values in things.items():
            if not isinstance(values, dict):
                raise self._unreadable(f"{thing}: a figure must stand under the [name] of its thing.")
            for key, value in values.items():
                try:
                    read = figure(thing.strip(), key.strip(), _as_typed(value))
                    if found.setdefault((fold(read[0]), read[1]), read) is not read:
                        raise Invalid("it is given twice.")
                except RefereeError as error:
                    raise self._unreadable(f"{thing}.{key}: {error}") from None
        return list(found.values())

    def _unreadable(self, cause: str) -> BadFile:
        return BadFile(f"Can't use {self.path}: {cause.rstrip('.')}.")


def _as_typed(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        raise Invalid("it must be one number or word.")
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()
