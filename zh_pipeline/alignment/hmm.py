"""Word alignment by a hidden Markov model over jumps (Vogel et al. 1996), in both directions."""

import numpy as np

from zh_pipeline.runtime.jit import compiled

# The chance of a jump from -3 to +4 words. What is left is spread over the whole sentence.
_JUMPS = np.array([0.025, 0.04, 0.08, 0.10, 0.42, 0.12, 0.045, 0.02])
_BACK = 3
_ANYWHERE = 0.15
UNLINKED = 0.2


@compiled(fastmath=True)
def _spread(mass: np.ndarray, direction: int, out: np.ndarray) -> None:
    """Move mass along the jumps (direction 1) or against them (-1)."""
    size = len(mass)
    anywhere = mass.sum() * _ANYWHERE / size
    for place in range(size):
        out[place] = anywhere
    for k in range(len(_JUMPS)):
        jump = (k - _BACK) * direction
        for place in range(max(0, jump), min(size, size + jump)):
            out[place] += _JUMPS[k] * mass[place - jump]


@compiled(fastmath=True)
def source_posteriors(ratios: np.ndarray) -> np.ndarray:
    """Return the chance that each column is the source of each row.

    `ratios` says how much likelier a row's word is given a column's than it is alone. A row may
    have no source; it then keeps the position of the row before it.
    """
    rows, columns = ratios.shape
    linked = np.zeros((rows, columns))
    either = np.zeros((rows, columns))
    mass, moved = np.zeros(columns), np.zeros(columns)
    mass[0] = 1.0
    for row in range(rows):
        _spread(mass, 1, moved)
        total = 0.0
        for column in range(columns):
            linked[row, column] = (1 - UNLINKED) * moved[column] * ratios[row, column]
            mass[column] = linked[row, column] + UNLINKED * mass[column]
            total += mass[column]
        for column in range(columns):
            linked[row, column] /= total
            mass[column] /= total
            either[row, column] = mass[column]
    future = np.ones(columns)
    for row in range(rows - 1, -1, -1):
        total = 0.0
        for column in range(columns):
            total += either[row, column] * future[column]
        for column in range(columns):
            future[column] /= total
            linked[row, column] *= future[column]
            mass[column] = (1 - UNLINKED) * ratios[row, column] * future[column]
        _spread(mass, -1, moved)
        for column in range(columns):
            future[column] = moved[column] + UNLINKED * future[column]
    return linked


@compiled()
def both_posteriors(ratios: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return each row's posterior over the columns, and each column's over the rows."""
    return source_posteriors(ratios), source_posteriors(np.ascontiguousarray(ratios.T)).T
