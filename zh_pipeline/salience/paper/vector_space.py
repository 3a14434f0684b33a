"""LEAD, and the baselines that compare tf-idf vectors: VSM, MMR, LSA and MRW."""

from dataclasses import dataclass

import numpy as np

from zh_pipeline.salience.document import Document
from zh_pipeline.salience.paper.bag import Bag, cosines, random_walk, unit_rows


@dataclass(frozen=True)
class Lead:
    """The first sentences, of each source in turn."""

    def __call__(self, document: Document) -> np.ndarray:
        """Score a sentence by 1 over its place."""
        return np.concatenate([1 / np.arange(1, s.stop - s.start + 1) for s in document.sources])


@dataclass(frozen=True)
class VSM:
    """The vector space model."""

    def __call__(self, document: Document) -> np.ndarray:
        """Give the tf-idf cosine of each sentence with the document."""
        bag = Bag(document)
        return cosines(bag.tfidf, bag.totals * bag.idf)


@dataclass(frozen=True)
class MMR:
    """Maximal marginal relevance: `weight` × VSM − (1 − `weight`) × the closest earlier choice."""

    weight: float = 0.7

    def __call__(self, document: Document) -> np.ndarray:
        """Give each sentence its marginal relevance at the moment that it is taken."""
        bag = Bag(document)
        units = unit_rows(bag.tfidf)
        by_word = units.T.tocsr()
        relevance = self.weight * cosines(units, bag.totals * bag.idf)
        closest, scores = np.zeros(len(document)), np.zeros(len(document))
        for _ in range(len(document)):
            margins = relevance - (1 - self.weight) * closest
            best = int(margins.argmax())
            scores[best], relevance[best] = margins[best], -np.inf
            row = slice(*units.indptr[best : best + 2])
            np.maximum(closest, units.data[row] @ by_word[units.indices[row]], out=closest)
        return scores


@dataclass(frozen=True)
class LSA:
    """Latent semantic analysis of the document's own sentence-by-word matrix."""

    dimensions: int = 5

    def __call__(self, document: Document) -> np.ndarray:
        """Give each sentence's cosine with the document, along the leading singular vectors."""
        from scipy.sparse.linalg import svds

        bag = Bag(document)
        whole = bag.totals * bag.idf
        if min(bag.tfidf.shape) <= self.dimensions:
            return cosines(bag.tfidf, whole)
        start = np.random.default_rng(0).random(min(bag.tfidf.shape))
        axes = svds(bag.tfidf, self.dimensions, v0=start)[2]
        # Rounding keeps a sentence that lies outside the space from getting a cosine of noise.
        return cosines((bag.tfidf @ axes.T).round(9), axes @ whole)


@dataclass(frozen=True)
class MRW:
    """A Markov random walk over the tf-idf cosines between sentences."""

    damping: float = 0.85

    def __call__(self, document: Document) -> np.ndarray:
        """Give the share of its time that the walk spends at each sentence."""
        return random_walk(Bag(document).tfidf, self.damping)
