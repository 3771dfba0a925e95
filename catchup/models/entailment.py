"""A small local model that says whether one English text follows from another."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from catchup.errors import BadInput
from catchup.models import conversion
from catchup.models.inference import on_every_core, open_session
from catchup.workers.resident import Resident

FILES = conversion.FILES
MAX_TOKENS = 384
REMEMBERED = 1000  # pairs
SECONDS_TO_LOAD, SECONDS_A_PAIR = 600, 30  # past which even a slow machine has hung


@dataclass(frozen=True, slots=True)
class Inference:
    """Log-odds. Both are low where the premise simply does not say."""

    follows: float
    contradicts: float


class Entailment:
    """Runs the model in a worker process: of one that is loaded and dropped here, much memory would stay."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._worker = folder, Resident("The entailment model")
        self._known: dict[tuple[str, str], Inference] = {}
        self._ask([])  # so that a model that cannot be loaded fails now

    def infer(self, pairs: Sequence[tuple[str, str]]) -> list[Inference]:
        """For each premise and conclusion. A post's sentences come twice: for its progress, and in its check."""
        known = self._known = self._known if len(self._known) < REMEMBERED else {}
        if new := [pair for pair in dict.fromkeys(pairs) if pair not in known]:
            known.update(zip(new, self._ask(new), strict=True))
        return [known[pair] for pair in pairs]

    def _ask(self, pairs: Sequence[tuple[str, str]]) -> list[Inference]:
        seconds = SECONDS_TO_LOAD + SECONDS_A_PAIR * len(pairs)
        return self._worker.call(_infer_in_worker, self._folder, pairs, seconds=seconds)


def _infer_in_worker(folder: Path, pairs: Sequence[tuple[str, str]]) -> list[Inference]:
    try:
        return on_every_core(_loaded(folder).infer, pairs)
    except Exception as error:  # those of onnxruntime and tokenizers cannot all be pickled
        raise RuntimeError(str(error)) from None


@cache
def _loaded(folder: Path) -> "_Model":
    return _Model(folder)


class _Model:
    def __init__(self, folder: Path) -> None:
        import tokenizers

        config = json.loads((folder / "config.json").read_bytes())
        self._labels = {label.lower(): int(number) for number, label in config.get("id2label", {}).items()}
        if not {"entailment", "contradiction"} <= self._labels.keys() or config.get("model_type") != "deberta-v2":
            raise BadInput("it is not a DeBERTa v3 model with labels for entailment and contradiction")
        self._tokenizer = tokenizers.Tokenizer.from_file(folder / "tokenizer.json").compile()
        self._truncation = tokenizers.Truncation(MAX_TOKENS)
        self._session = open_session(conversion.onnx_file(folder))

    def infer(self, pair: tuple[str, str]) -> Inference:
        ids = np.array([self._tokenizer.encode(pair, padding=None, truncation=self._truncation).ids], np.int64)
        logits = self._session.run(None, {"input_ids": ids, "attention_mask": np.ones_like(ids)})[0][0]
        odds = {
            label: float(logits[n] - np.logaddexp.reduce(np.delete(logits, n))) for label, n in self._labels.items()
        }
        return Inference(odds["entailment"], odds["contradiction"])
