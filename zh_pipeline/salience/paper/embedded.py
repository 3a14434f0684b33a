"""The three rankers that work over any representation: cosine, random walk and likelihood."""

from dataclasses import dataclass

import numpy as np

from zh_pipeline.salience.document import Document
from zh_pipeline.salience.paper.bag import Bag, blocks, cosines, random_walk, unit_rows
from zh_pipeline.salience.paper.embeddings import Embedding, Vectors, embedding_named
from zh_pipeline.salience.paper.likelihood import Smoothed, log_likelihood


@dataclass(frozen=True)
class Embedded:
    """A ranker over `embedding`: cbow, skipgram, pv-dm, pv-dbow, or a registered function."""

    embedding: str | Embedding = "cbow"

    def __call__(self, document: Document) -> np.ndarray:
        """Embed the document and score its sentences."""
        bag = Bag(document)
        return self.score(embedding_named(self.embedding)(document, bag), bag)

    def score(self, vectors: Vectors, bag: Bag) -> np.ndarray:
        """Score sentences that are already embedded."""
        raise NotImplementedError


@dataclass(frozen=True)
class Cosine(Embedded):
    """The cosine of a sentence's vector with the document's."""

    def score(self, vectors: Vectors, bag: Bag) -> np.ndarray:
        """Give the cosines."""
        return cosines(vectors.sentences, vectors.document)


@dataclass(frozen=True)
class EmbeddedMRW(Embedded):
    """A random walk whose edges weigh (1 + cosine) / 2, since a cosine may be negative."""

    damping: float = 0.85

    def score(self, vectors: Vectors, bag: Bag) -> np.ndarray:
        """Give the share of its time that the walk spends at each sentence."""
        units = unit_rows(vectors.sentences)
        return random_walk(np.column_stack([units, units.any(axis=1)]), self.damping)


@dataclass(frozen=True)
class DLM(Smoothed, Embedded):
    """The document likelihood measure. Each softmax runs over the document's known words."""

    def score(self, vectors: Vectors, bag: Bag) -> np.ndarray:
        """Give the document's log-likelihood under each sentence's model."""
        known = np.flatnonzero(vectors.words.any(axis=1))
        words, scores = vectors.words[known], np.zeros(len(vectors.sentences))
        if not len(known):
            return scores
        sources = words if vectors.composed else vectors.sentences
        normalisers = np.concatenate(
            [_log_sum_exp(sources[block] @ words.T) for block in blocks(len(sources))]
        )
        mixtures = bag.unigrams[:, known]
        for block in blocks(len(known)):
            softmax = np.exp(sources @ words[block].T - normalisers[:, None])
            models = mixtures @ softmax if vectors.composed else softmax
            columns = known[block]
            scores += log_likelihood(
                models, bag.totals[columns], bag.background[columns], self.weight
            )
        return scores


def _log_sum_exp(logits: np.ndarray) -> np.ndarray:
    peaks = logits.max(axis=1)
    return peaks + np.log(np.exp(logits - peaks[:, None]).sum(axis=1))
