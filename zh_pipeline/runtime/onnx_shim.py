"""Run an exported network with ONNX Runtime."""

from functools import cached_property
from typing import Any

from zh_pipeline.runtime.network import Arrays, Backprop, NetworkShim


class OnnxShim(NetworkShim):
    """Holds an ONNX graph, and opens a session on it at first use."""

    suffix = ".onnx"
    trainable = False

    def __init__(self, threads: int = 1) -> None:
        super().__init__(b"")
        self._threads = threads

    @cached_property
    def _session(self) -> Any:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        # With one thread there is no pool, which a forked worker would lose.
        options.intra_op_num_threads = self._threads
        options.enable_mem_pattern = False  # shapes differ from call to call
        return onnxruntime.InferenceSession(self._model, options, ["CPUExecutionProvider"])

    @cached_property
    def _input_positions(self) -> dict[str, int]:
        # Inputs are named by position, because the export drops those that a network ignores.
        return {i.name: int(i.name.removeprefix("input_")) for i in self._session.get_inputs()}

    def __call__(self, inputs: Arrays, is_train: bool) -> tuple[Arrays, Backprop]:
        feed = {name: inputs[position] for name, position in self._input_positions.items()}
        return tuple(self._session.run(None, feed)), _refuse_backprop

    def finish_update(self, optimizer: Any) -> None:
        """Leave the weights as they are: an exported network is frozen."""

    def to_bytes(self) -> bytes:
        return self._model

    def from_bytes(self, data: bytes) -> "OnnxShim":
        self.__dict__ = self.__getstate__() | {"_model": data}
        return self

    def __getstate__(self) -> dict[str, Any]:
        return {k: v for k, v in vars(self).items() if k not in ("_session", "_input_positions")}


def _refuse_backprop(gradients: Arrays) -> Arrays:
    raise ValueError("an exported network cannot be trained: use the `finetune` workflow")
