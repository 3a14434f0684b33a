"""How well the lengths of a bead's two sides fit."""

import math
from typing import NamedTuple

import numpy as np
from numba import vectorize

from zh_pipeline.runtime.jit import compiled

_PADDING = 3.0  # in Chinese characters: very short segments say little
_PRIOR_BEADS, _USUAL_LENGTH = 8, 25
_LEAST_SPREAD = 0.5


class LengthModel(NamedTuple):
    """The other side's characters for each Chinese one, and the spread of that ratio's log."""

    ratio: float
    spread: float

    def refitted(self, zh: np.ndarray, other: np.ndarray) -> "LengthModel":
        """Move towards the lengths of the beads found."""
        prior_length = _PRIOR_BEADS * _USUAL_LENGTH
        ratio = (other.sum() + prior_length * self.ratio) / (zh.sum() + prior_length)
        spreads = 1.2 * np.abs(_deviation(zh, other / ratio))
        spread = (spreads.sum() + _PRIOR_BEADS * self.spread) / (len(zh) + _PRIOR_BEADS)
        return LengthModel(ratio, max(spread, _LEAST_SPREAD))


@compiled(vectorize)
def _deviation(zh: float, other: float) -> float:
    """The log of the ratio, scaled so that long and short beads vary alike."""
    size = (zh + other) / 2 + _PADDING
    return math.log((other + _PADDING) / (zh + _PADDING)) / math.sqrt(1 / size + 0.01)


@compiled(vectorize)
def length_fit(zh: float, other: float, spread: float) -> float:
    """Score two lengths in Chinese characters by Student's t, which forgives a free translation."""
    return -3.0 * math.log1p((_deviation(zh, other) / spread) ** 2 / 5)
