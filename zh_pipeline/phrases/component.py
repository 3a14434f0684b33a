"""The `zh_phrase_aligner` component. It loads nothing until a `Doc` has a translation."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Model, Optimizer

from zh_pipeline.alignment.pairing import sides_of
from zh_pipeline.errors import InputError
from zh_pipeline.phrases.candidates import Candidates
from zh_pipeline.phrases.extensions import labelled, store_result
from zh_pipeline.phrases.results import Mined
from zh_pipeline.phrases.scoring import score_labelled

if TYPE_CHECKING:
    from zh_pipeline.phrases.miner import Miner

_CLASSIFIER_FILE = "classifier"


class PhraseAligner:
    """Mines a `Doc` and its `Doc._.translation`, and sets `Doc._.phrase_pairs`."""

    def __init__(
        self,
        name: str,
        classifier: Any,
        *,
        threshold: float | None,
        language: str | None,
        encoder: str | None,
    ) -> None:
        if threshold is not None and not 0 <= threshold <= 1:
            raise InputError(f"{name}: the threshold must be from 0 to 1, not {threshold}")
        self.name, self.classifier = name, classifier
        self.threshold, self.language, self.encoder = threshold, language, encoder

    @property
    def miner(self) -> "Miner":
        """What does the work, and can do so without a `Doc`."""
        from zh_pipeline.phrases.miner import Miner

        return Miner(
            self.language,
            threshold=self.threshold,
            classifier=self.classifier,
            encoder=self.encoder,
        )

    @property
    def model(self) -> Model | None:
        """The classifier's model, if it learns by gradient."""
        return getattr(self.classifier, "model", None)

    @property
    def is_trainable(self) -> bool:
        """Whether `update` does anything."""
        return hasattr(self.classifier, "update")

    def __call__(self, doc: Doc) -> Doc:
        """Mine a `Doc` that has a translation, and pass any other on as it is."""
        if doc._.translation is not None:
            self.set_annotations(doc, self.predict(doc))
        return doc

    def predict(self, doc: Doc) -> Mined:
        """Mine a `Doc`, without changing it. If it has no tree, the bundled parser makes one."""
        is_parsed = doc.has_annotation("DEP") and doc.has_annotation("POS")
        return self.miner.mine(*sides_of(doc), doc if is_parsed else None)

    def set_annotations(self, doc: Doc, mined: Mined) -> None:
        """Store the pairs."""
        if mined.warning:
            warnings.warn(f"{self.name}: {mined.warning}", stacklevel=2)
        store_result(doc, mined)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Pass the examples' labelled pairs to a classifier that learns by gradient."""
        losses = {} if losses is None else losses
        if self.is_trainable:
            losses.setdefault(self.name, 0.0)
            if batch := list(_labelled(examples)):
                losses[self.name] += self.classifier.update(batch, drop)
                if sgd:
                    self.finish_update(sgd)
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        """Apply the gradient that `update` has gathered."""
        if self.model is not None:
            self.model.finish_update(sgd)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]] | None = None,
        *,
        nlp: Language | None = None,
        settings: dict[str, Any] | None = None,
    ) -> None:
        """Give the classifier the examples' labelled pairs, and `settings` as keywords."""
        self.classifier.initialize(
            lambda: _labelled(get_examples() if get_examples else ()), **settings or {}
        )

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, Any]:
        """Classify the references' labelled pairs at even odds, whatever the miner's threshold."""
        batch = list(_labelled(examples))
        return score_labelled(batch, self.classifier.predict(batch) if batch else [])

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """Serialize the classifier."""
        return self.classifier.to_bytes()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "PhraseAligner":
        """Take what `to_bytes` gave."""
        self.classifier.from_bytes(data)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Save the classifier, unless it has the bundled weights."""
        file = Path(path) / _CLASSIFIER_FILE
        if data := self.to_bytes():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(data)
        else:
            file.unlink(missing_ok=True)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "PhraseAligner":
        """Load what `to_disk` saved."""
        file = Path(path) / _CLASSIFIER_FILE
        return self.from_bytes(file.read_bytes() if file.exists() else b"")


def _labelled(examples: Iterable[Example]) -> Iterator[Candidates]:
    return filter(None, (labelled(example.reference) for example in examples))
