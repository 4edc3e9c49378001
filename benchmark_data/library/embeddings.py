"""Searching by meaning, with any sentence-transformers model. It is an extra, and is imported only here."""

import importlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from ...common.errors import InputError
from ...common.files import fingerprint, staged
from ...common.words import CHINESE, english_words
from .asset import Asset

USUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


@dataclass(frozen=True)
class Embeddings:
    model: str
    assets: Sequence[Asset]
    folder: Path
    """Where vectors are kept, each under a hash of its text."""

    def similarities(self, query: str) -> Sequence[float]:
        import numpy as np

        wanted = _load(self.model).encode_query(query, normalize_embeddings=True)
        return list(np.einsum("ij,j", self.vectors, wanted).tolist())  # `@` would start threads that fight torch's

    @cached_property
    def vectors(self) -> Any:
        import numpy as np

        kept: dict[str, Any] = {}
        with suppress(OSError, ValueError, KeyError, EOFError), np.load(self._file) as stored:
            kept = dict(zip(stored["keys"].tolist(), stored["vectors"], strict=True))
        if new := {key: text for key, text in zip(self._keys, self._texts, strict=True) if key not in kept}:
            kept |= zip(
                new, _load(self.model).encode_document(list(new.values()), normalize_embeddings=True), strict=True
            )
        return np.array([kept[key] for key in self._keys], dtype=np.float32)

    def save(self) -> None:
        import numpy as np

        with staged(self._file) as draft:
            np.savez(draft, keys=np.array(self._keys), vectors=self.vectors)

    @cached_property
    def _texts(self) -> list[str]:
        return list(map(_text_of, self.assets))

    @cached_property
    def _keys(self) -> list[str]:
        return [fingerprint(text)[:16] for text in self._texts]

    @property
    def _file(self) -> Path:
        return self.folder / f"vectors-{fingerprint(self.model)[:12]}.npz"


def _text_of(asset: Asset) -> str:
    """Without the letters and numbers that tell variants apart, which mean nothing."""
    names = (asset.name, *asset.aliases)
    plain = (
        " ".join([*(w for w in english_words(name) if len(w) > 1 and w.isalpha()), *CHINESE.findall(name)])
        for name in names
    )
    return ". ".join(filter(None, (", ".join(filter(None, plain)) or asset.name, asset.caption)))


@cache
def _load(model: str) -> Any:
    try:
        library = importlib.import_module("sentence_transformers")
    except ImportError:
        raise InputError("Embeddings need an extra: pip install 'worldwright[embeddings]'.") from None
    try:
        return library.SentenceTransformer(model)
    except (OSError, ValueError) as error:
        raise InputError(f"{model}: cannot be loaded ({str(error).splitlines()[0][:200]}). Check its name.") from None
