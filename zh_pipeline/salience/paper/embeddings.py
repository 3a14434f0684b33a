"""The four representations. Word vectors need only NumPy; paragraph vectors need gensim."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from zh_pipeline.errors import InputError
from zh_pipeline.runtime.extras import require
from zh_pipeline.salience.archive import Arrays, unpack_words
from zh_pipeline.salience.document import Document
from zh_pipeline.salience.paper.background import Index
from zh_pipeline.salience.paper.bag import Bag, scale_rows

WORD_MODELS = ("cbow", "skipgram")
PARAGRAPH_MODELS = ("pv-dm", "pv-dbow")
_INFERENCE_EPOCHS = 20
_LONGEST_PIECE = 10_000  # gensim reads no more words than this in one call
_FIRST_RATE, _LAST_RATE = 0.025, 0.0001


class Vectors(NamedTuple):
    """Vectors of the sentences, the document, and the words of its `Bag` (zero where unknown).

    `composed` says that a sentence's vector is the mean of its words' vectors.
    """

    sentences: np.ndarray
    document: np.ndarray
    words: np.ndarray
    composed: bool


Embedding = Callable[[Document, Bag], Vectors]


class _Table:
    """A vector for each known word."""

    def __init__(self, arrays: Arrays, name: str = "vectors") -> None:
        self.index = Index(unpack_words(arrays["words"]))
        self._vectors = np.pad(arrays[name].astype(np.float32), ((0, 1), (0, 0)))

    def __getitem__(self, words: Sequence[str]) -> np.ndarray:
        return self._vectors[self.index(words)].astype(float)


class _ParagraphModel:
    """A gensim `Doc2Vec`, rebuilt from arrays because gensim's own files are pickles."""

    def __init__(self, arrays: Arrays) -> None:
        self._gensim = require("gensim.models.doc2vec", "embeddings")
        self.outputs = _Table(arrays, "outputs")
        words, width = self.outputs.index.words, arrays["outputs"].shape[1]
        settings = {name: arrays[name].item() for name in ("dm", "window", "sample", "negative")}
        self._model: Any = self._gensim.Doc2Vec(
            vector_size=width, min_count=1, sorted_vocab=0, dm_mean=1, **settings
        )
        self._model.build_vocab_from_freq(dict(zip(words, arrays["counts"].tolist(), strict=True)))
        rows = self.outputs.index(self._model.wv.index_to_key)
        self._model.syn1neg = arrays["outputs"][rows].astype(np.float32)
        self._model.wv.vectors = arrays["vectors"][rows].astype(np.float32)

    def infer(self, words: Sequence[str]) -> np.ndarray:
        """Fit a vector from zero: gensim's `infer_vector` starts differently in each process."""
        model, gensim = self._model, self._gensim
        step = gensim.train_document_dm if model.dm else gensim.train_document_dbow
        model.random = np.random.RandomState(0)
        vector, unlocked = np.zeros((1, model.vector_size), np.float32), np.ones(1, np.float32)
        fixed = {"learn_words": False, "learn_hidden": False, "doctags_lockf": unlocked}
        for rate in np.linspace(_FIRST_RATE, _LAST_RATE, _INFERENCE_EPOCHS).tolist():
            for start in range(0, len(words), _LONGEST_PIECE):
                piece = words[start : start + _LONGEST_PIECE]
                step(model, piece, [0], rate, doctag_vectors=vector, **fixed)
        return vector[0].astype(float)


@dataclass(frozen=True)
class WordVectors:
    """CBOW or skip-gram: a sentence or a document is the mean of its words' vectors."""

    name: str = "cbow"

    def __call__(self, document: Document, bag: Bag) -> Vectors:
        """Embed a document."""
        words = document.store.get(self.name, _Table)[bag.index.words]
        sentences = scale_rows(bag.counts @ words, bag.lengths)
        return Vectors(sentences, bag.totals @ words / bag.totals.sum(), words, composed=True)


@dataclass(frozen=True)
class ParagraphVectors:
    """PV-DM or PV-DBOW: each sentence's vector, and the document's, is inferred directly."""

    name: str = "pv-dm"

    def __call__(self, document: Document, bag: Bag) -> Vectors:
        """Embed a document."""
        model = document.store.get(self.name, _ParagraphModel)
        sentences = np.array([model.infer(terms) for terms in document.terms])
        whole = model.infer([word for terms in document.terms for word in terms])
        return Vectors(sentences, whole, model.outputs[bag.index.words], composed=False)


def embedding_named(embedding: str | Embedding) -> Embedding:
    """Look up one of the paper's representations, or pass a user's through."""
    if not isinstance(embedding, str):
        return embedding
    if embedding not in WORD_MODELS + PARAGRAPH_MODELS:
        choices = ", ".join(WORD_MODELS + PARAGRAPH_MODELS)
        raise InputError(f"unknown embedding {embedding!r}: choose from {choices}")
    return WordVectors(embedding) if embedding in WORD_MODELS else ParagraphVectors(embedding)
