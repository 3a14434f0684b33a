"""What a ranker reads, and what a ranker is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from zh_pipeline.salience.concepts import Concepts
from zh_pipeline.salience.store import Store
from zh_pipeline.salience.words import Analyser, Word, analyse, terms_of
from zh_pipeline.speech.punctuation import lacks_punctuation, punctuated
from zh_pipeline.text.script import fold


@dataclass
class Document:
    """Sentences to rank together, from one source or several.

    A sentence keeps the whitespace after it, which is how paragraphs show. `source_sizes` counts
    the sentences of each source. `measures` holds further named features for the SVM, each with a
    row a sentence. `is_spoken` says that a sentence with no stop is no heading. Words are found
    only when a ranker asks for them.
    """

    sentences: Sequence[str]
    source_sizes: Sequence[int] = ()
    store: Store = field(default_factory=Store)
    analyser: Analyser = analyse
    measures: dict[str, np.ndarray] = field(default_factory=dict)
    is_spoken: bool = False

    def __len__(self) -> int:
        return len(self.sentences)

    @cached_property
    def folded(self) -> list[str]:
        """The sentences in one script, width and case, with guessed punctuation if they lack it."""
        folded = [fold(sentence) for sentence in self.sentences]
        return punctuated(folded) if self.is_spoken or lacks_punctuation(folded) else folded

    @cached_property
    def concepts(self) -> Concepts:
        """The character bigrams of each sentence."""
        return Concepts(self.folded)

    @cached_property
    def tagged_words(self) -> list[list[Word]]:
        """The words of each sentence, with their tags and entities."""
        return self.analyser(self.sentences, True)

    @cached_property
    def terms(self) -> list[list[str]]:
        """The folded words of each sentence, without punctuation."""
        words = vars(self).get("tagged_words") or self.analyser(self.sentences, False)
        return [terms_of(sentence) for sentence in words]

    def part(self, rows: slice) -> "Document":
        """Give some of the sentences as a document of their own, for the default ranker."""
        if rows == slice(0, len(self)):
            return self
        part = Document(self.sentences[rows], store=self.store, analyser=self.analyser)
        part.folded = self.folded[rows]
        return part

    @property
    def sources(self) -> list[slice]:
        """Where each source lies among the sentences."""
        edges = accumulate(self.source_sizes or [len(self)], initial=0)
        return [slice(start, end) for start, end in pairwise(edges) if end > start]


Ranker = Callable[[Document], np.ndarray]
"""Gives each sentence a score. Higher is better, and minus infinity bars it from summaries."""

Labelled = tuple[Document, Sequence[str]]
"""A document and its reference summaries."""
