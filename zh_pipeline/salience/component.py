"""The `zh_salience` component."""

from collections.abc import Callable, Iterable
from dataclasses import asdict
from itertools import chain, islice
from pathlib import Path
from typing import Any, Self

import srsly
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example

from zh_pipeline.errors import InputError
from zh_pipeline.salience import extensions
from zh_pipeline.salience.budget import Budget
from zh_pipeline.salience.docs import read_doc
from zh_pipeline.salience.document import Labelled, Ranker
from zh_pipeline.salience.evaluation import mean_scores, score_order
from zh_pipeline.salience.methods import METHODS, ranker_named
from zh_pipeline.salience.paper.svm import NoProsodyError
from zh_pipeline.salience.rouge import METRICS
from zh_pipeline.salience.store import SUFFIX, Store, part_files
from zh_pipeline.salience.summary import Summarizer

_EXAMPLES_TO_INSPECT = 100  # a corpus for other components may be huge, or endless


class Salience(Pipe):
    """Ranks sentences when a result is first read.

    That takes a method which any process can rebuild from its name. With any other ranker, or with
    weights of its own, the component ranks each Doc as it passes.
    """

    def __init__(
        self,
        name: str,
        ranker: str | Ranker,
        budget: Budget,
        query: str | None,
        keywords: int,
        store: Store,
    ) -> None:
        if keywords < 0:
            raise InputError(f"keywords must be 0 or more, not {keywords}")
        self.name, self.store = name, store
        self._method = ranker if isinstance(ranker, str) and ranker in METHODS else None
        self._settings = {"budget": asdict(budget), "query": query, "keywords": keywords}
        ranker = ranker_named(ranker) if isinstance(ranker, str) else ranker
        self.summarizer = Summarizer(ranker, budget, query)

    def __call__(self, doc: Doc) -> Doc:
        """Make the extensions answer for `doc`."""
        method = self._method if self.store.is_bundled else None
        extensions.reset(doc, self._settings | {"method": method})
        if method is None:
            try:
                extensions.rank(doc, self.summarizer, self.store)
            except NoProsodyError as error:
                # spacy train and evaluate pass Docs rebuilt from text alone: fail only if asked.
                extensions.reset(doc, self._settings | {"method": None, "error": str(error)})
        return doc

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Train a ranker that has a `fit` method, if the examples have `_.reference_summaries`."""
        if fit := getattr(self.summarizer.ranker, "fit", None):
            examples = iter(get_examples())
            first = list(islice(examples, _EXAMPLES_TO_INSPECT))
            if any(example.reference._.reference_summaries for example in first):
                fit(self._labelled(chain(first, examples)), self.store)

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        """Give ROUGE, with the references' sentences where they have them."""
        budget = self.summarizer.budget
        return dict.fromkeys(METRICS) | mean_scores(
            score_order(document.sentences, self.summarizer(document).order, references, budget)
            for document, references in self._labelled(examples)
        )

    def _labelled(self, examples: Iterable[Example]) -> Iterable[Labelled]:
        for example in examples:
            if references := example.reference._.reference_summaries:
                references = [references] if isinstance(references, str) else references
                yield read_doc(example.reference, self.store)[0], references

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """Serialize the parts that are not bundled."""
        return srsly.msgpack_dumps(self.store.own_parts())

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        """Undo `to_bytes`."""
        if parts := srsly.msgpack_loads(data):
            self._restore(parts)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Save the parts that are not bundled, those of a background folder included."""
        folder, parts = Path(path), self.store.own_parts()
        for name, file in part_files(folder).items():
            if name not in parts:
                file.unlink()
        for name, data in parts.items():
            folder.mkdir(parents=True, exist_ok=True)
            (folder / f"{name}{SUFFIX}").write_bytes(data)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        """Undo `to_disk`."""
        if files := part_files(Path(path)):
            self._restore({name: file.read_bytes() for name, file in files.items()})
        return self

    def _restore(self, parts: dict[str, bytes]) -> None:
        """Saved parts include the background's, so its folder need not exist any more."""
        folder = self.store.folder
        self.store = Store(folder if folder and part_files(folder) else None, parts)
