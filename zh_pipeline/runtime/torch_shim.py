"""Train a torch module through thinc.

thinc's own shim has no parameter groups and no CPU autocast, and saves through pickle.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any

import safetensors.torch
import torch
from thinc.api import Optimizer
from torch import nn

from zh_pipeline.errors import InputError
from zh_pipeline.runtime.network import Arrays, Backprop, MuonSettings, NetworkShim

# Emulated bfloat16 is far slower than float32.
_HAS_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()
_SMALLEST_MUON_MATRIX = 48


class Dropout(nn.Module):
    """Dropout at a fixed rate, or else at the one that the training config sets.

    A mask is a random stretch of one long mask: drawing each anew takes a seventh of a CPU's step.
    """

    def __init__(self, rate: float | None = None) -> None:
        super().__init__()
        self.is_fixed, self.rate = rate is not None, rate or 0.0

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        if not self.training or not self.rate:
            return inputs
        size = inputs.numel()
        mask = _long_mask(self.rate, 2 << size.bit_length(), inputs.dtype)
        start = random.randrange(len(mask) - size)
        return inputs * mask[start : start + size].view_as(inputs)


@lru_cache(maxsize=32)
def _long_mask(rate: float, size: int, dtype: torch.dtype) -> torch.Tensor:
    return nn.functional.dropout(torch.ones(size, dtype=dtype), rate)


class Network(nn.Module):
    """A module whose `forward` returns a tuple of tensors."""

    def load_pretrained(self, names: Sequence[str]) -> None:
        """Start from a pretrained model."""

    def rate_scale(self, parameter_name: str) -> float:
        """Give a parameter's learning rate as a multiple of the optimizer's."""
        return 1.0


class TorchShim(NetworkShim):
    """Runs a `Network`, and steps it with torch's optimizers under the settings of thinc's."""

    suffix = ".safetensors"
    trainable = True

    def __init__(self, build: Callable[..., Network]) -> None:
        super().__init__(None)
        self._build = build
        self._optimizers: list[torch.optim.Optimizer] = []

    @property
    def module(self) -> Network:
        if self._model is None:
            raise ValueError("this network has no weights: initialize or load its component")
        return self._model

    def allocate(self, **sizes: int) -> None:
        self._model = self._build(**sizes)
        self._optimizers = []

    def load_pretrained(self, names: Sequence[str]) -> None:
        self.module.load_pretrained(names)

    def __call__(self, inputs: Arrays, is_train: bool) -> tuple[Arrays, Backprop]:
        tensors = [torch.from_numpy(array) for array in inputs]
        floats = [t.requires_grad_(is_train) for t in tensors if t.is_floating_point()]
        self.module.train(is_train)
        for layer in self.module.modules():
            if isinstance(layer, Dropout) and not layer.is_fixed:
                layer.rate = self.dropout
        with torch.set_grad_enabled(is_train), torch.autocast("cpu", enabled=_HAS_BFLOAT16):
            outputs = [output.float() for output in self.module(*tensors)]

        def backprop(gradients: Arrays) -> Arrays:
            torch.autograd.backward(outputs, [torch.from_numpy(g) for g in gradients])
            return tuple(
                (torch.zeros_like(t) if t.grad is None else t.grad).numpy() for t in floats
            )

        return tuple(output.detach().numpy() for output in outputs), backprop

    def finish_update(self, optimizer: Optimizer) -> None:
        if not self._optimizers:
            self._optimizers = self._create_optimizers(optimizer)
        if optimizer.grad_clip:
            dense = [
                p for p in self.module.parameters() if p.grad is not None and not p.grad.is_sparse
            ]
            nn.utils.clip_grad_norm_(dense, optimizer.grad_clip)
        for stepper in self._optimizers:
            for group in stepper.param_groups:
                group["lr"] = optimizer.learn_rate * group["scale"]
            stepper.step()
            stepper.zero_grad()

    def _create_optimizers(self, settings: Optimizer) -> list[torch.optim.Optimizer]:
        tables = {id(m.weight): m for m in self.module.modules() if isinstance(m, nn.Embedding)}
        uses_muon = isinstance(settings, MuonSettings) and _HAS_BFLOAT16  # Muon computes in it
        groups: dict[str, list[dict[str, Any]]] = defaultdict(list)
        for name, weights in self.module.named_parameters():
            if id(weights) in tables:
                kind = "sparse" if tables[id(weights)].sparse else "adam"
            else:
                is_matrix = weights.ndim == 2 and min(weights.shape) >= _SMALLEST_MUON_MATRIX
                kind = "muon" if is_matrix and uses_muon else "adam"
            if weights.requires_grad:
                groups[kind].append({"params": [weights], "scale": self.module.rate_scale(name)})
        adam: dict[str, Any] = {"betas": (settings.b1, settings.b2), "eps": settings.eps}
        create: dict[str, Callable[..., torch.optim.Optimizer]] = {
            "adam": partial(torch.optim.AdamW, weight_decay=settings.L2, fused=True, **adam),
            "sparse": partial(torch.optim.SparseAdam, **adam),
            "muon": partial(
                torch.optim.Muon, weight_decay=settings.L2, adjust_lr_fn="match_rms_adamw"
            ),
        }
        return [create[kind](group) for kind, group in groups.items()]

    def to_bytes(self, dtype: torch.dtype = torch.float32) -> bytes:
        state = self.module.state_dict().items()
        return safetensors.torch.save(
            {name: t.to(dtype) if t.is_floating_point() else t for name, t in state}
        )

    def from_bytes(self, data: bytes) -> "TorchShim":
        """Load weights. An output layer may have gained rows, for new labels, since then."""
        saved, state = safetensors.torch.load(data), self.module.state_dict()
        if saved.keys() != state.keys() or any(
            t.shape[1:] != state[name].shape[1:] or len(t) > len(state[name])
            for name, t in saved.items()
        ):
            raise InputError("the saved weights do not fit the architecture in the config")
        for name, tensor in saved.items():
            state[name][: len(tensor)] = tensor
        return self
