"""What the miner asks of a classifier, and the default one."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol

import numpy as np
from thinc.api import Model

from zh_pipeline.phrases.candidates import Candidates

Labelled = Callable[[], Iterable[Candidates]]


class Classifier(Protocol):
    """Says whether phrases translate each other. Making one must load nothing."""

    def predict(self, batch: Sequence[Candidates]) -> list[np.ndarray]:
        """Give a probability for each row of each one's `spans`."""

    def initialize(self, labelled: Labelled) -> None:
        """Build vocabularies or, if there is no `update`, learn all that there is to learn."""

    def to_bytes(self) -> bytes:
        """Serialize what was learned."""

    def from_bytes(self, data: bytes) -> object:
        """Take what `to_bytes` gave."""


class TrainableClassifier(Classifier, Protocol):
    """A classifier that `spacy train` improves step by step."""

    model: Model

    def update(self, batch: Sequence[Candidates], drop: float) -> float:
        """Add this batch's gradient to the model's, and return the loss."""


class LexicalClassifier:
    """The default: a small network over word links, the lexicon, names' sounds and both trees."""

    def __init__(self, saved: bytes = b"") -> None:
        self._saved = saved  # empty for the bundled weights
        self._judge: Any = None

    @property
    def judge(self) -> Any:
        """The `Judge` that does the work. Its imports are slow, so they wait until now."""
        if self._judge is None:
            from zh_pipeline.phrases.judge import Judge

            self._judge = Judge.from_bytes(self._saved) if self._saved else Judge.bundled()
        return self._judge

    def predict(self, batch: Sequence[Candidates]) -> list[np.ndarray]:
        """Give a probability for each row of each one's `spans`."""
        return self.judge.predict(batch)

    def initialize(self, labelled: Labelled, epochs: int = 2, rate: float = 5e-4) -> None:
        """Start from the bundled weights, and tune them on the labelled pairs, if there are any."""
        self.from_bytes(b"")
        if batch := [candidates for candidates in labelled() if len(candidates.spans)]:
            self.from_bytes(self.judge.tuned(batch, epochs, rate).to_bytes())

    def to_bytes(self) -> bytes:
        """Serialize the weights, unless they are the bundled ones."""
        return self._saved

    def from_bytes(self, data: bytes) -> "LexicalClassifier":
        """Take what `to_bytes` gave."""
        self._saved, self._judge = data, None
        return self

    def __reduce__(self) -> tuple[type, tuple[bytes]]:
        return LexicalClassifier, (self._saved,)
