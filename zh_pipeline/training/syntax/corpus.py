"""Registered readers and batcher for the parser's training configs."""

import json
import random
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import numpy as np
from spacy.attrs import IDX, SENT_START
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Corpus, Example
from spacy.util import minibatch, registry

from zh_pipeline.errors import InputError
from zh_pipeline.text.length import text_length

ORIGIN_FILE = "origin.json"


@registry.readers("zh_pipeline.DistillationCorpus.v1")
def distillation_corpus(
    gold: str, labelled: str | None, gold_share: float
) -> Callable[[Language], Iterator[Example]]:
    """Stream the teacher's shards in random order, with `gold_share` of the text from gold.

    With no shards, as in fine-tuning, give the gold trees alone.
    """
    if labelled is None:
        return Corpus(gold)

    def read(nlp: Language) -> Iterator[Example]:
        trees = list(DocBin().from_disk(gold).get_docs(nlp.vocab))
        shards = sorted(Path(labelled).glob("*.spacy"))
        if not shards:
            raise InputError(f"{labelled}: no labelled text; run the `label` step first")
        # Training reads only the references, so one empty Doc serves as every prediction.
        blank, upcoming, owed = Doc(nlp.vocab), _shuffled_forever(trees), 0.0
        for shard in random.sample(shards, len(shards)):
            docs = list(DocBin().from_disk(shard).get_docs(nlp.vocab))
            for doc in random.sample(docs, len(docs)):
                yield Example(blank, doc)
                owed += text_length(doc) * gold_share / (1 - gold_share)
                while owed > 0:
                    tree = next(upcoming)
                    owed -= text_length(tree)
                    yield Example(blank, tree)

    return read


def _shuffled_forever(docs: list[Doc]) -> Iterator[Doc]:
    while True:
        yield from random.sample(docs, len(docs))


@registry.readers("zh_pipeline.word_lists.v1")
def word_lists(path: str | None) -> dict[str, list[str]] | None:
    """Read what the `word-lists` step wrote."""
    return json.loads(Path(path).read_bytes()) if path else None


@registry.readers("zh_pipeline.teacher_labels.v1")
def teacher_labels(labelled: str | None) -> dict[str, list[str]] | None:
    """Read the names of the classes that the teacher's guesses refer to."""
    return json.loads(Path(labelled, ORIGIN_FILE).read_bytes())["labels"] if labelled else None


@registry.batchers("zh_pipeline.by_sentence_length.v1")
def by_sentence_length(
    characters: int, buffer: int
) -> Callable[[Iterable[Example]], Iterator[list[Example]]]:
    """Batch documents whose sentences are of like length, so that little goes on padding."""

    def batch(examples: Iterable[Example]) -> Iterator[list[Example]]:
        for window in minibatch(examples, buffer):
            batches: list[list[Example]] = [[]]
            size = 0
            for example in sorted(window, key=lambda e: _longest_sentence(e.reference)):
                if size >= characters:
                    batches.append([])
                    size = 0
                batches[-1].append(example)
                size += text_length(example.reference)
            yield from random.sample(batches, len(batches))

    return batch


def _longest_sentence(doc: Doc) -> int:
    table = doc.to_array([IDX, SENT_START]).view(np.int64)
    return np.diff(table[table[:, 1] == 1, 0], prepend=0, append=text_length(doc)).max()
