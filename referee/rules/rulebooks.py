"""Opening a game's rulebook for look-ups."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from zlib import crc32

from referee import lookup
from referee.components import RULEBOOKS
from referee.errors import BadFile, Invalid
from referee.games import BrokenGame, blaming_package, code_folder, find_game, game_ids, rulebook_folder
from referee.home import data_folder
from referee.lookup.annex import Annex
from referee.lookup.entries import COMMON, read_entries, whole_rulebook
from referee.lookup.index import Index
from referee.lookup.search import Rulebook
from referee.lookup.variants import read_variants

ANNEX = "annex"
EXTRA = ("huggingface_hub", "onnxruntime", "tokenizers")


@cache
def open_rulebook(game_id: str) -> Rulebook:
    file, folder = data_folder() / "cache" / f"{game_id}.index", rulebook_folder(game_id)
    stamp, annex = _stamp(game_id), None
    if (folder / ANNEX).is_dir():
        annex = Annex.cached(
            file.with_suffix(".annex"), stamp, lambda: [*read_entries(folder, ANNEX), *find_game(game_id).annex()]
        )
    index = Index.cached(file, stamp, lambda: whole_rulebook(folder, find_game(game_id).entries()))
    rulebook = Rulebook(index, annex, read_variants(folder))
    if _model_folder().is_dir() and all(map(find_spec, EXTRA)):
        from referee.lookup.meaning import Meanings

        meanings = Meanings(_model_folder(), game_id, rulebook.entries)
        rulebook.nearness = partial(_unless_damaged, rulebook, meanings.nearness) if meanings.file.exists() else None
    return rulebook


def _unless_damaged(rulebook: Rulebook, nearness: Callable[[str], list[float]], question: str) -> list[float]:
    try:
        return nearness(question)
    except BadFile as error:
        rulebook.nearness, rulebook.trouble = None, str(error)
        return []


def _model_folder() -> Path:
    return data_folder() / "model"


def learn_meanings() -> Iterator[str]:
    """Downloads the model if need be, and reads each game's entries with it. Yields what it is about to do.

    A broken added game is passed over.
    """
    if not all(map(find_spec, EXTRA)):
        raise Invalid('Ranking by meaning needs an optional extra. In the referee\'s folder: pip install ".[semantic]"')
    from referee.lookup.meaning import Meanings, download

    yield f"Fetching the model to {_model_folder()}"
    download(_model_folder())
    for game_id in game_ids():
        try:
            with blaming_package(game_id, "its rule entries can't be read"):
                entries = open_rulebook(game_id).entries
        except BrokenGame as error:
            yield f"{error} Going on without it"
        else:
            yield f"Reading the rules of {game_id}"
            Meanings(_model_folder(), game_id, entries).learn()
    open_rulebook.cache_clear()


def _stamp(game_id: str) -> str:
    """Changes with any file that the index is made from."""
    folders = (rulebook_folder(game_id), RULEBOOKS / COMMON, code_folder(game_id), Path(lookup.__file__).parent)
    return str(crc32(ascii(sorted(source for folder in folders for source in _sources(folder))).encode()))


def _sources(folder: Path | str) -> Iterator[tuple[str, int]]:
    """The code and data files under a folder, each with its time. `Path.rglob` is too slow for every look-up."""
    with suppress(OSError), os.scandir(folder) as found:
        for file in found:
            if file.name.endswith((".py", ".toml")):
                yield file.path, file.stat().st_mtime_ns
            elif file.name != "__pycache__" and file.is_dir(follow_symlinks=False):
                yield from _sources(file.path)
