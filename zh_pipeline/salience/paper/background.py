"""Word statistics of a background collection: frequencies, a bigram model, documents."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from zh_pipeline.salience.archive import Arrays, pack_words, unpack_words
from zh_pipeline.salience.store import Store

if TYPE_CHECKING:
    from scipy.sparse import csr_array

COUNTS, DOCUMENTS = "counts", "documents"
MAX_WORDS = 50_000
MAX_BIGRAMS = 200_000
BIGRAM_WEIGHT = 0.6

Text = Sequence[Sequence[str]]
"""A document as sentences of terms."""


class Index:
    """Numbers a vocabulary. Every other word has the number `len(index)`."""

    def __init__(self, words: Iterable[str]) -> None:
        self.words = list(words)
        self._numbers = {word: number for number, word in enumerate(self.words)}

    def __len__(self) -> int:
        return len(self.words)

    def __call__(self, words: Iterable[str]) -> np.ndarray:
        """Number each word."""
        unknown = len(self.words)
        return np.array([self._numbers.get(word, unknown) for word in words], np.int64)

    def count(self, rows: Sequence[Sequence[str]]) -> "csr_array":
        """Count the known words of each row."""
        from scipy.sparse import csr_array

        columns = self(word for row in rows for word in row)
        owners = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
        shape = (len(rows), len(self) + 1)
        return csr_array((np.ones(len(columns)), (owners, columns)), shape)[:, :-1]


class Background:
    """Add-one word probabilities, inverse document frequencies and an interpolated bigram model."""

    def __init__(self, arrays: Arrays) -> None:
        self.index = Index(unpack_words(arrays["words"]))
        self._counts = np.append(arrays["counts"], 0)
        self._probabilities = (self._counts + 1) / (arrays["n_words"] + len(self._counts))
        self._idf = np.log((arrays["n_documents"] + 1) / (np.append(arrays["spreads"], 0) + 0.5))
        self._bigrams = np.append(np.cumsum(arrays["bigram_steps"]), np.iinfo(np.int64).max)
        self._bigram_counts = np.append(arrays["bigram_counts"], 0)

    def probability(self, words: Iterable[str]) -> np.ndarray:
        """P(w|BG) of each word."""
        return self._probabilities[self.index(words)]

    def idf(self, words: Iterable[str]) -> np.ndarray:
        """log((N + 1) / (df + 0.5)) of each word, which is always positive."""
        return self._idf[self.index(words)]

    def log_probability(self, sentence: Sequence[str]) -> float:
        """Score a sentence by the bigram model."""
        numbers = self.index(sentence)
        keys = numbers[:-1] * len(self._counts) + numbers[1:]
        rows = np.searchsorted(self._bigrams, keys)
        seen = self._bigram_counts[rows] * (self._bigrams[rows] == keys)
        probabilities = self._probabilities[numbers]
        probabilities[1:] *= 1 - BIGRAM_WEIGHT
        probabilities[1:] += BIGRAM_WEIGHT * seen / self._counts[numbers[:-1]].clip(1)
        return float(np.log(probabilities).sum())


class Collection:
    """The background documents as word counts, from which the relevance model retrieves."""

    def __init__(self, arrays: Arrays) -> None:
        from scipy.sparse import csr_array

        self.index = Index(unpack_words(arrays["words"]))
        shape = (len(arrays["indptr"]) - 1, len(self.index))
        self.counts = csr_array(
            (arrays["data"].astype(float), arrays["indices"], arrays["indptr"]), shape
        )


def background_of(store: Store) -> Background:
    """Load a store's word statistics."""
    return store.get(COUNTS, Background)


def count_background(texts: Sequence[Text]) -> dict[str, Arrays]:
    """Make the parts that `Background` and `Collection` read."""
    documents = [[word for sentence in text for word in sentence] for text in texts]
    frequent = Counter(word for document in documents for word in document).most_common(MAX_WORDS)
    index = Index(word for word, _ in frequent)
    counts = index.count(documents)
    pairs = Counter(pair for text in texts for sentence in text for pair in pairwise(sentence))
    kept = dict(pairs.most_common(MAX_BIGRAMS))
    firsts, seconds = index(first for first, _ in kept), index(second for _, second in kept)
    known = np.flatnonzero((firsts < len(index)) & (seconds < len(index)))
    keys = (firsts * (len(index) + 1) + seconds)[known]
    order = np.argsort(keys)
    words = pack_words(index.words)
    return {
        COUNTS: {
            "words": words,
            "counts": np.array([count for _, count in frequent], np.int64),
            "spreads": np.bincount(counts.indices, minlength=len(index)),
            "n_words": np.array(sum(map(len, documents))),
            "n_documents": np.array(len(documents)),
            "bigram_steps": np.diff(keys[order], prepend=0),
            "bigram_counts": np.array(list(kept.values()), np.int32)[known][order],
        },
        DOCUMENTS: {
            "words": words,
            "data": counts.data.astype(np.int32),
            "indices": counts.indices.astype(np.int32),
            "indptr": counts.indptr,
        },
    }
