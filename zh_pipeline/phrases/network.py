"""A small network that turns numbers and symbols into a probability. It needs only NumPy."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

_BATCH = 256
_DECAY = 0.02
_SYMBOL_DROPOUT = 0.15


class Inputs(NamedTuple):
    """A row for each thing to judge."""

    numbers: np.ndarray
    symbols: np.ndarray

    @classmethod
    def joined(cls, parts: list["Inputs"]) -> "Inputs":
        """Stack the rows of several."""
        return cls(*(np.concatenate(arrays) for arrays in zip(*parts, strict=True)))


@dataclass
class Network:
    """Two hidden layers. Each symbol adds a vector of its own to the first."""

    weights: dict[str, np.ndarray]

    @classmethod
    def untrained(cls, numbers: int, symbols: int, widths: tuple[int, int]) -> "Network":
        """Draw the weights."""
        rng = np.random.default_rng(0)
        first, second = widths
        shapes = {"first": (numbers, first), "second": (first, second), "output": (second,)}
        weights = {name: rng.normal(0, shape[0] ** -0.5, shape) for name, shape in shapes.items()}
        weights |= {"symbols": np.zeros((symbols, first)), "first_bias": np.zeros(first)}
        weights |= {"second_bias": np.zeros(second), "output_bias": np.zeros(1)}
        return cls({name: array.astype(np.float32) for name, array in weights.items()})

    def predict(self, inputs: Inputs) -> np.ndarray:
        """Give each row's probability."""
        return self._forward(inputs.numbers, self._bags(inputs.symbols))[-1]

    def fit(
        self, inputs: Inputs, labels: np.ndarray, epochs: int, rate: float, prior: float = 0.0
    ) -> None:
        """Lower the cross-entropy with Adam, at a rate that falls to 0.

        `prior` is log-odds that belong to the training data, and stay out of the predictions.
        """
        from thinc.api import Adam

        rng, optimizer = np.random.default_rng(0), Adam(rate, L2=_DECAY, use_averages=False)
        steps = epochs * -(-len(labels) // _BATCH)
        self.weights["output_bias"] += prior
        for _ in range(epochs):
            order = rng.permutation(len(labels))
            for first in range(0, len(order), _BATCH):
                rows = order[first : first + _BATCH]
                bags = self._bags(inputs.symbols[rows])
                bags.data *= (rng.random(bags.nnz) > _SYMBOL_DROPOUT) / (1 - _SYMBOL_DROPOUT)
                numbers = inputs.numbers[rows].astype(np.float32)
                for name, gradient in self.gradients(numbers, bags, labels[rows]).items():
                    if gradient.size:
                        self.weights[name], _ = optimizer((0, name), self.weights[name], gradient)
                optimizer.learn_rate -= rate / steps
        self.weights["output_bias"] -= prior

    def gradients(
        self, numbers: np.ndarray, bags: csr_array, labels: np.ndarray
    ) -> dict[str, np.ndarray]:
        """Give the gradient of the mean cross-entropy."""
        first, second, chances = self._forward(numbers, bags)
        d_output = (chances - labels) / np.float32(len(labels))
        d_second = np.outer(d_output, self.weights["output"]) * (second > 0)
        d_first = d_second @ self.weights["second"].T * (first > 0)
        return {
            "first": numbers.T @ d_first,
            "symbols": bags.T @ d_first,
            "first_bias": d_first.sum(axis=0),
            "second": first.T @ d_second,
            "second_bias": d_second.sum(axis=0),
            "output": second.T @ d_output,
            "output_bias": d_output.sum(keepdims=True),
        }

    def _bags(self, symbols: np.ndarray) -> csr_array:
        starts = np.arange(len(symbols) + 1, dtype=np.int32) * symbols.shape[1]
        shape = len(symbols), len(self.weights["symbols"])
        return csr_array((np.ones(symbols.size, np.float32), symbols.ravel(), starts), shape=shape)

    def _forward(self, numbers: np.ndarray, bags: csr_array) -> tuple[np.ndarray, ...]:
        weights = self.weights
        first = numbers @ weights["first"] + bags @ weights["symbols"] + weights["first_bias"]
        np.maximum(first, 0, out=first)
        second = np.maximum(first @ weights["second"] + weights["second_bias"], 0)
        return first, second, expit(second @ weights["output"] + weights["output_bias"])
