"""Read a spaCy `Doc` as a `Document`."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from spacy.attrs import IDX, ORTH, SENT_START, SPACY
from spacy.tokens import Doc, Span

from zh_pipeline.salience.document import Document
from zh_pipeline.salience.passages import Bounds, unit_bounds, unit_texts
from zh_pipeline.salience.store import Store
from zh_pipeline.salience.words import Word, analyse, words_of
from zh_pipeline.speech.extensions import timing_of
from zh_pipeline.speech.prosody import grouped
from zh_pipeline.text.sentences import trimmed_spans


def sentence_starts(doc: Doc) -> list[int] | None:
    """Give the offsets at which `doc.sents` open after the first, or None if they are not set."""
    if len(doc) < 2:
        return None
    marks, offsets = doc.to_array([SENT_START, IDX])[1:].astype(np.int64).T
    return offsets[marks == 1].tolist() if marks.any() else None


def _text(doc: Doc) -> str:
    """Give `doc.text` several times faster, by making no `Token` objects."""
    strings: Any = doc.vocab.strings
    words, spaces = doc.to_array([ORTH, SPACY]).T
    pieces = [strings[word] for word in words.tolist()]
    for index in np.flatnonzero(spaces).tolist():
        pieces[index] += " "
    return "".join(pieces)


def read_doc(doc: Doc, store: Store) -> tuple[Document, list[Bounds]]:
    """Give the document, and the offsets of its units.

    Those are its timed sentences if it has any, and else follow `doc.sents` where set.
    """
    text, starts = _text(doc), sentence_starts(doc)
    if timing := timing_of(doc):
        bounds = list(zip(timing["start_char"], timing["end_char"], strict=True))
        return Document(
            [text[start:end] for start, end in bounds],
            store=store,
            analyser=partial(_analyse_doc, doc, bounds),
            measures=grouped(timing["prosody"]) if "prosody" in timing else {},
            is_spoken=True,
        ), bounds
    bounds = unit_bounds(text, None if starts is None else trimmed_spans(text, iter(starts)))
    analyser = partial(_analyse_doc, doc, bounds)
    return Document(unit_texts(text, bounds), store=store, analyser=analyser), bounds


def _analyse_doc(
    doc: Doc, bounds: list[Bounds], sentences: Sequence[str], tagged: bool
) -> list[list[Word]]:
    """Use the Doc's own words and tags if it has them."""
    has_words = any(len(token) > 1 and not token.is_space for token in doc)
    if not (doc.has_annotation("POS") or (has_words and not tagged)):
        return analyse(sentences, tagged)
    return [words_of(span) for span in spans_at(doc, bounds)]


def spans_at(doc: Doc, bounds: Sequence[Bounds]) -> list[Span]:
    """Give the tokens that start within each pair of offsets, or else the one that holds it."""
    offsets = doc.to_array(IDX).astype(np.int64)
    edges = np.searchsorted(offsets, np.reshape(bounds, (-1, 2))).tolist()
    return [doc[min(first, after - 1) : after] for first, after in edges]


def summary_spans(doc: Doc, bounds: Sequence[Bounds]) -> list[Span]:
    """Give the spans at `bounds`, each equal to a member of `doc.sents` if it is all of one."""
    spans = spans_at(doc, bounds)
    if sentence_starts(doc) is None:
        return spans
    return [span.sent if span.sent.text.strip() == span.text.strip() else span for span in spans]
