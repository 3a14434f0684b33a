"""Count word links in sentence pairs by expectation maximisation, starting from a lexicon."""

import numpy as np
from scipy.sparse import csr_array

from zh_pipeline.alignment.hmm import both_posteriors
from zh_pipeline.alignment.table import compiled_form
from zh_pipeline.alignment.tokens import Tokens
from zh_pipeline.runtime.jit import compiled

_PRIOR_WEIGHT = 3.0  # the lexicon counts for this many sightings of a word
_DISCOUNT = 0.7  # one sighting proves little: rare words would claim whatever is left over
_FLOOR = 0.05


def count_links(
    zh: Tokens, other: Tokens, prior: csr_array, frequencies: np.ndarray, rounds: int = 4
) -> csr_array:
    """Return the expected number of links between each Chinese key and each other key.

    Segment n of `zh` translates segment n of `other`. `prior` is P(other key | Chinese key), and
    `frequencies` is P(other key).
    """
    together = (zh.bags().sign().T @ other.bags().sign()).tocsr()
    together.sort_indices()
    rows = np.repeat(np.arange(len(zh.keys)), np.diff(together.indptr))
    columns = together.indices
    arrays = zh.numbers, zh.starts, other.numbers, other.starts
    cells = _cell_entries(*arrays, *compiled_form(together)[:2])
    expected = _PRIOR_WEIGHT * prior[rows, columns] if len(rows) else np.zeros(0)
    background = (other.counts + 1000 * frequencies) / (len(other.numbers) + 1000)
    scale = 1 / ((zh.counts[rows] + _PRIOR_WEIGHT) * background[columns])
    # Before there are links, a pair is believed as far as its words keep to each other.
    shared = together.data
    counts = (shared - 1) * shared / np.maximum(zh.counts[rows], other.counts[columns]) / 2
    for _ in range(rounds):
        ratios = (np.maximum(counts - _DISCOUNT, 0) + expected) * scale + _FLOOR
        counts = _expected_links(zh.starts, other.starts, cells, ratios)
    links = csr_array((counts * (counts > 0.05), columns, together.indptr), shape=together.shape)
    links.eliminate_zeros()
    return links


@compiled()
def _cell_entries(
    zh: np.ndarray,
    zh_starts: np.ndarray,
    other: np.ndarray,
    other_starts: np.ndarray,
    row_starts: np.ndarray,
    columns: np.ndarray,
) -> np.ndarray:
    """Find, once, where each pair of tokens has its entry in the table."""
    cells = np.empty((np.diff(zh_starts) * np.diff(other_starts)).sum(), np.int32)
    cell = 0
    for pair in range(len(zh_starts) - 1):
        for word in zh[zh_starts[pair] : zh_starts[pair + 1]]:
            row = columns[row_starts[word] : row_starts[word + 1]]
            for column in other[other_starts[pair] : other_starts[pair + 1]]:
                cells[cell] = row_starts[word] + np.searchsorted(row, column)
                cell += 1
    return cells


@compiled()
def _expected_links(
    zh_starts: np.ndarray, other_starts: np.ndarray, cells: np.ndarray, ratios: np.ndarray
) -> np.ndarray:
    """Count a link as far as both directions agree on it (after Liang et al. 2006)."""
    counts = np.zeros(len(ratios))
    start = 0
    for pair in range(len(zh_starts) - 1):
        rows = zh_starts[pair + 1] - zh_starts[pair]
        columns = other_starts[pair + 1] - other_starts[pair]
        entries = cells[start : start + rows * columns]
        start += len(entries)
        if len(entries):
            one_way, other_way = both_posteriors(ratios[entries].reshape(rows, columns))
            for cell, entry in enumerate(entries):
                row, column = divmod(cell, columns)
                counts[entry] += np.sqrt(one_way[row, column] * other_way[row, column])
    return counts
