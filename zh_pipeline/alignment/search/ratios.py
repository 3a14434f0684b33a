"""How much likelier a word is beside a given word than anywhere in the document."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array

from zh_pipeline.alignment.table import compiled_form
from zh_pipeline.alignment.tokens import Tokens

_OUTSIDE_WORDS = 300  # of ordinary text, so that a short document has a background too
_WORDS_PER_KEY = 5
_UNEXPLAINED = 0.1  # keeps a word's only, faint source from looking like a strong one
_LEAST_RATIO = 1.0

Arrays = tuple[
    np.ndarray, np.ndarray, np.ndarray, np.ndarray, np.ndarray, np.ndarray, np.ndarray, int
]


class Direction(NamedTuple):
    """One side explained by the other: `ratios[given key, explained key]`."""

    given: Tokens
    explained: Tokens
    ratios: csr_array

    def arrays(self) -> Arrays:
        """The same, in the form that compiled code takes."""
        given, explained, ratios = self
        return (
            given.numbers,
            given.starts,
            explained.numbers,
            explained.starts,
            *compiled_form(ratios),
            ratios.shape[1],
        )


def both_directions(
    zh: Tokens, other: Tokens, chances: csr_array, frequencies: np.ndarray
) -> tuple[Direction, Direction]:
    """Explain the other side by the Chinese through `chances`, and back again by Bayes' rule."""
    # A text that repeats itself is no better a background for being long.
    weight = _OUTSIDE_WORDS * max(1, len(zh.numbers) / (_WORDS_PER_KEY * len(zh.keys) + 1))
    outside = weight * frequencies
    other_shares = (other.counts + outside) / (len(other.numbers) + weight)
    implied = (zh.counts @ chances + outside) / (len(zh.numbers) + weight)
    onward = chances @ diags_array(1 / (implied + _UNEXPLAINED * other_shares))
    back = onward.T @ diags_array(1 / (onward @ other_shares + _UNEXPLAINED))
    return Direction(zh, other, _telling(onward)), Direction(other, zh, _telling(back))


def _telling(ratios: csr_array) -> csr_array:
    ratios = ratios.tocsr()
    ratios.data[ratios.data < _LEAST_RATIO] = 0
    ratios.eliminate_zeros()
    return ratios
