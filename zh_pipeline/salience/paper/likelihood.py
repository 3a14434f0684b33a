"""ULM and RM: how likely the document is under each sentence's language model."""

from dataclasses import dataclass

import numpy as np

from zh_pipeline.errors import InputError
from zh_pipeline.salience.archive import Arrays
from zh_pipeline.salience.document import Document
from zh_pipeline.salience.paper.background import DOCUMENTS, Collection
from zh_pipeline.salience.paper.bag import Bag, Matrix, blocks, scale_rows

_RETRIEVAL_SMOOTHING = 0.5


@dataclass(frozen=True)
class Smoothed:
    """`weight` is λ, the sentence model's share beside the background."""

    weight: float = 0.5

    def __post_init__(self) -> None:
        if not 0 < self.weight < 1:
            raise InputError(f"weight must lie between 0 and 1, not {self.weight}")


def log_likelihood(
    models: Matrix, totals: np.ndarray, background: np.ndarray, weight: float
) -> np.ndarray:
    """Σ c(w,D) log[λ P(w|S) + (1 − λ) P(w|BG)] for each row P(·|S) of `models`."""
    floor = (1 - weight) * background
    return np.log1p(models * (weight / floor)) @ totals + totals @ np.log(floor)


@dataclass(frozen=True)
class ULM(Smoothed):
    """The unigram language model."""

    def __call__(self, document: Document) -> np.ndarray:
        """Give the document's log-likelihood under each sentence's word frequencies."""
        bag = Bag(document)
        return log_likelihood(bag.unigrams, bag.totals, bag.background, self.weight).reshape(-1)


class _Retriever(Collection):
    """Query-likelihood retrieval, smoothed with the collection's word frequencies."""

    def __init__(self, arrays: Arrays) -> None:
        super().__init__(arrays)
        self.models = scale_rows(self.counts, self.counts.sum(axis=1))
        floor = _RETRIEVAL_SMOOTHING * self.counts.sum(axis=0) / self.counts.sum()
        self._evidence = np.log1p(self.models * ((1 - _RETRIEVAL_SMOOTHING) / floor)).T.tocsr()

    def posteriors(self, sentences: list[list[str]], count: int) -> Matrix:
        """P(document|S) over the `count` best documents for each sentence."""
        from scipy.sparse import csr_array

        scores = (self.index.count(sentences) @ self._evidence).toarray()
        count = min(count, scores.shape[1])
        best = np.argpartition(-scores, count - 1, axis=1)[:, :count]
        top = np.take_along_axis(scores, best, axis=1)
        odds = np.exp(top - top.max(axis=1, keepdims=True)) * (top > 0)
        shares = scale_rows(odds, odds.sum(axis=1))
        row_starts = np.arange(len(sentences) + 1) * count
        return csr_array((shares.ravel(), best.ravel(), row_starts), scores.shape)


@dataclass(frozen=True)
class RM(Smoothed):
    """The relevance model: ULM, with a `feedback` share from the `documents` that S retrieves."""

    feedback: float = 0.5
    documents: int = 15

    def __call__(self, document: Document) -> np.ndarray:
        """Give the document's log-likelihood under each sentence's expanded model."""
        retriever, bag = document.store.get(DOCUMENTS, _Retriever), Bag(document)
        to_own_words = retriever.index.count([[word] for word in bag.index.words]).T
        scores = np.zeros(len(document))
        for block in blocks(len(document)):
            posteriors = retriever.posteriors(document.terms[block], self.documents)
            expansion = posteriors @ retriever.models @ to_own_words
            models = (1 - self.feedback) * bag.unigrams[block] + self.feedback * expansion
            scores[block] = log_likelihood(models, bag.totals, bag.background, self.weight)
        return scores
