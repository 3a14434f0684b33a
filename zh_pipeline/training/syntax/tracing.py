"""Trace a torch network into an ONNX graph."""

import copy
import io
import warnings

import onnx
import torch
from torch import Tensor, nn

from zh_pipeline.runtime.network import Arrays

_SATURATED = 20.0


class PinnedLstm(nn.Module):
    """An LSTM with two more inputs and two more units, held at the limits of their range.

    The int8 LSTM scales its inputs and state by their range in the batch. With that range pinned,
    a sentence gets the same result in any batch. The real inputs must lie within ±1.
    """

    def __init__(self, lstm: nn.LSTM) -> None:
        super().__init__()
        self.width = lstm.hidden_size
        self.lstm = nn.LSTM(lstm.input_size + 2, self.width + 2)
        for name, old in lstm.state_dict().items():
            new = self.lstm.state_dict()[name].zero_().view(4, self.width + 2, -1)
            old = old.view(4, self.width, -1)
            new[:, : self.width, : old.shape[2]] = old
            if name.startswith("bias_ih"):
                new[:, self.width :] = _SATURATED  # open gates: the cells grow as fast as any can
                new[2, -1] = -_SATURATED

    def forward(self, inputs: Tensor) -> tuple[Tensor]:
        limits = torch.tensor([1.0, -1.0]).expand(inputs.shape[0], inputs.shape[1], 2)
        return (self.lstm(torch.cat([inputs, limits], 2))[0][..., : self.width],)


def name_inputs(inputs: Arrays) -> dict:
    """Name inputs as `OnnxShim` expects."""
    return {f"input_{i}": array for i, array in enumerate(inputs)}


def trace(network: nn.Module, inputs: Arrays) -> onnx.ModelProto:
    """Trace a network on one batch. The first dimension of every input stays free."""
    network = copy.deepcopy(network)
    for parent in list(network.modules()):
        for child_name, child in parent.named_children():
            if isinstance(child, nn.LSTM):
                setattr(parent, child_name, PinnedLstm(child))
    file, names = io.BytesIO(), list(name_inputs(inputs))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # the tracer's, on shapes that we know to be free
        torch.onnx.export(
            network.eval(),
            tuple(map(torch.from_numpy, inputs)),
            file,  # type: ignore[arg-type]
            input_names=names,
            dynamic_axes={name: {0: f"{name}_rows"} for name in names},
            opset_version=17,
            dynamo=False,  # its successor unrolls an LSTM to the traced length
        )
    return onnx.load_from_string(file.getvalue())
