"""The ONNX file for a model that is published as weights alone. It is built once, and kept in the hub's cache."""

import hashlib
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from catchup.errors import BadInput

FILES = ("model.safetensors", "config.json", "tokenizer.json")
_GRAPH_VERSION = 2  # raised whenever encoders.py changes what it builds


def onnx_file(folder: Path) -> Path:
    from huggingface_hub import cached_assets_path

    weights = (folder / "model.safetensors").resolve()
    identity = repr((_GRAPH_VERSION, str(weights), weights.stat().st_size, weights.stat().st_mtime_ns))
    target: Path = cached_assets_path("catchup", "onnx") / f"{hashlib.sha256(identity.encode()).hexdigest()[:24]}.onnx"
    if not target.is_file():
        with TemporaryDirectory(dir=target.parent) as scratch:
            draft = Path(scratch, target.name)
            draft.write_bytes(_build(folder))
            draft.replace(target)
    return target


def _build(folder: Path) -> bytes:
    from safetensors.numpy import load_file

    from catchup.models import encoders

    config = json.loads((folder / "config.json").read_bytes())
    is_deberta_v3 = config.get("model_type") == "deberta-v2" and not (
        config.get("conv_kernel_size") or config.get("position_biased_input")
    )
    if config.get("hidden_act") != "gelu" or not (is_deberta_v3 or config.get("model_type") == "bert"):
        raise BadInput(f"only BERT and DeBERTa v3 weights can be run, and these are {config.get('model_type')}")
    weights = {name: value.astype("float32", copy=False) for name, value in load_file(folder / FILES[0]).items()}
    graph: bytes = (encoders.deberta if is_deberta_v3 else encoders.bert)(config, weights).SerializeToString()
    return graph
