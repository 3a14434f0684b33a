"""How strongly words go together, judged by the blocks of text that hold both."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

_LEAST_T, _LEAST_INFORMATION = 1.65, 1.0


class Cooccurrences(NamedTuple):
    """For pairs of keys: the blocks that hold both, the Chinese one, and the other one."""

    rows: np.ndarray
    columns: np.ndarray
    both: np.ndarray
    zh: np.ndarray
    other: np.ndarray
    blocks: int

    @property
    def expected(self) -> np.ndarray:
        """The blocks that would hold both by chance."""
        return self.zh * self.other / max(self.blocks, 1)

    @property
    def information(self) -> np.ndarray:
        """Pointwise mutual information, in bits."""
        return np.log2(self.both / self.expected)

    @property
    def t_scores(self) -> np.ndarray:
        """How many standard deviations the count lies above chance."""
        return (self.both - self.expected) / np.sqrt(self.both)

    @property
    def association(self) -> np.ndarray:
        """The information where it passes the thresholds of Huang and Gao (2005), or else 0."""
        information = self.information
        return information * ((self.t_scores >= _LEAST_T) & (information >= _LEAST_INFORMATION))

    @property
    def log_likelihood_ratios(self) -> np.ndarray:
        """Dunning's G², negative where the words avoid each other."""
        both, zh, other, blocks = self.both, self.zh, self.other, np.full(1, self.blocks)
        cells = (both, zh - both, other - both, blocks - zh - other + both, blocks)
        margins = (zh, blocks - zh, other, blocks - other)
        ratios = 2 * (sum(map(_n_log_n, cells)) - sum(map(_n_log_n, margins)))
        return ratios * np.sign(both - self.expected)

    def take(self, which: np.ndarray) -> "Cooccurrences":
        """Select some of the pairs."""
        rows, columns, both, zh, other = (column[which] for column in self[:5])
        return Cooccurrences(rows, columns, both, zh, other, self.blocks)

    def significant(self) -> "Cooccurrences":
        """Keep the pairs that have an association."""
        return self.take(self.association > 0)


def _n_log_n(counts: np.ndarray) -> np.ndarray:
    return counts * np.log(np.maximum(counts, 1))


def cooccurrences(zh_bags: csr_array, other_bags: csr_array) -> Cooccurrences:
    """Count the pairs that meet in at least two blocks. Each row of the bags is a block."""
    zh, other = zh_bags.sign(), other_bags.sign()
    together = (zh.T @ other).tocoo()
    kept = together.data >= 2
    rows, columns = together.row[kept], together.col[kept]
    zh_counts, other_counts = (side.sum(axis=0).astype(np.float64) for side in (zh, other))
    both = together.data[kept].astype(np.float64)
    return Cooccurrences(rows, columns, both, zh_counts[rows], other_counts[columns], zh.shape[0])
