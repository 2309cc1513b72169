"""The optional extra `semantic`: ranking entries by meaning, with all-MiniLM-L6-v2. Offline once it is downloaded."""

import io
from collections.abc import Sequence
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any
from zlib import crc32

import msgspec
import numpy as np

from referee import disk
from referee.errors import BadFile
from referee.lookup.entries import RuleEntry

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
TOKENIZER, NETWORK = "tokenizer.json", "onnx/model_quantized.onnx"
DIGESTS = {
    TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    NETWORK: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
}
LONGEST_TEXT = 256  # in tokens


def download(folder: Path) -> None:
    """Fetches the files that the folder lacks, or has damaged."""
    try:
        for name in DIGESTS:
            if not _is_sound(folder / Path(name).name, name):
                data = _fetch(name).read_bytes()
                folder.mkdir(parents=True, exist_ok=True)
                disk.write_whole(folder / Path(name).name, data)
    except Exception as error:  # the hub's client raises many kinds
        raise BadFile(f"Can't download {REPOSITORY} from huggingface.co to {folder}: {error}") from None


def _fetch(name: str) -> Path:
    """The hub's client has a cache of its own, which may be damaged too."""
    from huggingface_hub import hf_hub_download

    for afresh in (False, True):
        fetched = Path(hf_hub_download(REPOSITORY, name, revision=REVISION, force_download=afresh))
        if _is_sound(fetched, name):
            return fetched
    raise ValueError(f"{name} arrived damaged. Try again later.")


def _is_sound(file: Path, name: str) -> bool:
    try:
        return sha256(file.read_bytes()).hexdigest() == DIGESTS[name]
    except OSError:
        return False


@cache
def _model(folder: Path) -> tuple[Any, Any]:
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(folder / Path(TOKENIZER).name))
    tokenizer.padding = None
    return tokenizer.compile(), InferenceSession(str(folder / Path(NETWORK).name))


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

    def learn(self) -> None:
        """Takes up to a minute, so it never happens at the table."""
        if self._stored() is not None:
            return
        data = io.BytesIO()
        np.save(data, np.array([_vector(self.folder, text) for texts in self._texts for text in texts]))
        try:
            disk.write_whole(self.file, data.getvalue())
        except OSError as error:
            raise BadFile(f"Can't write {self.file}: {disk.cause(error)}.") from None
        for stale in set(self.folder.glob(f"{self.game_id}-????????.npy")) - {self.file}:
            disk.discard(stale)

    def _stored(self) -> Any:
        """The vectors, or None if their file is missing or damaged."""
        try:
            vectors = np.load(self.file)
            is_whole = len(vectors) == sum(map(len, self._texts)) and np.allclose(np.linalg.norm(vectors, axis=1), 1)
        except Exception:  # NumPy raises many kinds for a damaged header
            return None
        return vectors if is_whole else None

    @cached_property
    def _vectors(self) -> Any:
        """None if anything is damaged."""
        return self._stored() if all(_is_sound(self.folder / Path(it).name, it) for it in DIGESTS) else None

    def nearness(self, question: str) -> list[float]:
        """For each entry: how near the question is to its text, plus how near to its nearest wording.

        Raises BadFile if a file is damaged.
        """
        if self._vectors is None:
            raise BadFile("The optional model is damaged, so this went by words alone. `referee model` mends it.")
        each = self._vectors @ _vector(self.folder, question)
        found: list[float] = (each[self._starts] + np.maximum.reduceat(each, self._starts)).tolist()
        return found
