"""Find a chain of segment pairs that share rare words, so that the search can follow omissions."""

import numpy as np
from scipy.sparse import csr_array

from zh_pipeline.alignment.table import compiled_form
from zh_pipeline.alignment.tokens import Tokens
from zh_pipeline.runtime.jit import compiled

_MATCHES = 2  # for each Chinese segment
_MOST_PLACES = 200  # of one word; this bound keeps the time linear
_LEAST_CHANCE = 0.03
_COMMONEST = 0.05  # the share of the segments that a useful word may be in
_LOOK_BACK = 60
_JUMP_COST = 2.5  # in anchors, so that a stray match is not worth a detour


def find_anchors(zh: Tokens, other: Tokens, table: csr_array) -> np.ndarray:
    """Return (Chinese segment, other segment) pairs that rise on both sides."""
    matches = likely_matches(zh, other, table, _MATCHES)
    return matches[_best_chain(matches, len(other), min(2.0, max(0.5, len(other) / len(zh))))]


def likely_matches(zh: Tokens, other: Tokens, table: csr_array, count: int) -> np.ndarray:
    """Pair each Chinese segment with the `count` others that hold most of its rare translations."""
    places = other.bags().T.tocsr()
    spread = np.diff(places.indptr)
    rarity = np.log1p(len(other) / np.maximum(spread, 1)) * (spread <= 3 + _COMMONEST * len(other))
    clues = table.copy()
    clues.data = np.sqrt(clues.data.clip(0, 0.5)) * (clues.data >= _LEAST_CHANCE)
    clues.data *= rarity[clues.indices]
    clues.eliminate_zeros()
    wanted = zh.bags().sign() @ clues
    damping = (np.diff(other.starts) + 20.0) ** -0.5
    return best_matches(wanted, places, damping, count)


def best_matches(
    wanted: csr_array, places: csr_array, damping: np.ndarray, count: int
) -> np.ndarray:
    """Return (row, column) pairs: each row's `count` greatest of `wanted @ places * damping`.

    The best come first. Of a key in very many places, only those near the diagonal count.
    """
    return _best_matches(*compiled_form(wanted), *compiled_form(places)[:2], damping, count)


@compiled()
def _best_matches(
    starts: np.ndarray,
    words: np.ndarray,
    weights: np.ndarray,
    place_starts: np.ndarray,
    places: np.ndarray,
    damping: np.ndarray,
    count: int,
) -> np.ndarray:
    rows, columns = len(starts) - 1, len(damping)
    matches = np.zeros((rows * count, 2), np.int64)
    scores, touched = np.zeros(columns), np.zeros(columns, np.int64)
    found = 0
    for row in range(rows):
        expected, size = row * columns // rows, 0
        for entry in range(starts[row], starts[row + 1]):
            holders = places[place_starts[words[entry]] : place_starts[words[entry] + 1]]
            first = int(np.searchsorted(holders, expected)) - _MOST_PLACES // 2
            first = max(0, min(first, len(holders) - _MOST_PLACES))
            for column in holders[first : first + _MOST_PLACES]:
                if scores[column] == 0:
                    touched[size], size = column, size + 1
                    scores[column] = 1e-3 / (1 + abs(column - expected))  # breaks ties
                scores[column] += weights[entry] * damping[column]
        for _ in range(min(count, size)):
            best = touched[0]
            for column in touched[:size]:
                if scores[column] > scores[best]:
                    best = column
            matches[found, 0], matches[found, 1] = row, best
            scores[best], found = 0, found + 1
        for column in touched[:size]:
            scores[column] = 0
    return matches[:found]


@compiled()
def _best_chain(matches: np.ndarray, columns: int, slope: float) -> np.ndarray:
    """Each anchor gains 1; a step costs more the further it strays, up to the cost of a jump."""
    count = len(matches)
    totals, previous = np.zeros(count + 1), np.full(count, -1)  # totals[-1] stands for no anchor
    tree = np.full(columns + 2, -1)  # a Fenwick tree of the best chain that ends by each column
    for here in range(count):
        row, column = matches[here, 0], matches[here, 1]
        slot, best = column + 1, -1
        while slot > 0:
            if totals[tree[slot]] > totals[best]:
                best = tree[slot]
            slot -= slot & -slot
        total = totals[best] - _JUMP_COST
        if total < 0:
            total, best = 0.0, -1
        for before in range(max(0, here - _LOOK_BACK), here):
            down, across = row - matches[before, 0], column - matches[before, 1]
            if down > 0 and across > 0:
                stepped = totals[before] - 0.2 * abs(across - slope * down) - 0.05 * down
                if stepped > total:
                    total, best = stepped, before
        totals[here], previous[here] = total + 1, best
        slot = column + 1
        while slot < len(tree):
            if totals[here] > totals[tree[slot]]:
                tree[slot] = here
            slot += slot & -slot
    chosen = np.zeros(count, np.bool_)
    here = int(np.argmax(totals))
    while totals[here] > 0 and totals.max() > _JUMP_COST:
        chosen[here], here = True, previous[here]
    return chosen
