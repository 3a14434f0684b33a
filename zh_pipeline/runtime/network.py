"""Networks as thinc layers: arrays in and arrays out, whether torch or ONNX runs them."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from thinc.api import Model, Optimizer
from thinc.shims import Shim

Arrays = tuple[np.ndarray, ...]
Backprop = Callable[[Arrays], Arrays]


class MuonSettings(Optimizer):
    """Asks a torch network to step its matrices with Muon. Everything else gets Adam."""


class NetworkShim(Shim):
    """What a component needs of a network, besides calling it."""

    suffix: str
    trainable: bool
    dropout = 0.0

    def allocate(self, **sizes: int) -> None:
        """Make room for weights, once the numbers of labels are known."""

    def load_pretrained(self, names: Sequence[str]) -> None:
        """Start from the architecture's pretrained model, if any. `names` spell the input codes."""


def network(name: str, shim: NetworkShim) -> Model[Arrays, Arrays]:
    """Wrap a shim. Its backward pass returns a gradient for each floating-point input."""
    return Model(name, _forward, shims=[shim], attrs={"dropout_rate": 0.0})


def _forward(model: Model, inputs: Arrays, is_train: bool) -> tuple[Arrays, Backprop]:
    shim: Any = model.shims[0]
    shim.dropout = model.attrs["dropout_rate"]
    return shim(inputs, is_train)


def network_group(name: str, *members: Model[Arrays, Arrays]) -> Model:
    """Hold networks that their component calls one by one, through `get_ref`."""
    return Model(name, _refuse_call, layers=members, refs={m.name: m for m in members})


def _refuse_call(model: Model, inputs: Any, is_train: bool) -> Any:
    raise TypeError(f"call one of the networks in {model.name}: {', '.join(model.ref_names)}")


def shims_of(model: Model) -> dict[str, NetworkShim]:
    """Find a model's networks, by name."""
    return {
        node.name: shim
        for node in model.walk()
        for shim in node.shims
        if isinstance(shim, NetworkShim)
    }
