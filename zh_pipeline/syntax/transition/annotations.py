"""Write the transition parser's trees to their documents."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from spacy.attrs import DEP, HEAD
from spacy.tokens import Doc

from zh_pipeline.syntax.annotations import whitespace_anchors
from zh_pipeline.syntax.labels import ROOT
from zh_pipeline.syntax.layout import Words
from zh_pipeline.syntax.token_arrays import label_id, write_tokens
from zh_pipeline.syntax.transition.n_best import TREES, Tree, store_trees
from zh_pipeline.syntax.transition.treebank import UNNAMED, sentence_bounds


@dataclass(frozen=True)
class RankedParses:
    """A batch's words, and each sentence's trees over its words, best first."""

    words: Words
    trees: list[list[Tree]]


def write_trees(docs: Sequence[Doc], parses: RankedParses, keep_all: bool) -> None:
    """Set each sentence's best tree, and with `keep_all` store the whole lists."""
    words, vocab = parses.words, docs[0].vocab
    bounds, tokens = sentence_bounds(words), words.tokens
    best = [ranked[0] for ranked in parses.trees]
    heads = np.array([head for tree in best for head in tree.heads], np.int64)
    deps = [dep for tree in best for dep in tree.deps]
    ids = {dep: label_id(vocab, dep) for dep in {ROOT, UNNAMED, *deps}}

    table = np.zeros((words.token_bounds[-1], 2), np.uint64)
    table[tokens, 0] = tokens[heads + bounds[:-1].repeat(np.diff(bounds))] - tokens
    table[tokens, 1] = np.array([ids[dep] for dep in deps], np.uint64)
    spaces, anchors = whitespace_anchors(words)
    table[spaces, 0], table[spaces, 1] = anchors - spaces, ids[UNNAMED]
    table[spaces[anchors == spaces], 1] = ids[ROOT]
    for doc, start, end in zip(docs, words.token_bounds, words.token_bounds[1:], strict=False):
        write_tokens(doc, [HEAD, DEP], table[start:end])
        doc.user_data.pop(TREES, None)
    if keep_all:
        _store_lists(docs, parses, np.arange(len(table)) + table[:, 0].view(np.int64))


def _store_lists(docs: Sequence[Doc], parses: RankedParses, token_heads: np.ndarray) -> None:
    words, bounds = parses.words, sentence_bounds(parses.words)
    sentences = words.token_sentences[words.tokens[bounds[:-1]]]
    starts, ends = (words.token_sentences.searchsorted(sentences, s) for s in ("left", "right"))  # type: ignore[call-overload]
    lists = list(parses.trees)
    for i in (ends - starts > np.diff(bounds)).nonzero()[0]:
        places = (words.tokens[bounds[i] : bounds[i + 1]] - starts[i]).tolist()
        anchors = (token_heads[starts[i] : ends[i]] - starts[i]).tolist()
        lists[i] = [_with_whitespace(tree, places, anchors) for tree in lists[i]]
    firsts = starts.searchsorted(words.token_bounds).tolist()
    for doc, offset, first, after in zip(
        docs, words.token_bounds, firsts, firsts[1:], strict=False
    ):
        store_trees(doc, (starts[first:after] - offset).tolist(), lists[first:after])


def _with_whitespace(tree: Tree, places: list[int], anchors: list[int]) -> Tree:
    heads, deps = list(anchors), [UNNAMED] * len(anchors)
    for place, head, dep in zip(places, tree.heads, tree.deps, strict=True):
        heads[place], deps[place] = places[head], dep
    return Tree(tree.score, heads, deps)
