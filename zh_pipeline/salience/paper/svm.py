"""The supervised method: an SVM over groups of sentence features."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from zh_pipeline.errors import InputError
from zh_pipeline.runtime.extras import require
from zh_pipeline.salience.archive import Arrays, pack_words, unpack_words
from zh_pipeline.salience.budget import Budget
from zh_pipeline.salience.document import Document, Labelled
from zh_pipeline.salience.paper.background import background_of
from zh_pipeline.salience.paper.bag import Bag, blocks
from zh_pipeline.salience.paper.embedded import DLM, Cosine, EmbeddedMRW
from zh_pipeline.salience.paper.embeddings import embedding_named
from zh_pipeline.salience.paper.likelihood import ULM
from zh_pipeline.salience.paper.vector_space import MRW, VSM
from zh_pipeline.salience.rouge import sentence_precisions
from zh_pipeline.salience.store import Store
from zh_pipeline.salience.words import stop_words
from zh_pipeline.speech.prosody import GROUPS


class NoProsodyError(InputError):
    """The ranker reads prosody, and the document has none."""


def lexical_features(document: Document) -> np.ndarray:
    """Entities, stop words, the bigram model's log-probability, and that per word."""
    entities = [sum(word.entity == "B" for word in words) for words in document.tagged_words]
    stops = [sum(term in stop_words() for term in terms) for terms in document.terms]
    fluency = np.array(list(map(background_of(document.store).log_probability, document.terms)))
    lengths = np.array(list(map(len, document.terms)))
    return np.column_stack([entities, stops, fluency, fluency / lengths.clip(1)])


def relevance_features(document: Document, embedding: str | None) -> np.ndarray:
    """The VSM, MRW and ULM scores, or the cosine, MRW and DLM scores over an embedding."""
    if embedding is None:
        return np.column_stack([ranker(document) for ranker in (VSM(), MRW(), ULM())])
    bag = Bag(document)
    vectors = embedding_named(embedding)(document, bag)
    return np.column_stack([r.score(vectors, bag) for r in (Cosine(), EmbeddedMRW(), DLM())])


def decision_values(model: Arrays, features: np.ndarray) -> np.ndarray:
    """Evaluate an SVM with a radial kernel."""
    support, values = model["support"].astype(float), np.zeros(len(features))
    for block in blocks(len(features)):
        rows = features[block]
        distances = (rows**2).sum(axis=1)[:, None] + (support**2).sum(axis=1) - 2 * rows @ support.T
        values[block] = np.exp(-model["gamma"] * distances) @ model["coefficients"]
    return values + model["intercept"]


@dataclass(frozen=True)
class SVM:
    """Groups are `lexical`, `relevance`, the prosodic ones, or any in `Document.measures`.

    Each feature is standardised within its document. Training takes at most `max_sentences`.
    """

    groups: Sequence[str] = ("lexical", "relevance")
    embedding: str | None = None
    cost: float = 1.0
    max_sentences: int = 8_000

    @property
    def part(self) -> str:
        """The name of this SVM's weights in a store."""
        return f"svm-{self.embedding}" if self.embedding else "svm"

    def __call__(self, document: Document) -> np.ndarray:
        """Give each sentence's signed distance from the margin."""
        model: Arrays = document.store.get(self.part, dict)
        if (trained := unpack_words(model["groups"])) != list(self.groups):
            raise InputError(
                f"the SVM has learned {trained}: train it on {list(self.groups)} first"
            )
        return decision_values(model, self.features(document))

    def features(self, document: Document) -> np.ndarray:
        """Give a row of standardised features for each sentence."""
        columns = np.column_stack([self._group(document, name) for name in self.groups])
        return (columns - columns.mean(axis=0)) / (columns.std(axis=0) + 1e-9)

    def fit(self, examples: Iterable[Labelled], store: Store) -> None:
        """Learn to tell the tenth of each document that is closest to its summaries."""
        svm = require("sklearn.svm", "train")
        rows: list[np.ndarray] = []
        labels: list[bool] = []
        for document, references in examples:
            precisions = sentence_precisions(document.sentences, references)
            if len(document) > 1 and precisions.any():
                best = Budget().take(np.argsort(-precisions).tolist(), document.sentences)
                rows.append(self.features(document))
                labels.extend(np.isin(np.arange(len(document)), best))
            if len(labels) >= self.max_sentences:
                break
        if len(set(labels)) < 2:
            raise InputError("no document has two sentences and shares any words with its summary")
        features = np.vstack(rows)
        gamma = 1 / features.shape[1]
        fitted = svm.SVC(C=self.cost, gamma=gamma, class_weight="balanced").fit(features, labels)
        model = {
            "groups": pack_words(self.groups),
            "support": fitted.support_vectors_.astype(np.float32),
            "coefficients": fitted.dual_coef_[0],
            "intercept": fitted.intercept_[0],
            "gamma": np.array(gamma),
        }
        store.put(self.part, model)

    def _group(self, document: Document, name: str) -> np.ndarray:
        if name == "lexical":
            return lexical_features(document)
        if name == "relevance":
            return relevance_features(document, self.embedding)
        if name not in document.measures:
            if name in GROUPS:
                raise NoProsodyError(
                    f"the feature group {name!r} needs a Doc with its recording, "
                    "and zh_prosody before zh_salience"
                )
            choices = ", ".join(["lexical", "relevance", *GROUPS | document.measures])
            raise InputError(f"unknown feature group {name!r}: choose from {choices}")
        return document.measures[name]
