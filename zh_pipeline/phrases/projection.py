"""Follow word links from a run of tokens to the runs that may translate it."""

import numpy as np

from zh_pipeline.runtime.jit import compiled

_TOKEN_COST = 0.15  # so that an unlinked token stays out unless something speaks for it
_OUTSIDE_COST = 0.7
_REACH = 3  # how far an alternative's edges may lie from the best run's
_MOST_LOSS = 1.6
_TREE_BONUS, _CUT_WORD_COST = 0.25, 0.25


@compiled()
def project(
    chances: np.ndarray,
    runs: np.ndarray,
    marks: np.ndarray,
    joined: np.ndarray,
    tree: np.ndarray,
    most: int,
) -> np.ndarray:
    """Return rows of (start, end, other start, other end): up to `most` for each run, best first.

    `runs` are in the rows of `chances`. The columns' side has `marks`, which cannot be an edge,
    syllables that are `joined` to the one before, and the constituents in `tree`.
    """
    size, longest = chances.shape[1], tree.shape[1] - 1
    totals = chances.sum(axis=0)
    found, count = np.empty((len(runs) * most, 4), np.int32), 0
    gains = np.zeros(size + 1)
    edges, values = np.empty(((2 * _REACH + 1) ** 2, 2), np.int32), np.empty((2 * _REACH + 1) ** 2)
    for run in range(len(runs)):
        for column in range(size):
            inside = chances[runs[run, 0] : runs[run, 1], column].sum()
            gain = inside - _OUTSIDE_COST * (totals[column] - inside) - _TOKEN_COST
            gains[column + 1] = gains[column] + gain
        first, after = _best_run(gains)
        options = 0
        for start in range(max(0, first - _REACH), min(after, first + _REACH + 1)):
            for end in range(
                max(start, first, after - _REACH - 1) + 1, min(size, after + _REACH) + 1
            ):
                if end - start <= longest and not marks[start] and not marks[end - 1]:
                    cuts = int(joined[start]) + int(end < size and joined[end])
                    value = gains[end] - gains[start] - _CUT_WORD_COST * cuts
                    values[options] = value + _TREE_BONUS * (tree[start, end - start] > 0)
                    edges[options, 0], edges[options, 1] = start, end
                    options += 1
        for _ in range(min(most, options)):
            best = values[:options].argmax()
            if values[best] < gains[after] - gains[first] - _MOST_LOSS:
                break
            found[count, 0], found[count, 1] = runs[run, 0], runs[run, 1]
            found[count, 2], found[count, 3] = edges[best, 0], edges[best, 1]
            values[best], count = -np.inf, count + 1
    return found[:count]


@compiled()
def _best_run(gains: np.ndarray) -> tuple[int, int]:
    """Find the run with the greatest gain, from running sums. It is empty if none gains."""
    first = after = lowest = 0
    for end in range(1, len(gains)):
        if gains[end] - gains[lowest] > gains[after] - gains[first]:
            first, after = lowest, end
        if gains[end] <= gains[lowest]:
            lowest = end
    return first, after
