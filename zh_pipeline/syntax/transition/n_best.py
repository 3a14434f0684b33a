"""`Span._.trees`: a sentence's best trees with their scores. A `Doc` holds them as plain data."""

from bisect import bisect_left
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from spacy.tokens import Doc

TREES = "zh_pipeline.trees"
FORMAT_VERSION = 1


class Tree(NamedTuple):
    """A log probability, and a head and a relation for each token of a sentence.

    Heads count from the sentence's first token, and the root is its own head.
    """

    score: float
    heads: list[int]
    deps: list[str]


def store_trees(doc: "Doc", starts: list[int], trees: list[list[Tree]]) -> None:
    """Keep the trees of the sentences that begin at these tokens."""
    plain = [[list(tree) for tree in ranked] for ranked in trees]
    doc.user_data[TREES] = {
        "format": FORMAT_VERSION,
        "tokens": len(doc),
        "starts": starts,
        "trees": plain,
    }


def trees_between(doc: "Doc", start: int, end: int) -> list[Tree]:
    """Give the trees of these tokens, best first; none unless they were parsed as one sentence."""
    stored = doc.user_data.get(TREES)
    if not stored or stored["tokens"] != len(doc):  # retokenized since
        return []
    place = bisect_left(stored["starts"], start)
    if start not in stored["starts"][place : place + 1]:
        return []
    trees = [Tree(score, list(heads), list(deps)) for score, heads, deps in stored["trees"][place]]
    return trees if len(trees[0].heads) == end - start else []
