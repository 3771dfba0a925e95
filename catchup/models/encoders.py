"""Turns a BERT or DeBERTa encoder's published weights into an ONNX graph, so that no PyTorch is needed.

The graph takes `input_ids` and `attention_mask`. BERT gives `last_hidden_state`; DeBERTa, a classifier, gives `logits`.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper

Weights = Mapping[str, NDArray[np.float32]]
Config = Mapping[str, Any]


class _Graph:
    """Collects nodes. A value is known by its name, and anything else given as an input becomes a constant."""

    def __init__(self, config: Config, weights: Weights) -> None:
        self.config = config
        self.weights = weights
        self.heads: int = config["num_attention_heads"]
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []
        self.length = self.op("Shape", "input_ids", start=1)
        padding = self.op("Sub", np.float32(1), self.op("Cast", "attention_mask", to=TensorProto.FLOAT))
        self._mask = self.op("Unsqueeze", self.op("Mul", padding, np.float32(-1e9)), np.array([1, 2]))

    def op(self, kind: str, *inputs: str | ArrayLike, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        self._nodes.append(helper.make_node(kind, names, [f"{kind}{len(self._nodes)}"], **attributes))
        return str(self._nodes[-1].output[0])

    def _constant(self, value: ArrayLike) -> str:
        self._constants.append(numpy_helper.from_array(np.asarray(value), f"constant{len(self._constants)}"))
        return str(self._constants[-1].name)

    def word_vectors(self, name: str) -> str:
        table, scales = _to_int8(self.weights[f"{name}.weight"], 127)
        rows = self.op("Cast", self.op("Gather", table, "input_ids"), to=TensorProto.FLOAT)
        return self.op("Mul", rows, self.op("Gather", scales[:, None], "input_ids"))

    def linear(self, x: str, name: str) -> str:
        return self.op("Add", self.op("MatMul", x, self.weights[f"{name}.weight"].T), self.weights[f"{name}.bias"])

    def fast_linear(self, x: str, name: str) -> str:
        # Seven bits, because eight overflow the integer instructions of processors without VNNI.
        table, scales = _to_int8(self.weights[f"{name}.weight"], 63)
        # Each token is scaled by itself, or a few with huge values would leave no precision for the rest.
        peaks = self.op("ReduceMax", self.op("Abs", x), np.array([-1]))
        product = self.op("DynamicQuantizeMatMul", self.op("Div", x, peaks), table.T, scales, domain="com.microsoft")
        return self.op("Add", self.op("Mul", product, peaks), self.weights[f"{name}.bias"])

    def normalise(self, x: str, name: str) -> str:
        scale, shift = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return self.op("LayerNormalization", x, scale, shift, epsilon=self.config["layer_norm_eps"])

    def by_head(self, x: str) -> str:
        return self.op("Transpose", self.op("Reshape", x, np.array([0, 0, self.heads, -1])), perm=[0, 2, 1, 3])

    def flip(self, x: str) -> str:
        return self.op("Transpose", x, perm=[0, 1, 3, 2])

    def finish_layer(self, x: str, scores: str, terms: int, values: str, layer: str) -> str:
        """All that follows the attention scores, which are a sum of so many terms."""
        scale = np.float32((terms * self.config["hidden_size"] / self.heads) ** -0.5)
        attention = self.op("Softmax", self.op("Add", self.op("Mul", scores, scale), self._mask))
        mixed = self.op("Transpose", self.op("MatMul", attention, values), perm=[0, 2, 1, 3])
        x = self._add_back(x, self.op("Reshape", mixed, np.array([0, 0, -1])), f"{layer}.attention.output")
        widened = self.op("Gelu", self.fast_linear(x, f"{layer}.intermediate.dense"))
        return self._add_back(x, widened, f"{layer}.output")

    def _add_back(self, x: str, change: str, name: str) -> str:
        return self.normalise(self.op("Add", x, self.fast_linear(change, f"{name}.dense")), f"{name}.LayerNorm")

    def model(self, result: str, name: str) -> ModelProto:
        inputs = [
            helper.make_tensor_value_info(given, TensorProto.INT64, ["texts", "tokens"])
            for given in ("input_ids", "attention_mask")
        ]
        nodes = [*self._nodes, helper.make_node("Identity", [result], [name])]
        output = helper.make_tensor_value_info(name, TensorProto.FLOAT, None)
        graph = helper.make_graph(nodes, "encoder", inputs, [output], self._constants)
        versions = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=9)


def bert(config: Config, weights: Weights) -> ModelProto:
    g = _Graph(config, {name.removeprefix("bert."): value for name, value in weights.items()})
    places = g.weights["embeddings.position_embeddings.weight"]
    places = places + g.weights["embeddings.token_type_embeddings.weight"][0]
    x = g.op("Add", g.word_vectors("embeddings.word_embeddings"), g.op("Slice", places, np.array([0]), g.length))
    x = g.normalise(x, "embeddings.LayerNorm")
    for number in range(config["num_hidden_layers"]):
        layer = f"encoder.layer.{number}"
        q, k, v = (g.by_head(g.fast_linear(x, f"{layer}.attention.self.{part}")) for part in ("query", "key", "value"))
        x = g.finish_layer(x, g.op("MatMul", q, g.flip(k)), 1, v, layer)
    return g.model(x, "last_hidden_state")


def deberta(config: Config, weights: Weights) -> ModelProto:
    """DeBERTa v3, whose attention adds a term from each word to the other's distance (He et al., 2021)."""
    g = _Graph(config, {name.removeprefix("deberta."): value for name, value in weights.items()})
    distances, buckets = _distances(g)
    x = g.normalise(g.word_vectors("embeddings.word_embeddings"), "embeddings.LayerNorm")
    for number in range(config["num_hidden_layers"]):
        layer = f"encoder.layer.{number}"
        query, key, value = (f"{layer}.attention.self.{part}_proj" for part in ("query", "key", "value"))
        q, k, v = (g.by_head(g.fast_linear(x, name)) for name in (query, key, value))
        to_distance = g.op("MatMul", q, g.flip(g.by_head(g.fast_linear(distances, key))))
        from_distance = g.op("MatMul", g.by_head(g.fast_linear(distances, query)), g.flip(k))
        scores = g.op(
            "Sum",
            g.op("MatMul", q, g.flip(k)),
            g.op("GatherElements", to_distance, buckets, axis=3),
            g.op("GatherElements", from_distance, buckets, axis=2),
        )
        x = g.finish_layer(x, scores, 3, v, layer)
    pooled = g.op("Gelu", g.linear(g.op("Gather", x, np.array(0), axis=1), "pooler.dense"))
    return g.model(g.linear(pooled, "classifier"), "logits")


