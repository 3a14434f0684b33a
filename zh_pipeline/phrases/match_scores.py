"""Score runs of sentences against each other by their words."""

import numpy as np

from zh_pipeline.alignment.bitext import Bitext
from zh_pipeline.alignment.search.order import order_scores
from zh_pipeline.alignment.search.ratios import both_directions
from zh_pipeline.phrases.shapes import SHAPES, other_shapes, zh_shapes
from zh_pipeline.runtime.jit import compiled

_TRANSLATED = 0.55  # the share of words that the lexicon is expected to explain
_FOUND = 5.0  # the likelihood ratio at which a word counts as half found


class MatchScorer:
    """Each method takes rows of first and end Chinese sentence, then those of the other side."""

    def __init__(self, bitext: Bitext) -> None:
        zh, other = bitext.tokens
        self.chances = bitext.table.mixed()
        self._directions = both_directions(zh, other, self.chances, bitext.table.other_frequencies)
        self._shapes = other_shapes(other.forms, bitext.lexicon.language), zh_shapes(zh.forms)

    def totals(self, extents: np.ndarray) -> np.ndarray:
        """Give one log-likelihood ratio for each row: that it is a translation, against chance."""
        return self.details(extents)[:, :, :2].sum(axis=(1, 2)) / 2

    def details(self, extents: np.ndarray) -> np.ndarray:
        """Give, by row and direction, the ratio with word order and without, then word counts.

        The counts are of the words of each shape that have a counterpart, and that have none.
        """
        sides = extents.astype(np.int64), extents[:, [2, 3, 0, 1]].astype(np.int64, order="C")
        tables = [
            np.column_stack([order_scores(way, *own.T), _explain(*way.arrays(), shapes, own)])
            for way, shapes, own in zip(self._directions, self._shapes, sides, strict=True)
        ]
        return np.stack(tables, axis=1)


@compiled(fastmath=True)
def _explain(
    given: np.ndarray,
    given_starts: np.ndarray,
    explained: np.ndarray,
    starts: np.ndarray,
    row_starts: np.ndarray,
    keys: np.ndarray,
    ratios: np.ndarray,
    key_count: int,
    shapes: np.ndarray,
    extents: np.ndarray,
) -> np.ndarray:
    result = np.zeros((len(extents), 1 + 2 * SHAPES))
    support, first, end = np.zeros(key_count), 0, 0
    for row in np.argsort(extents[:, 0]):
        if (extents[row, 0], extents[row, 1]) != (first, end):
            for source in given[given_starts[first] : given_starts[end]]:
                for entry in range(row_starts[source], row_starts[source + 1]):
                    support[keys[entry]] = 0
            first, end = extents[row, 0], extents[row, 1]
            for source in given[given_starts[first] : given_starts[end]]:
                for entry in range(row_starts[source], row_starts[source + 1]):
                    support[keys[entry]] += ratios[entry]
        scale = _TRANSLATED / (1 + given_starts[end] - given_starts[first])
        for word in explained[starts[extents[row, 2]] : starts[extents[row, 3]]]:
            result[row, 0] += np.log(1 - _TRANSLATED + scale * support[word])
            found = support[word] / (support[word] + _FOUND)
            result[row, 1 + shapes[word]] += found
            result[row, 1 + SHAPES + shapes[word]] += 1 - found
    return result
