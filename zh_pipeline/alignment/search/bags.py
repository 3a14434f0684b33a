"""Score every bead of a band by its words, whatever their order."""

import numpy as np

from zh_pipeline.alignment.search.band import Band
from zh_pipeline.alignment.search.ratios import Direction
from zh_pipeline.runtime.jit import compiled

_TRANSLATED = 0.35  # the share of words that the lexicon is expected to explain


def bag_scores(direction: Direction, band: Band, shapes: np.ndarray) -> np.ndarray:
    """Sum the log-likelihood ratios of the explained words, for each end node and shape.

    Rows of the band and first counts of the shapes belong to the given side.
    """
    return _bag_scores(*direction.arrays(), band.lows, band.highs, band.firsts, shapes)


@compiled(fastmath=True)
def _bag_scores(
    given: np.ndarray,
    given_starts: np.ndarray,
    explained: np.ndarray,
    starts: np.ndarray,
    row_starts: np.ndarray,
    keys: np.ndarray,
    ratios: np.ndarray,
    key_count: int,
    lows: np.ndarray,
    highs: np.ndarray,
    firsts: np.ndarray,
    shapes: np.ndarray,
) -> np.ndarray:
    rows, deepest = len(lows) - 1, shapes[:, 0].max()
    scores = np.zeros((firsts[-1], len(shapes)), np.float32)
    by_key = np.zeros(key_count, np.float32)
    support = np.zeros((deepest, len(explained)), np.float32)  # from each of the last few segments
    joint, running = np.zeros(len(explained), np.float32), np.zeros(len(starts))
    for row in range(1, rows + 1):
        words = given[given_starts[row - 1] : given_starts[row]]
        for word in words:
            for entry in range(row_starts[word], row_starts[word + 1]):
                by_key[keys[entry]] += ratios[entry]
        left, right = lows[max(0, row - deepest)], highs[row]
        for token in range(starts[left], starts[highs[min(rows, row + deepest - 1)]]):
            support[row % deepest, token] = by_key[explained[token]]
            joint[token] = 0
        for word in words:
            for entry in range(row_starts[word], row_starts[word + 1]):
                by_key[keys[entry]] = 0
        for depth in range(1, min(deepest, row) + 1):
            added = support[(row - depth + 1) % deepest]
            scale = _TRANSLATED / (1 + given_starts[row] - given_starts[row - depth])
            for column in range(left, right):
                total, product = running[column], 1.0
                for token in range(starts[column], starts[column + 1]):
                    joint[token] += added[token]
                    product *= 1 - _TRANSLATED + scale * joint[token]
                    if product > 1e100:  # one logarithm serves many words
                        total, product = total + np.log(product), 1.0
                running[column + 1] = total + np.log(product)
            for shape in range(len(shapes)):
                if shapes[shape, 0] == depth:
                    width = shapes[shape, 1]
                    for column in range(max(lows[row], left + width), right + 1):
                        node = firsts[row] + column - lows[row]
                        scores[node, shape] = running[column] - running[column - width]
    return scores
