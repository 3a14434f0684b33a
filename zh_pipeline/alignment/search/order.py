"""Score beads by their words again, now expecting a word near the place of its translation.

Order is what tells whether a short sentence ends one bead or begins the next.
"""

import numpy as np

from zh_pipeline.alignment.search.ratios import Direction
from zh_pipeline.runtime.jit import compiled

_TRANSLATED = 0.45  # the share of words that the lexicon is expected to explain
_REACH, _REACH_PER_WORD = 3.0, 0.08  # how far a word usually moves, in words


def order_scores(direction: Direction, *extents: np.ndarray) -> np.ndarray:
    """Sum the log-likelihood ratios of each bead's explained words.

    `extents` are the first and end segments of the given side, then of the explained side.
    """
    return _order_scores(
        *direction.arrays(), np.array(np.column_stack(extents), np.int64, order="C")
    )


@compiled(fastmath=True)
def _order_scores(
    given: np.ndarray,
    given_starts: np.ndarray,
    explained: np.ndarray,
    starts: np.ndarray,
    row_starts: np.ndarray,
    keys: np.ndarray,
    ratios: np.ndarray,
    key_count: int,
    extents: np.ndarray,
) -> np.ndarray:
    scores = np.zeros(len(extents))
    last_place = np.full(key_count, -1)
    for bead in range(len(extents)):
        sources = given[given_starts[extents[bead, 0]] : given_starts[extents[bead, 1]]]
        words = explained[starts[extents[bead, 2]] : starts[extents[bead, 3]]]
        earlier_place, support = np.empty(len(words), np.int64), np.zeros(len(words))
        for place, word in enumerate(words):
            earlier_place[place], last_place[word] = last_place[word], place
        reach = _REACH + _REACH_PER_WORD * len(sources)
        step = len(sources) / max(len(words), 1)
        for source_place, source in enumerate(sources):
            for entry in range(row_starts[source], row_starts[source + 1]):
                place = last_place[keys[entry]]
                while place >= 0:
                    distance = (source_place + 0.5 - (place + 0.5) * step) / reach
                    support[place] += ratios[entry] / (1 + distance * distance)
                    place = earlier_place[place]
        for place, word in enumerate(words):
            last_place[word] = -1
            centre = (place + 0.5) * step
            area = reach * (np.arctan(centre / reach) + np.arctan((len(sources) - centre) / reach))
            scores[bead] += np.log(1 - _TRANSLATED + _TRANSLATED * support[place] / (area + 1e-9))
    return scores
