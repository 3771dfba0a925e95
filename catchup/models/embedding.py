"""Texts as unit vectors, from a local ONNX model or an /embeddings endpoint."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from catchup.models import conversion, errors
from catchup.models.endpoint import Endpoint
from catchup.models.errors import Interrupted, ModelUnavailable
from catchup.models.inference import on_every_core, open_session
from catchup.store.notices import Notices

Vectors = NDArray[np.float32]

ONNX_FILES = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx")
LAYOUTS = [*((weights, "tokenizer.json") for weights in ONNX_FILES), conversion.FILES]
CHARACTERS_A_TOKEN = 8  # at the very most; spares tokenizing text that would be cut anyway
INPUTS_A_REQUEST = 100


class Embedder(Protocol):
    name: str

    @property
    def dimensions(self) -> int: ...

    def embed(self, texts: Sequence[str], max_tokens: int = 128) -> Vectors: ...


class LocalEmbedder:
    def __init__(self, name: str, folder: Path) -> None:
        import tokenizers

        self.name = name
        self._tokenizer = tokenizers.Tokenizer.from_file(folder / "tokenizer.json").compile()
        ready = [folder / file for file in ONNX_FILES if (folder / file).is_file()]
        weights = ready[0] if ready else conversion.onnx_file(folder)
        self._session = open_session(weights)
        self._inputs = [given.name for given in self._session.get_inputs()]

    @cached_property
    def dimensions(self) -> int:
        return len(self._embed_one("", 8))

    def embed(self, texts: Sequence[str], max_tokens: int = 128) -> Vectors:
        rows = on_every_core(lambda text: self._embed_one(text, max_tokens), texts)
        return _unit(rows, self.dimensions)

    def _embed_one(self, text: str, max_tokens: int) -> Vectors:
        from tokenizers import Truncation

        text = text[: max_tokens * CHARACTERS_A_TOKEN]
        ids = np.array([self._tokenizer.encode(text, padding=None, truncation=Truncation(max_tokens)).ids], np.int64)
        known = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states: Vectors = self._session.run(None, {name: known[name] for name in self._inputs})[0][0]
        return states.mean(axis=0) if states.ndim == 2 else states


class RemoteEmbedder:
    def __init__(self, name: str, endpoint: Endpoint, notices: Notices, still_wanted: Callable[[], bool]) -> None:
        self.name = name
        self._endpoint = endpoint
        self._notices = notices
        self._still_wanted = still_wanted

    @cached_property
    def dimensions(self) -> int:
        return len(self._request(["news"])[0])

    def embed(self, texts: Sequence[str], max_tokens: int = 128) -> Vectors:
        cut = [text[: max_tokens * 5] or " " for text in texts]
        batches = [cut[i : i + INPUTS_A_REQUEST] for i in range(0, len(cut), INPUTS_A_REQUEST)]
        rows = [row for batch in batches for row in self._request(batch)]
        return _unit(rows, len(rows[0]) if rows else self.dimensions)

    def _request(self, texts: list[str]) -> Vectors:
        try:
            response: Any = self._endpoint.call(
                lambda client: client.embeddings.create(model=self.name, input=texts, encoding_format="float"),
                self._still_wanted,
            )
            rows = self._rows(response, len(texts))
        except ModelUnavailable as failure:
            if not isinstance(failure, Interrupted):
                self._notices.post(failure.notice("embeddings"))
            raise
        self._notices.clear("embeddings")
        return rows

    def _rows(self, response: Any, count: int) -> Vectors:
        with suppress(AttributeError, TypeError, ValueError):
            rows = np.array([item.embedding for item in response.data], np.float32)
            if rows.ndim == 2 and len(rows) == count and np.isfinite(rows).all() and rows.any(axis=1).all():
                return rows
        raise self._endpoint.failure(errors.FAILED, "the answer holds no embeddings")


def _unit(rows: Sequence[Any], dimensions: int) -> Vectors:
    vectors = np.array(rows, np.float32).reshape(len(rows), dimensions)
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    return vectors
