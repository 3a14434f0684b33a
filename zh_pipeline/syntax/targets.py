"""Training targets as distributions, so that gold labels and a teacher's share one loss."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from spacy.tokens import Doc

# In `user_data`: for each task, the classes and probabilities of a teacher's best guesses.
SOFT_TARGETS = "zh_pipeline.soft_targets"
N_GUESSES = 3


def softmax(scores: np.ndarray) -> np.ndarray:
    """Turn each row of scores into probabilities."""
    exponentials = np.exp(np.maximum(scores - scores.max(1, keepdims=True), -60))
    return exponentials / exponentials.sum(1, keepdims=True)


@dataclass(frozen=True)
class Targets:
    """A few weighted classes for each item. An item with no weight is unannotated."""

    classes: np.ndarray
    weights: np.ndarray

    @classmethod
    def gold(cls, classes: np.ndarray, known: np.ndarray) -> "Targets":
        """Put all of each known item's weight on its one class."""
        weights = np.zeros((len(classes), N_GUESSES), np.float32)
        weights[:, 0] = known
        return cls((classes * known).astype(np.int64)[:, None].repeat(N_GUESSES, 1), weights)

    @classmethod
    def best_guesses(cls, scores: np.ndarray) -> "Targets":
        """Keep the likeliest classes of each row of scores."""
        scores = np.pad(scores, ((0, 0), (0, N_GUESSES)), constant_values=-np.inf)
        classes = (-scores).argsort(1, kind="stable")[:, :N_GUESSES]
        weights = softmax(np.take_along_axis(scores, classes, 1)).round(4)
        return cls(np.where(weights > 0, classes, classes[:, :1]), weights)

    def overlay(self, docs: Sequence[Doc], task: str, bounds: np.ndarray) -> "Targets":
        """Prefer a teacher's guesses, in the documents that carry them."""
        for doc, start, end in zip(docs, bounds, bounds[1:], strict=False):
            if SOFT_TARGETS in doc.user_data:
                classes, weights = doc.user_data[SOFT_TARGETS][task]
                self.classes[start:end], self.weights[start:end] = classes, weights
        return self

    def __getitem__(self, items: np.ndarray | slice) -> "Targets":
        return Targets(self.classes[items], self.weights[items])

    def loss(self, scores: np.ndarray, scale: float) -> tuple[float, np.ndarray]:
        """Give the cross-entropy and its gradient, both times `scale`."""
        probabilities = softmax(scores)
        rows = np.arange(len(scores))
        picked = probabilities[rows[:, None], self.classes]
        gradient = probabilities * self.weights.sum(1, keepdims=True)
        for classes, weights in zip(self.classes.T, self.weights.T, strict=True):
            gradient[rows, classes] -= weights
        return float(-(self.weights * np.log(picked)).sum()) * scale, gradient * scale
