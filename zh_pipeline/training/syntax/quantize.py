"""Turn an ONNX graph's weights into int8, or store them in 16 bits.

ONNX Runtime's dynamic quantization scales activations by the range of each batch, so a sentence's
parse would depend on its neighbours. Here every scale is fixed.
"""

import tempfile
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import torch
from onnx import helper, numpy_helper
from onnxruntime.quantization import quantize_dynamic

# Seven bits: without VNNI, x86 sums pairs of products in 16 bits, and eight could overflow.
_WEIGHT_LEVELS = 63
_SMALLEST_TABLE = 100_000
_MICROSOFT = "com.microsoft"


def quantize(model: onnx.ModelProto, samples: Iterable[dict[str, np.ndarray]]) -> onnx.ModelProto:
    """Quantize linear layers, LSTMs and embedding tables, calibrating on `samples`."""
    graph = _Graph(model)
    linear = [n for n in model.graph.node if n.op_type == "Gemm" and n.input[1] in graph.weights]
    ranges = _measure_ranges(model, {n.input[0] for n in linear}, samples) if linear else {}
    for node in model.graph.node:
        if node in linear:
            graph.add_linear(node, *ranges[node.input[0]])
        elif node.op_type == "LSTM":
            graph.add_lstm(node)
        elif node.op_type == "Gather" and graph.is_table(node.input[0]):
            graph.add_table(node)
        else:
            graph.nodes.append(node)
    return graph.finish()


def quantize_by_batch(model: onnx.ModelProto) -> bytes:
    """Quantize with no calibration, for a BERT, whose outliers defeat fixed scales."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "int8.onnx")
        quantize_dynamic(
            model,
            path,
            ["MatMul"],
            per_channel=True,
            reduce_range=not torch.cpu._is_vnni_supported(),
        )
        return path.read_bytes()


def halve(model: onnx.ModelProto) -> onnx.ModelProto:
    """Store the large weights in 16 bits. The runtime widens them once, as it loads."""
    graph = _Graph(model)
    for name, weights in list(graph.weights.items()):
        if weights.dtype == np.float32 and weights.size >= _SMALLEST_TABLE:
            graph.add_halved(name)
    graph.nodes += model.graph.node
    return graph.finish()


def _measure_ranges(
    model: onnx.ModelProto, tensors: set[str], samples: Iterable[dict[str, np.ndarray]]
) -> dict[str, tuple[float, float]]:
    probe = onnx.ModelProto()
    probe.CopyFrom(model)
    names = sorted(tensors)
    outputs = {output.name for output in model.graph.output}
    probe.graph.output.extend(helper.make_empty_tensor_value_info(n) for n in tensors - outputs)
    session = onnxruntime.InferenceSession(probe.SerializeToString())
    used = [i.name for i in session.get_inputs()]
    extremes = np.array(
        [
            [
                np.percentile(v, [0.001, 99.999])
                for v in session.run(names, {i: feed[i] for i in used})
            ]
            for feed in samples
        ]
    )
    lows, highs = extremes[..., 0].min(0, initial=0), extremes[..., 1].max(0, initial=1e-6)
    return dict(zip(names, zip(lows, highs, strict=True), strict=True))


def _to_int8(weights: np.ndarray, axis: int | None, levels: int) -> tuple[np.ndarray, np.ndarray]:
    scale = np.maximum(np.abs(weights).max(axis, keepdims=True), 1e-8) / levels
    return (weights / scale).round().astype(np.int8), scale.squeeze(axis).astype(np.float32)


class _Graph:
    """A graph being rewritten node by node."""

    def __init__(self, model: onnx.ModelProto) -> None:
        self.model = model
        self.weights = {t.name: numpy_helper.to_array(t) for t in model.graph.initializer}
        self.nodes: list[onnx.NodeProto] = []
        self._quantized: dict[str, list[str]] = {}

    def _constants(self, *arrays: np.ndarray | np.generic) -> list[str]:
        names = [f"int8_{len(self.weights) + i}" for i in range(len(arrays))]
        self.weights.update(zip(names, map(np.asarray, arrays), strict=True))
        return names

    def is_table(self, name: str) -> bool:
        return (
            name in self.weights
            and self.weights[name].ndim == 2
            and (self.weights[name].size >= _SMALLEST_TABLE)
        )

    def add_table(self, node: onnx.NodeProto) -> None:
        table, scale = self._constants(*_to_int8(self.weights[node.input[0]], None, 127))
        rows = f"{node.output[0]}_int8"
        self.nodes.append(helper.make_node("Gather", [table, node.input[1]], [rows]))
        self.nodes.append(helper.make_node("DequantizeLinear", [rows, scale], node.output))

    def add_halved(self, name: str) -> None:
        halved = f"{name}_float16"
        self.weights[halved] = self.weights.pop(name).astype(np.float16)
        self.nodes.append(helper.make_node("Cast", [halved], [name], to=onnx.TensorProto.FLOAT))

    def add_linear(self, node: onnx.NodeProto, low: float, high: float) -> None:
        source, weights, bias = node.input
        if source not in self._quantized:
            step = (high - low) / 255
            scaling = self._constants(np.float32(step), np.uint8(round(-low / step)))
            self._quantized[source] = [f"{source}_uint8", *scaling]
            self.nodes.append(
                helper.make_node("QuantizeLinear", [source, *scaling], [f"{source}_uint8"])
            )
        values, scale, zero = self._quantized[source]
        matrix, scales = self._constants(*_to_int8(self.weights[weights].T, 0, _WEIGHT_LEVELS))
        inputs = [values, matrix, scale, scales, zero, "", bias]
        self.nodes.append(
            helper.make_node("MatMulIntegerToFloat", inputs, node.output, domain=_MICROSOFT)
        )

    def add_lstm(self, node: onnx.NodeProto) -> None:
        """Use the one int8 LSTM there is. It scales by batch, which `PinnedLstm` undoes."""
        inputs, scalings = [*node.input, *[""] * (8 - len(node.input))], []
        for i in (1, 2):
            matrix, scales = _to_int8(self.weights[inputs[i]].transpose(0, 2, 1), 1, _WEIGHT_LEVELS)
            inputs[i], *scaling = self._constants(matrix, scales, np.zeros_like(scales, np.int8))
            scalings += scaling
        lstm = helper.make_node(
            "DynamicQuantizeLSTM", inputs + scalings, node.output, domain=_MICROSOFT
        )
        lstm.attribute.extend(node.attribute)
        self.nodes.append(lstm)

    def finish(self) -> onnx.ModelProto:
        used = {name for node in self.nodes for name in node.input}
        weights = [numpy_helper.from_array(w, n) for n, w in self.weights.items() if n in used]
        old = self.model.graph
        graph = helper.make_graph(self.nodes, old.name, old.input, old.output, weights)
        opsets = [*self.model.opset_import, helper.make_opsetid(_MICROSOFT, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=self.model.ir_version)
