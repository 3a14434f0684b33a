"""The loops that arrays cannot express. Import this late: numba is slow to load."""

import numpy as np
from numba import njit

from zh_pipeline.runtime.jit import compiled

LONGEST_MATCH = 8
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


@compiled(nogil=True)
def eisner(scores: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Find each sentence's best projective tree with one root.

    `scores` has a row for each word of each sentence and a column for each head in that
    sentence. A word's own column scores it as the root. Returns those columns.
    """
    heads = np.zeros(len(scores), np.int64)
    size = lengths.max()
    # Entry [h, k] is the span from its head h to k, on either side; `mirrored` is the transpose
    # of `complete`, so that every inner loop reads along rows.
    complete = np.zeros((size, size), np.float32)
    mirrored = np.zeros((size, size), np.float32)
    incomplete = np.zeros((size, size), np.float32)
    stack = np.zeros((2 * size + 2, 3), np.int64)
    top = 0
    for n in lengths:
        arcs = scores[top : top + n]
        for width in range(1, n):
            for i in range(n - width):
                j = i + width
                inner = _best_sum(complete, i, i, complete, j, i + 1, width)
                incomplete[i, j] = inner + arcs[j, i]
                incomplete[j, i] = inner + arcs[i, j]
                complete[i, j] = mirrored[j, i] = _best_sum(
                    incomplete, i, i + 1, mirrored, j, i + 1, width
                )
                complete[j, i] = mirrored[i, j] = _best_sum(incomplete, j, i, mirrored, i, i, width)

        root, best = 0, -np.inf
        for r in range(n):
            total = complete[r, 0] + complete[r, n - 1] + arcs[r, r]
            if total > best:
                root, best = r, total
        heads[top + root] = root
        depth = _push(stack, _push(stack, 0, root, 0, True), root, n - 1, True)
        while depth:
            depth -= 1
            head, end, is_complete = stack[depth, 0], stack[depth, 1], stack[depth, 2]
            low, width = min(head, end), abs(head - end)
            if is_complete:
                low += head < end
                k = low + _best_split(incomplete, head, low, mirrored, end, low, width)
                depth = _push(stack, _push(stack, depth, head, k, False), k, end, True)
            else:
                heads[top + end] = head
                high = low + width
                k = low + _best_split(complete, low, low, complete, high, low + 1, width)
                depth = _push(stack, _push(stack, depth, low, k, True), high, k + 1, True)
        top += n
    return heads


@njit(inline="always")
def _best_sum(a: np.ndarray, i: int, x: int, b: np.ndarray, j: int, y: int, count: int) -> float:
    # Unsigned indices spare the check for negative ones, which would double the time.
    row_a, row_b, from_a, from_b = np.uint64(i), np.uint64(j), np.uint64(x), np.uint64(y)
    best = a[row_a, from_a] + b[row_b, from_b]
    for k in range(np.uint64(1), np.uint64(count)):
        best = max(best, a[row_a, from_a + k] + b[row_b, from_b + k])
    return best


@njit
def _best_split(a: np.ndarray, i: int, x: int, b: np.ndarray, j: int, y: int, count: int) -> int:
    best = 0
    for k in range(1, count):
        if a[i, x + k] + b[j, y + k] > a[i, x + best] + b[j, y + best]:
            best = k
    return best


@njit(inline="always")
def _push(stack: np.ndarray, depth: int, head: int, end: int, is_complete: bool) -> int:
    stack[depth, 0], stack[depth, 1], stack[depth, 2] = head, end, is_complete
    return depth + (head != end)


@compiled(nogil=True)
def viterbi(scores: np.ndarray, lengths: np.ndarray, allowed: np.ndarray) -> np.ndarray:
    """Find each sentence's best path of labels, as if label 0 stood before and after it."""
    size = scores.shape[1]
    path = np.zeros(len(scores), np.int64)
    previous = np.zeros((lengths.max() + 1, size), np.int64)
    totals = np.zeros((lengths.max() + 2, size), np.float32)
    totals[0, 1:] = -np.inf
    top = 0
    for n in lengths:
        for t in range(n + 1):
            for label in range(size):
                source, best = 0, np.float32(-np.inf)
                for before in range(size):
                    if allowed[before, label] and totals[t, before] > best:
                        source, best = before, totals[t, before]
                previous[t, label] = source
                if t < n:
                    totals[t + 1, label] = best + scores[top + t, label]
        label = 0
        for t in range(n, 0, -1):
            label = path[top + t - 1] = previous[t, label]
        top += n
    return path


@njit(inline="always")
def _extend(state: np.uint64, code: int) -> np.uint64:
    return (state + np.uint64(code)) * _MULTIPLIER


@njit(inline="always")
def _key(state: np.uint64) -> np.uint32:
    return np.uint32(state >> np.uint64(32))


@compiled()
def prefix_keys(codes: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Hash each prefix of each word. A key stands where its prefix ends."""
    keys = np.zeros(len(codes), np.uint32)
    top = 0
    for n in lengths:
        state = np.uint64(0)
        for i in range(top, top + n):
            state = _extend(state, codes[i])
            keys[i] = _key(state)
        top += n
    return keys


@compiled(nogil=True)
def match_words(
    codes: np.ndarray, lengths: np.ndarray, keys: np.ndarray, buckets: np.ndarray, lists: np.ndarray
) -> np.ndarray:
    """Flag, for each unit, the listed words that start at, pass through and end at it.

    `keys` holds the sorted hashes of the words and their prefixes, `buckets` where each value
    of their top 16 bits begins, and `lists` a bit for each of the two lists that has the word.
    """
    flags = np.zeros((len(codes), 2, 4, 3), np.float32)  # list, length, place in the word
    end = 0
    for n in lengths:
        end += n
        for first in range(end - n, end):
            state = _extend(np.uint64(0), codes[first])
            for last in range(first + 1, min(first + LONGEST_MATCH, end)):
                state = _extend(state, codes[last])
                key = _key(state)
                at, stop = buckets[key >> 16], buckets[(key >> 16) + 1]
                while at < stop and keys[at] != key:
                    at += 1
                if at == stop:
                    break
                for bit in range(2):
                    if lists[at] >> bit & 1:
                        size = min(last - first - 1, 3)
                        flags[first, bit, size, 0] = flags[last, bit, size, 2] = 1
                        for inside in range(first + 1, last):
                            flags[inside, bit, size, 1] = 1
    return flags.reshape(len(codes), 24)
