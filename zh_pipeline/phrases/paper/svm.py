"""The paper's first baseline: a linear SVM on lengths and on what a dictionary knows."""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from zh_pipeline.alignment import storage
from zh_pipeline.alignment.lexicon import Lexicon, bundled_lexicon
from zh_pipeline.alignment.links import link_evidence
from zh_pipeline.errors import InputError
from zh_pipeline.phrases.candidates import Candidates
from zh_pipeline.phrases.classifier import Labelled
from zh_pipeline.phrases.paper.inputs import check_language, for_training, trained_kinds
from zh_pipeline.runtime.extras import require

_KIND = "phrase SVM"
_LISTED = 20.0  # a word that makes another this much likelier counts as its translation


def pair_features(batch: Sequence[Candidates], lexicon: Lexicon) -> list[np.ndarray]:
    """Give word counts, length difference and ratio, matching start and end, and coverage."""
    evidence = link_evidence(lexicon, [(c.zh.words, c.other.words) for c in batch])
    features = []
    for candidates, (ratios, *_) in zip(batch, evidence, strict=True):
        rows = [_features(ratios[a:b, c:d] > _LISTED) for a, b, c, d in candidates.spans.tolist()]
        features.append(np.array(rows, np.float32).reshape(-1, 8))
    return features


def _features(listed: np.ndarray) -> list[float]:
    zh_size, size = listed.shape
    lengths = [zh_size, size, abs(zh_size - size), abs(np.log(size / zh_size))]
    coverage = [listed.any(axis=1).mean(), listed.any(axis=0).mean()]
    return [*lengths, listed[0, 0], listed[-1, -1], *coverage]


class SvmClassifier:
    """Its probability is the logistic of the distance from the boundary, and not calibrated."""

    def __init__(self, cost: float, hard_negatives: bool) -> None:
        self._cost, self._kinds = cost, trained_kinds(hard_negatives)
        self._language, self._weights = "", np.zeros(0)  # the bias comes last

    def initialize(self, labelled: Labelled, lexicon: bytes | None = None) -> None:
        """Fit the SVM. If the bundled lexicon has seen these pairs, give one that has not."""
        batch = for_training(labelled(), self._kinds)
        labels = np.array([label for candidates in batch for label in candidates.labels])
        if len(set(labels)) < 2:
            raise InputError("the SVM needs both true and false phrase pairs to learn from")
        self._language = batch[0].language
        check_language(batch, self._language)
        words = Lexicon.from_bytes(lexicon) if lexicon else bundled_lexicon(self._language)
        features = np.vstack(pair_features(batch, words))
        svm = require("sklearn.svm", "train").LinearSVC(C=self._cost, class_weight="balanced")
        svm.fit(features, labels)
        self._weights = np.append(svm.coef_, svm.intercept_)

    def predict(self, batch: Sequence[Candidates]) -> list[np.ndarray]:
        """Give a probability for each row of each one's `spans`."""
        if not self._language:
            raise InputError("this phrase classifier has no weights: train it first")
        check_language(batch, self._language)
        features = pair_features(batch, bundled_lexicon(self._language))
        return [expit(rows @ self._weights[:-1] + self._weights[-1]) for rows in features]

    def to_bytes(self) -> bytes:
        """Serialize the weights, if there are any."""
        saved = {"language": self._language, "weights": self._weights}
        return storage.dump(_KIND, saved) if self._language else b""

    def from_bytes(self, data: bytes) -> "SvmClassifier":
        """Take what `to_bytes` gave."""
        if data:
            with storage.parsed(_KIND, data, "the phrase classifier") as saved:
                self._language, self._weights = saved["language"], saved["weights"]
        return self