def _distances(g: _Graph) -> tuple[str, str]:
    """The vectors of the distances that occur in this input, and which of them lies between each two tokens."""
    span, longest = g.config["position_buckets"], g.config["max_position_embeddings"]
    offsets, near = np.subtract.outer(np.arange(longest), np.arange(longest)), span // 2
    far = near + np.ceil(np.log(np.maximum(abs(offsets), near) / near) / np.log((longest - 1) / near) * (near - 1))
    table = np.clip(np.where(abs(offsets) <= near, offsets, np.sign(offsets) * far) + span, 0, 2 * span - 1)
    buckets = g.op("Slice", table.astype(np.int32), np.array([0, 0]), g.op("Concat", g.length, g.length, axis=0))
    low, high = (g.op("Reshape", g.op(end, buckets), np.array([1])) for end in ("ReduceMin", "ReduceMax"))
    vectors = g.op("Slice", g.weights["encoder.rel_embeddings.weight"], low, g.op("Add", high, np.int32(1)))
    shape = g.op("Concat", g.op("Shape", "input_ids", end=1), np.array([g.heads, 1, 1]), axis=0)
    distances = g.op("Unsqueeze", g.normalise(vectors, "encoder.LayerNorm"), np.array([0]))
    return distances, g.op("Expand", g.op("Sub", buckets, low), shape)


def _to_int8(matrix: NDArray[np.float32], limit: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    scales = (np.maximum(abs(matrix).max(axis=1), 1e-12) / limit).astype(np.float32)
    return np.round(matrix / scales[:, None]).astype(np.int8), scales
