"""The pairs of positions that the search visits."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

_WIDEST = 40  # half the width, between anchors that lie far apart on both sides


@dataclass(eq=False)
class Band:
    """Node (i, j) lies after i Chinese segments and j others, with `lows[i] <= j <= highs[i]`."""

    lows: np.ndarray
    highs: np.ndarray

    @cached_property
    def firsts(self) -> np.ndarray:
        """The number of each row's first node, then the number of nodes."""
        return np.concatenate([[0], np.cumsum(self.highs - self.lows + 1)])

    def nodes(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """Number the given positions."""
        return self.firsts[rows] + columns - self.lows[rows]

    def positions(self, nodes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Undo `nodes`."""
        rows = np.searchsorted(self.firsts, nodes, side="right") - 1
        return rows, nodes - self.firsts[rows] + self.lows[rows]

    def transposed(self) -> "Band":
        """Return the same positions with the sides swapped."""
        columns = np.arange(self.highs[-1] + 1)
        return Band(
            np.searchsorted(self.highs, columns), np.searchsorted(self.lows, columns, "right") - 1
        )


def band_through(anchors: np.ndarray, rows: int, columns: int, margin: int) -> Band:
    """Cover what lies between successive anchors, which are positions that never go back."""
    lows, highs = np.full(rows + 1, columns), np.zeros(rows + 1, int)
    points = [(0, 0), *anchors.tolist(), (rows, columns)]
    for (top, left), (bottom, right) in pairwise(points):
        between = slice(top, bottom + 1)
        low, high = left, right
        if min(bottom - top, right - left) > _WIDEST:
            line = np.linspace(left, right, bottom - top + 1).astype(int)
            reach = int(_WIDEST * max(1, (right - left) / (bottom - top)))
            low, high = np.maximum(line - reach, left), np.minimum(line + reach, right)
        lows[between] = np.minimum(lows[between], low)
        highs[between] = np.maximum(highs[between], high)
    row = np.arange(rows + 1)
    return Band(
        np.maximum(lows[np.maximum(row - margin, 0)] - margin, 0),
        np.minimum(highs[np.minimum(row + margin, rows)] + margin, columns),
    )
