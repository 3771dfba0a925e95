import json
import math

import numpy as np
import onnxruntime
import pytest
from safetensors.numpy import save_file

from catchup.errors import BadInput
from catchup.models.conversion import onnx_file

WIDTH, HEADS = 32, 2
LAYER = "encoder.layer.0"
CONFIG = {
    "model_type": "bert",
    "hidden_act": "gelu",
    "hidden_size": WIDTH,
    "num_attention_heads": HEADS,
    "num_hidden_layers": 1,
    "layer_norm_eps": 1e-12,
}


@pytest.fixture
def weights(tmp_path, monkeypatch):
    """A tiny BERT with random weights, saved in `tmp_path`."""
    monkeypatch.setattr("huggingface_hub.cached_assets_path", lambda *_: tmp_path)
    dense = ["attention.self.query", "attention.self.key", "attention.self.value", "attention.output.dense"]
    dense = [f"{LAYER}.{name}" for name in [*dense, "intermediate.dense", "output.dense"]]
    norms = ["embeddings.LayerNorm", f"{LAYER}.attention.output.LayerNorm", f"{LAYER}.output.LayerNorm"]
    tables = [f"embeddings.{name}_embeddings" for name in ("word", "position", "token_type")]
    shapes = {f"{name}.weight": (WIDTH, WIDTH) for name in dense + tables}
    shapes |= {f"{name}.bias": WIDTH for name in dense + norms}
    random = np.random.default_rng(1)
    weights = {name: random.normal(0, 0.2, shape).astype("float32") for name, shape in shapes.items()}
    weights |= {f"{name}.weight": random.normal(1, 0.1, WIDTH).astype("float32") for name in norms}
    save_file(weights, tmp_path / "model.safetensors")
    (tmp_path / "config.json").write_text(json.dumps(CONFIG))
    return weights


def plain_bert(w, ids):
    def dense(x, name):
        return x @ w[f"{LAYER}.{name}.weight"].T + w[f"{LAYER}.{name}.bias"]

    def norm(x, name):
        return (x - x.mean(1, keepdims=True)) / x.std(1, keepdims=True) * w[f"{name}.weight"] + w[f"{name}.bias"]

    word, place, kind = (w[f"embeddings.{name}_embeddings.weight"] for name in ("word", "position", "token_type"))
    x = norm(word[ids] + place[: len(ids)] + kind[0], "embeddings.LayerNorm")
    q, k, v = (np.split(dense(x, f"attention.self.{name}"), HEADS, axis=1) for name in ("query", "key", "value"))
    scores = [np.exp(q[head] @ k[head].T / math.sqrt(WIDTH / HEADS)) for head in range(HEADS)]
    mixed = np.hstack([scores[head] / scores[head].sum(1, keepdims=True) @ v[head] for head in range(HEADS)])
    x = norm(x + dense(mixed, "attention.output.dense"), f"{LAYER}.attention.output.LayerNorm")
    wide = dense(x, "intermediate.dense")
    wide = wide * (1 + np.vectorize(math.erf)(wide / math.sqrt(2))) / 2
    return norm(x + dense(wide, "output.dense"), f"{LAYER}.output.LayerNorm")


def test_the_graph_computes_what_the_weights_mean_and_ignores_padding(weights, tmp_path):
    inputs = {"input_ids": np.array([[5, 9, 2, 30, 0, 0]]), "attention_mask": np.array([[1, 1, 1, 1, 0, 0]])}
    [states] = onnxruntime.InferenceSession(onnx_file(tmp_path)).run(None, inputs)
    assert abs(states[0, :4] - plain_bert(weights, [5, 9, 2, 30])).max() < 0.1


def test_the_graph_is_built_once(weights, tmp_path):
    built = onnx_file(tmp_path)
    (tmp_path / "config.json").unlink()
    assert onnx_file(tmp_path) == built


def test_another_architecture_is_refused_by_name_and_leaves_nothing(weights, tmp_path):
    (tmp_path / "config.json").write_text(json.dumps(CONFIG | {"model_type": "mpnet"}))
    with pytest.raises(BadInput, match="these are mpnet"):
        onnx_file(tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {"config.json", "model.safetensors"}
