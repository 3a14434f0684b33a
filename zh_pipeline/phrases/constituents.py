"""The runs of tokens that a dependency tree makes phrases of."""

import numpy as np

from zh_pipeline.runtime.jit import compiled

HEADED, WHOLE = 1, 2
"""A word with its nearest dependents, and a word with all of them."""


@compiled()
def constituents(
    heads: np.ndarray, joined: np.ndarray, is_case: np.ndarray, loose: np.ndarray, longest: int
) -> np.ndarray:
    """Return a table, by first token and number of tokens, of 0, `HEADED` and `WHOLE`.

    A syllable that is `joined` stays with the one before it, and a `loose` token is no edge.
    """
    size = len(heads)
    starts, ends = np.arange(size), np.arange(size) + 1
    for token in range(size):
        above = token
        for _ in range(size):  # bounded, since syllables can fold a tree into a cycle
            if heads[above] == above:
                break
            above = heads[above]
            starts[above], ends[above] = min(starts[above], token), max(ends[above], token + 1)
    table = np.zeros((size, longest + 1), np.int8)
    for head in range(size):
        if joined[head] or loose[head]:
            continue
        for left in range(head, max(-1, head - longest), -1):
            if left != head and heads[left] != head:
                continue
            for right in range(head, min(size, head + longest)):
                if right != head and heads[right] != head:
                    continue
                start = head if left == head else starts[left]
                end = head + 1 if right == head else ends[right]
                if end < size and joined[end]:
                    continue
                is_whole = _only(loose, is_case, starts[head], start)
                is_whole = is_whole and _only(loose, is_case, end, ends[head])
                while start < head and loose[start]:
                    start += 1
                while end > head + 1 and loose[end - 1]:
                    end -= 1
                if 0 < end - start <= longest:
                    kind = WHOLE if is_whole else HEADED
                    table[start, end - start] = max(table[start, end - start], kind)
    return table


@compiled()
def _only(loose: np.ndarray, is_case: np.ndarray, start: int, end: int) -> bool:
    """Say whether a run holds nothing but marks, conjunctions and adpositions."""
    return bool((loose[start:end] | is_case[start:end]).all())
