"""Sentence alignment by length (Gale and Church 1991)."""

import math

import numpy as np

from zh_pipeline.alignment.bitext import Group
from zh_pipeline.runtime.jit import compiled

SHAPES = np.array([(1, 1), (1, 0), (0, 1), (2, 1), (1, 2), (2, 2)])
PRIORS = np.array([0.89, 0.0099, 0.0099, 0.089, 0.089, 0.011])
_VARIANCE = 6.8  # for each character of English
_REACH = 300  # segments to either side of the diagonal


def align_by_length(zh: np.ndarray, other: np.ndarray) -> list[Group]:
    """Align two sides, each given as the running sum of its lengths.

    Chinese lengths are first scaled by the ratio of the totals, which the paper takes to be 1.
    """
    scaled = zh * other[-1] / max(zh[-1], 1)
    rows, columns = len(zh) - 1, len(other) - 1
    centres = np.arange(-1, rows + 2) * columns // max(rows, 1)
    lows = np.clip(centres[:-2] - _REACH, 0, columns)
    highs = np.clip(centres[2:] + _REACH, 0, columns)
    choices = _choose_shapes(scaled, other, lows, highs)
    groups: list[Group] = []
    while rows or columns:
        down, across = SHAPES[choices[rows, columns - lows[rows]]].tolist()
        groups.append((range(rows - down, rows), range(columns - across, columns)))
        rows, columns = rows - down, columns - across
    return groups[::-1]


@compiled()
def bead_cost(zh: float, other: float, shape: int) -> float:
    """Minus the log of the chance of this shape and of a difference in length as great."""
    deviation = abs(zh - other) / math.sqrt(_VARIANCE * max((zh + other) / 2, 1))
    return -math.log(PRIORS[shape] * max(math.erfc(deviation / math.sqrt(2)), 1e-300))


@compiled()
def _choose_shapes(
    zh: np.ndarray, other: np.ndarray, lows: np.ndarray, highs: np.ndarray
) -> np.ndarray:
    choices = np.zeros((len(zh), (highs - lows).max() + 1), np.int8)
    costs = np.zeros((3, len(other)))  # the last three rows
    for row in range(len(zh)):
        for column in range(max(lows[row], 0 if row else 1), highs[row] + 1):
            best = np.inf
            for shape in range(len(SHAPES)):
                top, left = row - SHAPES[shape, 0], column - SHAPES[shape, 1]
                if top >= 0 and lows[top] <= left <= highs[top]:
                    cost = bead_cost(zh[row] - zh[top], other[column] - other[left], shape)
                    if costs[top % 3, left] + cost < best:
                        best, choices[row, column - lows[row]] = costs[top % 3, left] + cost, shape
            costs[row % 3, column] = best
    return choices
