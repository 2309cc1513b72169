"""What a table keeps from one game to the next: a TOML file of house rules and definitions, which people may edit."""

import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import tomli_w

from referee.errors import BadFile, Invalid, RefereeError
from referee.home import data_folder
from referee.language.names import UnknownName, fold
from referee.storage.files import SaveFile
from referee.storage.save import toml_table

T = TypeVar("T")
Definitions = Mapping[str, Mapping[str, int | str]]
HOUSE_RULES = "house-rules"
_HEADER = f"""# Kept by referee. You may edit this file and pass it on: `-o defs=FILE` starts a game with it.
# [{HOUSE_RULES}] holds options. Each other [table] is a thing that you defined, with a line for each of its keys.

"""


def kept_path(game: str, name: str) -> Path:
    """Where a name is kept for a game, in the data folder. Its letter case doesn't count."""
    stem = name.removesuffix(".toml")
    if not re.fullmatch(r"\w[\w-]{0,39}", stem):
        raise Invalid(f'"{name}" can\'t name what is kept: use one word of at most 40 letters, digits and hyphens.')
    folder = data_folder() / "kept" / game
    same = (path for path in sorted(folder.glob("*.toml")) if path.stem.casefold() == stem.casefold())
    return next(same, folder / f"{stem}.toml")


def write_kept(
    path: Path, house_rules: Mapping[str, int | str], definitions: Definitions, guide: Sequence[str] = ()
) -> None:
    """A file that is already there stays beside it, as the backup."""
    tables = {HOUSE_RULES: house_rules} | {thing: definitions[thing] for thing in sorted(definitions, key=fold)}
    header = _HEADER + "".join(f"# {line}\n" for line in guide) + ("\n" if guide else "")
    data, file = (header + tomli_w.dumps(tables)).encode(), SaveFile(path)
    if not path.exists():
        file.create(data)
    elif not file.replace(file.read(), data):
        raise BadFile(f"Another program is writing {path}, so nothing was kept. Try again.")


class Kept:
    """A kept file, found by its name or its path. `house_rules` and `things` hold each value as it would be typed."""

    def __init__(self, game: str, name: str) -> None:
        self.path = _find(game, name)
        self.house_rules: dict[str, str] = {}
        self.things: dict[str, dict[str, str]] = {}
        try:
            tables = toml_table(SaveFile(self.path).read())
        except ValueError as error:
            raise self._unusable(str(error)) from None
        for thing, values in tables.items():
            if not isinstance(values, dict):
                raise self._unusable(f"{thing}: it must stand under [{HOUSE_RULES}], or the [name] of its thing")
            is_rules = fold(thing) == fold(HOUSE_RULES)
            typed = self.house_rules if is_rules else self.things.setdefault(" ".join(thing.split()), {})
            for key, value in values.items():
                with self.blaming(thing, key):
                    if key.strip() in typed:
                        raise Invalid("it is given twice.")
                    typed[key.strip()] = _as_typed(value)

    @contextmanager
    def blaming(self, *keys: str) -> Iterator[None]:
        """Gives a complaint the file's name and the key."""
        try:
            yield
        except BadFile:
            raise
        except RefereeError as error:
            raise self._unusable(f"{'.'.join(keys)}: {str(error).removeprefix(f'{keys[-1]}: ')}") from None

    def read(self, figure: Callable[[str, str, str], tuple[str, str, T]]) -> list[tuple[str, str, T]]:
        """Each line of each thing, as `figure(thing, key, text)` spells and reads it."""
        found: dict[tuple[str, str], tuple[str, str, T]] = {}
        for thing, values in self.things.items():
            for key, text in values.items():
                with self.blaming(thing, key):
                    read = figure(thing, key, text)
                    if found.setdefault((fold(read[0]), read[1]), read) is not read:
                        raise Invalid("it is given twice.")
        return list(found.values())

    def _unusable(self, cause: str) -> BadFile:
        return BadFile(f"Can't use {self.path}: {cause}{'' if cause.endswith(('.', '?')) else '.'}")


def _find(game: str, name: str) -> Path:
    file = Path(os.path.expanduser(name))
    if "/" in name or os.sep in name or (file.suffix and os.path.isfile(file)):
        if not os.path.isfile(file):
            raise BadFile(f"There is no file {file} to take house rules and definitions from.")
        return file
    path = kept_path(game, name)
    if not path.exists():
        names = sorted(other.stem for other in path.parent.glob("*.toml"))
        raise UnknownName(path.stem, "kept set", names, f"`keep NAME` saves one in {path.parent}.")
    return path


def _as_typed(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not isinstance(value, int | float | str):
        raise Invalid("it must be one number, or words in quotes.")
    text = " ".join(str(int(value) if isinstance(value, float) and value.is_integer() else value).split())
    if re.search(r"[\x00-\x1f\x7f-\x9f]", text):
        raise Invalid("it holds a character that is not text.")
    return text
