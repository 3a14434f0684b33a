"""A document as a sparse matrix of word counts, and the algebra that the methods share."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from zh_pipeline.salience.document import Document
from zh_pipeline.salience.paper.background import Index, background_of

Matrix = Any  # a NumPy array or a SciPy sparse array
_BLOCK = 256
_WALK_STEPS = 200


class Bag:
    """The counts c(w,S) and c(w,D) over the document's own words, with their background weights."""

    def __init__(self, document: Document) -> None:
        self.index = Index(dict.fromkeys(word for terms in document.terms for word in terms))
        self.counts = self.index.count(document.terms)
        self.totals = self.counts.sum(axis=0)
        self.lengths = self.counts.sum(axis=1)
        background = background_of(document.store)
        self.idf = background.idf(self.index.words)
        self.background = background.probability(self.index.words)

    @cached_property
    def tfidf(self) -> Matrix:
        """The tf-idf vector of each sentence."""
        return (self.counts * self.idf).tocsr()

    @cached_property
    def unigrams(self) -> Matrix:
        """P(w|S), unsmoothed."""
        return scale_rows(self.counts, self.lengths)


def blocks(size: int) -> Iterator[slice]:
    """Cut a range into slices, so that nothing of size squared is held at once."""
    return (slice(start, min(start + _BLOCK, size)) for start in range(0, size, _BLOCK))


def scale_rows(matrix: Matrix, divisors: np.ndarray) -> Matrix:
    """Divide each row by its number, leaving empty rows as they are."""
    scaled = matrix * (1 / np.where(divisors > 0, divisors, 1))[:, None]
    return scaled if isinstance(scaled, np.ndarray) else scaled.tocsr()


def unit_rows(matrix: Matrix) -> Matrix:
    """Scale each row to length 1."""
    return scale_rows(matrix, np.sqrt((matrix * matrix).sum(axis=1)))


def cosines(matrix: Matrix, vector: np.ndarray) -> np.ndarray:
    """The cosine of each row with a vector."""
    return unit_rows(matrix) @ unit_rows(vector[None])[0]


def random_walk(vectors: Matrix, damping: float) -> np.ndarray:
    """The stationary distribution of a damped walk over the cosines between different rows.

    The cosines must not be negative. Their matrix is never built, so a step takes linear time.
    """
    units, n = unit_rows(vectors), vectors.shape[0]
    transposed, own = units.T, (units * units).sum(axis=1)

    def spread(mass: np.ndarray) -> np.ndarray:
        return units @ (transposed @ mass) - own * mass

    degrees = spread(np.ones(n))
    linked = degrees > 1e-9
    mass = np.full(n, 1 / n)
    for _ in range(_WALK_STEPS):
        moved = damping * spread(linked * mass / np.where(linked, degrees, 1))
        previous, mass = mass, moved + (1 - moved.sum()) / n
        if np.abs(mass - previous).sum() < 1e-9:
            break
    return mass
