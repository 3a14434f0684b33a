"""The paper's classifier under thinc: pre-training first, then fine-tuning."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from scipy.special import expit
from spacy.util import minibatch

from zh_pipeline.alignment import storage
from zh_pipeline.errors import InputError
from zh_pipeline.phrases.candidates import TRUE, Candidates
from zh_pipeline.phrases.classifier import Labelled
from zh_pipeline.phrases.paper.inputs import Vocabulary, check_language, for_training, trained_kinds
from zh_pipeline.runtime.extras import require
from zh_pipeline.runtime.network import network

STAGES = ("pretraining", "classifier")
_KIND = "phrase autoencoder"
_PREDICTED_AT_ONCE = 32

WordVectors = Mapping[str, np.ndarray]


class AutoencoderClassifier:
    """Encodes each phrase in the light of its sentence, and compares the two vectors."""

    def __init__(
        self,
        stage: str,
        context: bool,
        alpha: float,
        word_width: int,
        width: int,
        hard_negatives: bool,
    ) -> None:
        if stage not in STAGES:
            raise InputError(f"unknown stage {stage!r}; choose {' or '.join(STAGES)}")
        self._is_pretraining = stage == "pretraining"
        self._kinds = (TRUE,) if self._is_pretraining else trained_kinds(hard_negatives)
        self._architecture = {"word_width": word_width, "width": width, "context": context}
        shim_class = require("zh_pipeline.runtime.torch_shim", "train").TorchShim
        layers = require("zh_pipeline.phrases.paper.torch_layers", "train").PhraseNetwork
        self._shim: Any = shim_class(
            partial(layers, **self._architecture, alpha=alpha, is_pretraining=self._is_pretraining)
        )
        self.model = network("phrases", self._shim)
        self._language = ""
        self._vocabularies: list[Vocabulary] = []

    def initialize(
        self,
        labelled: Labelled,
        start_from: bytes | None = None,
        vectors: Sequence[WordVectors] | None = None,
    ) -> None:
        """Go on from a saved classifier, or start anew, with any `vectors` for the two sides."""
        if start_from:
            self.from_bytes(start_from)
            return
        if not (batch := list(labelled())):
            raise InputError("there are no labelled phrase pairs to learn from")
        sides = list(enumerate(vectors or ({}, {})))
        self._allocate(batch[0].language, [Vocabulary.of(batch, *side) for side in sides])
        for side, known in sides if vectors else ():
            table = np.array(list(known.values()), np.float32)
            if table.shape[1:] != (self._architecture["word_width"],):
                raise InputError("the word vectors are not as wide as word_width says")
            rows = [self._vocabularies[side].numbers[word] for word in known]
            self._shim.module.set_vectors(side, rows, table)

    def _allocate(self, language: str, vocabularies: list[Vocabulary]) -> None:
        self._language, self._vocabularies = language, vocabularies
        zh, other = vocabularies
        self._shim.allocate(zh_words=len(zh.words), other_words=len(other.words))

    def predict(self, batch: Sequence[Candidates]) -> list[np.ndarray]:
        """Give each pair's probability; before fine-tuning, a score that falls with distance."""
        outputs = [np.zeros(0, np.float32)]
        for part in minibatch([c for c in batch if len(c.spans)], _PREDICTED_AT_ONCE):
            sides, pairs = self._arrays(part)
            outputs += self.model.predict((*sides, pairs))
        values = np.concatenate(outputs)
        scores = 1 / (1 + values) if self._is_pretraining else expit(values)
        ends = np.cumsum([0, *(len(candidates.spans) for candidates in batch)])
        return [scores[start:end] for start, end in pairwise(ends)]

    def update(self, batch: Sequence[Candidates], drop: float) -> float:
        """Add the gradient of this stage's loss, and return the loss."""
        if not (batch := for_training(batch, self._kinds)):
            return 0.0
        self.model.attrs["dropout_rate"] = drop
        sides, pairs = self._arrays(batch)
        labels = np.concatenate([candidates.labels for candidates in batch])
        if self._is_pretraining:
            rivals = np.roll(pairs, np.random.randint(1, max(2, len(pairs))), axis=0)
            (losses,), backprop = self.model.begin_update((*sides, np.hstack([pairs, rivals])))
            backprop((np.full_like(losses, 1 / len(losses)),))
            return float(losses.mean())
        strangers = _from_other_sentences(pairs[labels], zh_phrases=sides[2])
        labels = np.append(labels, np.zeros(len(strangers), bool))
        (logits,), backprop = self.model.begin_update((*sides, np.vstack([pairs, strangers])))
        weights = 0.5 / np.where(labels, labels.sum(), (~labels).sum())  # both classes alike
        backprop(((weights * (expit(logits) - labels)).astype(np.float32),))
        return float(weights @ np.logaddexp(0, np.where(labels, -logits, logits)))

    def _arrays(self, batch: Sequence[Candidates]) -> tuple[tuple[np.ndarray, ...], np.ndarray]:
        if not self._vocabularies:
            raise InputError("this phrase classifier has no weights: train it first")
        check_language(batch, self._language)
        zh, other = (words.arrays(batch, side) for side, words in enumerate(self._vocabularies))
        return (*zh[:3], *other[:3]), np.column_stack([zh[3], other[3]])

    def to_bytes(self) -> bytes:
        """Serialize the vocabularies and the weights, if there are any."""
        if not self._vocabularies:
            return b""
        saved = {
            "architecture": self._architecture,
            "language": self._language,
            "words": [vocabulary.words for vocabulary in self._vocabularies],
            "weights": self._shim.to_bytes(),
        }
        return storage.dump(_KIND, saved)

    def from_bytes(self, data: bytes) -> "AutoencoderClassifier":
        """Take what `to_bytes` gave, in either stage."""
        if data:
            with storage.parsed(_KIND, data, "the phrase classifier") as saved:
                if saved["architecture"] != self._architecture:
                    raise InputError(f"the saved phrase classifier has {saved['architecture']}")
                self._allocate(saved["language"], list(map(Vocabulary, saved["words"])))
                self._shim.from_bytes(saved["weights"])
        return self


def _from_other_sentences(true_pairs: np.ndarray, zh_phrases: np.ndarray) -> np.ndarray:
    """Make fresh negatives at no cost: give each Chinese phrase another sentence's translation."""
    shuffled = np.random.permutation(true_pairs)
    is_apart = zh_phrases[true_pairs[:, 0], 0] != zh_phrases[shuffled[:, 0], 0]
    return np.column_stack([true_pairs[:, 0], shuffled[:, 1]])[is_apart]
