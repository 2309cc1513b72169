"""The optional extra `semantic`: ranking entries by meaning, with all-MiniLM-L6-v2. Offline once it is downloaded."""

import io
import shutil
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

import msgspec
import numpy as np

from referee.errors import BadFile
from referee.home import write_quietly
from referee.lookup.entries import RuleEntry

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
LONGEST_TEXT = 256  # in tokens


def download(folder: Path) -> None:
    """Fetches the files that the folder lacks."""
    from huggingface_hub import hf_hub_download

    try:
        for name in FILES:
            if not (file := folder / Path(name).name).exists():
                fetched = hf_hub_download(REPOSITORY, name)
                folder.mkdir(parents=True, exist_ok=True)
                Path(shutil.copyfile(fetched, f"{file}.part")).replace(file)
    except Exception as error:  # the hub's client raises many kinds
        raise BadFile(f"Can't download {REPOSITORY} from huggingface.co to {folder}: {error}") from None


@cache
def _model(folder: Path) -> tuple[Any, Any]:
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(folder / Path(FILES[0]).name))
    tokenizer.padding = None
    return tokenizer.compile(), InferenceSession(str(folder / Path(FILES[1]).name))


def _vector(folder: Path, text: str) -> Any:
    tokenizer, session = _model(folder)
    ids = np.array([tokenizer.encode(text).ids[:LONGEST_TEXT]])
    inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    mean = session.run(None, inputs)[0][0].mean(axis=0)
    return mean / np.linalg.norm(mean)


class Meanings:
    """A vector for each entry's text and each of its ways of asking, kept in a file named after their wording."""

    def __init__(self, folder: Path, game_id: str, entries: Sequence[RuleEntry]) -> None:
        self.folder, self.game_id = folder, game_id
        self._texts = [(f"{entry.title}. {entry.text}", entry.title, *entry.asks) for entry in entries]
        self._starts = np.cumsum([0, *map(len, self._texts[:-1])])
        self.file = folder / f"{game_id}-{crc32(msgspec.msgpack.encode(self._texts)):08x}.npy"
        self._vectors: Any = None

    def learn(self) -> None:
        """Takes up to a minute, so it never happens at the table."""
        if not self.file.exists():
            data = io.BytesIO()
            np.save(data, np.array([_vector(self.folder, text) for texts in self._texts for text in texts]))
            for stale in self.folder.glob(f"{self.game_id}-????????.npy"):
                stale.unlink()
            write_quietly(self.file, data.getvalue())

    def nearness(self, question: str) -> list[float]:
        """For each entry: how near the question is to its text, plus how near to its nearest wording."""
        if self._vectors is None:
            self._vectors = np.load(self.file)
        each = self._vectors @ _vector(self.folder, question)
        found: list[float] = (each[self._starts] + np.maximum.reduceat(each, self._starts)).tolist()
        return found
