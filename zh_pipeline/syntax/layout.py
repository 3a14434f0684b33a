"""Lay a batch of documents end to end, so that whole arrays do the work of loops."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from spacy.attrs import IDX, LENGTH, SENT_START
from spacy.tokens import Doc

from zh_pipeline.syntax.token_arrays import read_tokens, write_tokens
from zh_pipeline.syntax.tokenizer import text_of
from zh_pipeline.text.units import Units, code_points, find_units
from zh_pipeline.text.wrapping import soft_breaks, stands_for_space


class Layout:
    """The texts of some documents, joined by line breaks, and their units."""

    def __init__(self, docs: Sequence[Doc]) -> None:
        self.texts = [text_of(doc) for doc in docs]
        self.text = "\n".join(self.texts)
        self.offsets = [0, *accumulate(len(text) + 1 for text in self.texts)]
        wraps = [
            (offset + start, offset + end)
            for text, offset in zip(self.texts, self.offsets, strict=False)
            for start, end in _wraps(text)
        ]
        self.units: Units = find_units(self.text, wraps)

    def mark(self, starts: np.ndarray | Sequence[int]) -> np.ndarray:
        """Flag the units that begin at these characters, or else the next ones."""
        marks = np.zeros(len(self.units.starts) + 1, bool)
        marks[self.units.starts.searchsorted(starts)] = True
        return marks[:-1]


def _wraps(text: str) -> Iterator[tuple[int, int]]:
    """Find the line breaks that a word may run across, with the indent that follows each."""
    for start, end in soft_breaks(text):
        if not stands_for_space(text, start, end):
            while text[end : end + 1] in (" ", "\t", "\u3000"):
                end += 1
            yield start, end


@dataclass(frozen=True)
class Words:
    """The tokens of a batch that are not whitespace."""

    token_bounds: list[int]  # of each document, among all tokens
    tokens: np.ndarray  # each word's index among all tokens
    starts: np.ndarray
    first_units: np.ndarray
    last_units: np.ndarray
    opens_sentence: np.ndarray
    token_sentences: np.ndarray  # the sentence of every token, whitespace included

    @classmethod
    def of(cls, docs: Sequence[Doc], layout: Layout) -> "Words":
        """Read the words and sentences that the documents have now."""
        counts = [len(doc) for doc in docs]
        bounds = [0, *accumulate(counts)]
        starts, lengths, sent_starts = read_tokens(docs, [IDX, LENGTH, SENT_START]).view(np.int64).T
        starts = starts + np.repeat(layout.offsets[:-1], counts)
        first = layout.units.ends.searchsorted(starts, "right")
        last = layout.units.starts.searchsorted(starts + lengths) - 1
        tokens = (first <= last).nonzero()[0]

        opens = np.append(sent_starts == 1, True)
        opens[bounds] = True
        sentences = opens[:-1].cumsum() - 1
        opens_sentence = np.ones(len(tokens), bool)
        opens_sentence[1:] = sentences[tokens[1:]] != sentences[tokens[:-1]]
        return cls(
            bounds, tokens, starts[tokens], first[tokens], last[tokens], opens_sentence, sentences
        )


def build_docs(
    sources: Sequence[Doc], layout: Layout, opens_word: np.ndarray, opens_sentence: np.ndarray
) -> list[Doc]:
    """Make a new `Doc` of words, with the same text, for each source."""
    units, text = layout.units, layout.text
    word_starts = units.starts[opens_word]
    word_ends = units.ends[np.roll(opens_word, -1)]
    spaced = code_points(f"{text}\n")[word_ends] == ord(" ")

    # What lies between the words is whitespace, and each stretch of it is a token too.
    offsets = np.array(layout.offsets)
    is_cut = np.zeros(len(text) + 2, bool)
    is_cut[word_starts] = is_cut[word_ends + spaced] = is_cut[offsets] = True
    is_cut[offsets[1:] - 1] = True
    cuts = is_cut.nonzero()[0]
    table = np.zeros((len(cuts) - 1, 2), np.int64)
    table[cuts.searchsorted(word_starts), 0] = spaced
    table[:, 1] = -1
    # Whitespace at the top of a document joins its first sentence.
    sentence_starts = np.append(units.starts[opens_sentence], len(text) + 1)
    later = np.delete(sentence_starts[:-1], _first_of_each(sentence_starts, offsets[:-1]))
    table[cuts.searchsorted(later), 1] = 1
    bounds = cuts.searchsorted(offsets)
    table[bounds[:-1], 1] = 1

    # A memoryview gives plain integers one at a time, where a list would hold them all.
    spans = zip(cuts[:-1].data, (cuts[1:] - table[:, 0]).data, strict=True)
    forms = [text[start:end] for start, end in spans]
    docs = []
    for source, first, after in zip(sources, bounds.tolist(), bounds[1:].tolist(), strict=False):
        rows = table[first : after - 1]  # less the line break that joins the documents
        doc = Doc(
            source.vocab, words=forms[first : after - 1], spaces=rows[:, 0].astype(bool).tolist()
        )
        docs.append(write_tokens(doc, [SENT_START], rows[:, 1]))
    return docs


def _first_of_each(sentence_starts: np.ndarray, doc_starts: np.ndarray) -> np.ndarray:
    firsts = sentence_starts.searchsorted(doc_starts)
    return firsts[firsts < len(sentence_starts) - 1]
