"""Find pairs of words from their distribution alone. Each function returns the best pairs first."""

import math
from collections import Counter

import numpy as np
from scipy.sparse import csr_array

from zh_pipeline.alignment.association import Cooccurrences, cooccurrences
from zh_pipeline.alignment.tokens import Tokens
from zh_pipeline.runtime.jit import compiled

WordPair = tuple[int, int, float]
"""A Chinese key, another key, and their score."""

_LEAST_LIKELIHOOD_RATIO = 10.83  # p < 0.001
_LEAST_OCCURRENCES, _MOST_OCCURRENCES = 5, 300


def associated_words(zh: Tokens, other: Tokens) -> list[WordPair]:
    """Rank pairs by mutual information over aligned segments: the paper's output."""
    return _by_information(cooccurrences(zh.bags(), other.bags()))


def k_vec(zh: Tokens, other: Tokens) -> list[WordPair]:
    """Do the same over √N equal pieces of each text, unaligned (Fung and Church 1994)."""
    pieces = max(1, math.isqrt(len(zh.numbers)))
    zh, other = (
        Tokens(t.keys, t.forms, t.numbers, np.linspace(0, len(t.numbers), pieces + 1).astype(int))
        for t in (zh, other)
    )
    return associated_words(zh, other)


def _by_information(pairs: Cooccurrences) -> list[WordPair]:
    pairs = pairs.significant()
    pairs = pairs.take(np.lexsort((-pairs.both, -pairs.information)))
    return list(
        zip(pairs.rows.tolist(), pairs.columns.tolist(), pairs.information.tolist(), strict=True)
    )


def competitive_linking(zh: Tokens, other: Tokens) -> list[WordPair]:
    """In each pair of segments, link words one to one by log-likelihood ratio (Melamed 1998)."""
    zh_bags, other_bags = zh.bags(), other.bags()
    pairs = cooccurrences(zh_bags, other_bags)
    pairs = pairs.take(pairs.log_likelihood_ratios >= _LEAST_LIKELIHOOD_RATIO)
    shape = len(zh.keys), len(other.keys)
    ratios = csr_array((pairs.log_likelihood_ratios, (pairs.rows, pairs.columns)), shape=shape)
    links: Counter[tuple[int, int]] = Counter()
    for segment in range(len(zh)):
        rows, columns = (
            b.indices[b.indptr[segment] : b.indptr[segment + 1]] for b in (zh_bags, other_bags)
        )
        local = ratios[rows][:, columns].tocoo()
        order = np.argsort(-local.data, kind="stable")
        linked_rows, linked_columns = set(), set()
        for row, column in zip(
            rows[local.row[order]].tolist(), columns[local.col[order]].tolist(), strict=True
        ):
            if row not in linked_rows and column not in linked_columns:
                linked_rows.add(row)
                linked_columns.add(column)
                links[row, column] += 1
    scored = [(*pair, float(ratios[pair])) for pair, count in links.items() if count > 1]
    return sorted(scored, key=lambda pair: -pair[2])


def dk_vec(zh: Tokens, other: Tokens) -> list[WordPair]:
    """Match the gaps between a word's occurrences by dynamic time warping (Fung and McKeown 1994).

    Only words of similar frequency that first appear within half the text of each other are
    compared, and a pair must be the best match of both its words.
    """
    zh_gaps, other_gaps = _recency_vectors(zh), _recency_vectors(other)
    matches = sorted(
        (warping_distance(a, b) * math.sqrt(len(a) + len(b)) / 2, row, column)
        for row, a in zh_gaps.items()
        for column, b in other_gaps.items()
        if 2 / 3 <= len(a) / len(b) <= 3 / 2 and abs(a[0] - b[0]) < 0.5
    )
    pairs, seen_rows, seen_columns = [], set(), set()
    for distance, row, column in matches:
        if row not in seen_rows and column not in seen_columns:
            pairs.append((row, column, 1 / (1 + distance)))
        seen_rows.add(row)
        seen_columns.add(column)
    return pairs


def _recency_vectors(tokens: Tokens) -> dict[int, np.ndarray]:
    """The gaps before each occurrence of a word, as shares of the text's length."""
    places = np.argsort(tokens.numbers, kind="stable") / max(len(tokens.numbers), 1)
    by_key = np.split(places, np.cumsum(tokens.counts).astype(int)[:-1])
    return {
        key: np.diff(occurrences, prepend=0)
        for key, occurrences in enumerate(by_key)
        if _LEAST_OCCURRENCES <= len(occurrences) <= _MOST_OCCURRENCES
    }


@compiled()
def warping_distance(a: np.ndarray, b: np.ndarray) -> float:
    """Return the least sum of differences over the ways to match two sequences in order."""
    costs = np.full(len(b) + 1, np.inf)
    costs[0] = 0.0
    for value in a:
        diagonal, costs[0] = costs[0], np.inf
        for column in range(1, len(b) + 1):
            cheapest = min(diagonal, costs[column], costs[column - 1])
            diagonal, costs[column] = costs[column], cheapest + abs(value - b[column - 1])
    return costs[-1]
