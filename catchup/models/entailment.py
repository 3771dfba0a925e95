"""A small local model that says whether one English text follows from another."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from catchup.errors import BadInput
from catchup.models import conversion
from catchup.models.inference import on_every_core, open_session

FILES = conversion.FILES
MAX_TOKENS = 384


@dataclass(frozen=True, slots=True)
class Inference:
    """Log-odds. Both are low where the premise simply does not say."""

    follows: float
    contradicts: float


class Entailment:
    def __init__(self, folder: Path) -> None:
        import tokenizers

        config = json.loads((folder / "config.json").read_bytes())
        self._labels = {label.lower(): int(number) for number, label in config.get("id2label", {}).items()}
        if not {"entailment", "contradiction"} <= self._labels.keys() or config.get("model_type") != "deberta-v2":
            raise BadInput("it is not a DeBERTa v3 model with labels for entailment and contradiction")
        self._tokenizer = tokenizers.Tokenizer.from_file(folder / "tokenizer.json").compile()
        self._truncation = tokenizers.Truncation(MAX_TOKENS)
        self._session = open_session(conversion.onnx_file(folder))

    def infer(self, pairs: Sequence[tuple[str, str]]) -> list[Inference]:
        """For each premise and conclusion."""
        return on_every_core(self._infer, pairs)

    def _infer(self, pair: tuple[str, str]) -> Inference:
        ids = np.array([self._tokenizer.encode(pair, padding=None, truncation=self._truncation).ids], np.int64)
        logits = self._session.run(None, {"input_ids": ids, "attention_mask": np.ones_like(ids)})[0][0]
        odds = {
            label: float(logits[n] - np.logaddexp.reduce(np.delete(logits, n))) for label, n in self._labels.items()
        }
        return Inference(odds["entailment"], odds["contradiction"])
