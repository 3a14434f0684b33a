"""The exact form of joint alignment: take the split that most raises the total association.

The paper recounts the whole text for each split that it tries. But a split changes only the
counts of the block's own words, and each word is then in one of three states: inside the part
taken out, outside it, or both. The gain of every pair of spans is therefore nine matrix products.
"""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np
from scipy.sparse import csr_array

from zh_pipeline.alignment.association import Cooccurrences
from zh_pipeline.alignment.bitext import Group
from zh_pipeline.alignment.classic.joint import Bags

_INSIDE, _OUTSIDE, _BOTH = range(3)


def best_splits(
    bags: Bags, blocks: Sequence[Group], divisible: Sequence[int]
) -> Iterator[tuple[int, Group]]:
    """Yield the best split of each block, where one raises the total."""
    for number, gains, zh_spans, other_spans in split_gains(bags, blocks, divisible):
        if gains.max() > 1e-9:
            row, column = np.unravel_index(gains.argmax(), gains.shape)
            yield number, (zh_spans[row], other_spans[column])


def split_gains(
    bags: Bags, blocks: Sequence[Group], divisible: Sequence[int]
) -> Iterator[tuple[int, np.ndarray, list[Sequence[int]], list[Sequence[int]]]]:
    """For each block, yield the change in the total for each Chinese span and each other span."""
    before = bags.cooccurrences(blocks)
    pairs = before._replace(blocks=before.blocks + 1)
    shape = bags.zh.shape[1], bags.other.shape[1]
    unchanged = pairs.association
    common_gain = unchanged.sum() - before.association.sum()
    # A word on both sides of a split is in one more block, which all of its pairs feel.
    zh_rise = pairs._replace(zh=pairs.zh + 1).association - unchanged
    other_rise = pairs._replace(other=pairs.other + 1).association - unchanged
    zh_rises = np.bincount(pairs.rows, zh_rise, shape[0])
    other_rises = np.bincount(pairs.columns, other_rise, shape[1])
    entries = csr_array((np.arange(len(unchanged)) + 1, (pairs.rows, pairs.columns)), shape=shape)
    for number in divisible:
        zh_words, zh_spans, zh_states = _states(bags.zh, blocks[number][0])
        other_words, other_spans, other_states = _states(bags.other, blocks[number][1])
        local = entries[zh_words][:, other_words].tocoo()
        which = local.data - 1
        gains = common_gain + np.add.outer(
            zh_states[_BOTH] @ zh_rises[zh_words], other_states[_BOTH] @ other_rises[other_words]
        )
        for zh_state, other_state in product(range(3), repeat=2):
            change = np.zeros(local.shape)
            change[local.row, local.col] = (
                _after_split(pairs.take(which), zh_state, other_state).association
                - unchanged[which]
                - (zh_state == _BOTH) * zh_rise[which]
                - (other_state == _BOTH) * other_rise[which]
            )
            gains += zh_states[zh_state] @ change @ other_states[other_state].T
        yield number, gains, zh_spans, other_spans


def _after_split(pairs: Cooccurrences, zh_state: int, other_state: int) -> Cooccurrences:
    states = {zh_state, other_state}
    meetings = (_OUTSIDE not in states) + (_INSIDE not in states)
    return pairs._replace(
        both=pairs.both - 1 + meetings,
        zh=pairs.zh + (zh_state == _BOTH),
        other=pairs.other + (other_state == _BOTH),
    )


def _states(
    bags: csr_array, segments: Sequence[int]
) -> tuple[np.ndarray, list[Sequence[int]], np.ndarray]:
    """Return a block's words, its spans short of the whole, and [state, span, word] as 0 or 1."""
    held = bags[list(segments)]
    words, size = np.unique(held.indices), len(segments)
    running = np.vstack([np.zeros(len(words)), np.cumsum(held[:, words].toarray(), axis=0)])
    ends = [(a, b) for a in range(size) for b in range(a + 1, size + 1) if b - a < size]
    inside = np.array([running[b] - running[a] for a, b in ends])
    states = inside == running[-1], inside == 0, (inside > 0) & (inside < running[-1])
    return words, [segments[a:b] for a, b in ends], np.array(states, float)
