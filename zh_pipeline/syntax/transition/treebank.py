"""Read the trees that the transition parser learns from."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from spacy.attrs import DEP, HEAD, POS, SENT_START, TAG
from spacy.tokens import Doc

from zh_pipeline.syntax.labels import ROOT
from zh_pipeline.syntax.layout import Words
from zh_pipeline.syntax.token_arrays import read_tokens, write_tokens
from zh_pipeline.syntax.transition.projective import lift

UNNAMED = "dep"


class GoldTree(NamedTuple):
    """A sentence's projective tree. `first` is its first word among the batch's."""

    first: int
    heads: list[int]
    relations: list[str]


def sentence_bounds(words: Words) -> np.ndarray:
    """Give each sentence's first word, and then the number of words."""
    return np.append(words.opens_sentence.nonzero()[0], len(words.tokens))


def word_heads(docs: Sequence[Doc], words: Words) -> np.ndarray:
    """Give each word's head among the batch's words, or -1 where that is whitespace."""
    numbers = np.full(words.token_bounds[-1], -1)
    numbers[words.tokens] = np.arange(len(words.tokens))
    return numbers[words.tokens + read_tokens(docs, [HEAD])[words.tokens, 0].view(np.int64)]


def gold_trees(docs: Sequence[Doc], words: Words) -> Iterator[GoldTree | None]:
    """Yield each sentence's tree, made projective, or None where it has no whole tree."""
    labels, all_heads = read_tokens(docs, [DEP])[words.tokens, 0], word_heads(docs, words)
    names = {label: docs[0].vocab.strings[label] for label in set(labels.tolist())}
    for first, after in pairwise(sentence_bounds(words).tolist()):
        heads = (all_heads[first:after] - first).tolist()
        relations = [names[label] for label in labels[first:after].tolist()]
        roots = [word for word, head in enumerate(heads) if head == word]
        if len(roots) == 1 and all(relations) and min(heads) >= 0 and max(heads) < len(heads):
            relations = [UNNAMED if relation == ROOT else relation for relation in relations]
            relations[roots[0]] = ROOT
            yield GoldTree(first, *lift(heads, relations))
        else:
            yield None


def without_tree(reference: Doc) -> Doc:
    """Copy a document's words, tags and sentences."""
    words, spaces = [t.text for t in reference], [bool(t.whitespace_) for t in reference]
    columns = [POS, TAG, SENT_START]
    return write_tokens(Doc(reference.vocab, words, spaces), columns, reference.to_array(columns))
