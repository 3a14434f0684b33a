"""BM25 and TW-IDF, with the whole document as the query."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from zh_pipeline.salience.document import Document
from zh_pipeline.salience.paper.bag import Bag, Matrix


@dataclass(frozen=True)
class BM25:
    """Okapi BM25: `k1` saturates a word's count, and `b` corrects for the sentence's length."""

    k1: float = 1.5
    b: float = 0.75

    def __call__(self, document: Document) -> np.ndarray:
        """Sum c(w,D) × idf × saturated count over each sentence's words."""
        bag = Bag(document)
        entries = self._frequencies(document, bag).tocoo()
        relative_length = bag.lengths[entries.row] / bag.lengths.mean()
        damping = self.k1 * (1 - self.b + self.b * relative_length)
        saturated = entries.data * (self.k1 + 1) / (entries.data + damping)
        weights = (bag.totals * bag.idf)[entries.col]
        return np.bincount(entries.row, weights * saturated, len(document))

    def _frequencies(self, document: Document, bag: Bag) -> Matrix:
        return bag.counts


@dataclass(frozen=True)
class TWIDF(BM25):
    """BM25 with, in place of a word's count, the number of different words that lead into it."""

    def _frequencies(self, document: Document, bag: Bag) -> Matrix:
        edges = [set(pairwise(terms)) for terms in document.terms]
        return bag.index.count([[to for start, to in graph if start != to] for graph in edges])
