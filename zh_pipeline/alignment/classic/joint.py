"""Joint word and clause alignment (Huang and Gao 2005), and its fast form.

Word association tells where a block can be split, and smaller blocks sharpen the association.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from zh_pipeline.alignment.association import Cooccurrences, cooccurrences
from zh_pipeline.alignment.bitext import Bitext, Group
from zh_pipeline.alignment.classic.gale_church import align_by_length
from zh_pipeline.alignment.table import sparse
from zh_pipeline.alignment.tokens import content_tokens

_LARGEST_BLOCK = 40  # segments on one side
_STAND_IN_BLOCK = 8


class Bags(NamedTuple):
    """Which words each segment holds, on both sides."""

    zh: csr_array
    other: csr_array

    def cooccurrences(self, blocks: Sequence[Group]) -> Cooccurrences:
        """Count words over blocks of segments."""
        return cooccurrences(*(_gathered(blocks, side, bags) for side, bags in enumerate(self)))


def _gathered(blocks: Sequence[Group], side: int, bags: csr_array) -> csr_array:
    members = ((row, segment, 1) for row, block in enumerate(blocks) for segment in block[side])
    return sparse(members, (len(blocks), bags.shape[0])) @ bags


Splitter = Callable[[Bags, Sequence[Group], Sequence[int]], Iterator[tuple[int, Group]]]
"""Given all blocks and the numbers of those to try, yields a number and the part to take out."""


def align_jointly(bitexts: Sequence[Bitext], splitter: Splitter) -> list[list[Group]]:
    """Align several pairs of documents at once, since each lends its counts to the others."""
    if not bitexts:
        return []
    zh_offsets = np.cumsum([0, *(len(bitext.zh) for bitext in bitexts)]).tolist()
    other_offsets = np.cumsum([0, *(len(bitext.other) for bitext in bitexts)]).tolist()
    blocks: list[Group] = [
        ([n + zh_offset for n in zh], [n + other_offset for n in other])
        for bitext, zh_offset, other_offset in zip(bitexts, zh_offsets, other_offsets, strict=False)
        for zh, other in first_blocks(bitext)
    ]
    zh_tokens, other_tokens = content_tokens(
        chain.from_iterable(bitext.zh for bitext in bitexts),
        chain.from_iterable(bitext.other for bitext in bitexts),
        bitexts[0].lexicon,
    )
    results: list[list[Group]] = [[] for _ in bitexts]
    for zh, other in refine(
        Bags(zh_tokens.bags().sign(), other_tokens.bags().sign()), blocks, splitter
    ):
        owner = np.searchsorted(zh_offsets, zh[0], "right") - 1
        zh_offset, other_offset = zh_offsets[owner], other_offsets[owner]
        results[owner].append(([n - zh_offset for n in zh], [n - other_offset for n in other]))
    return results


def first_blocks(bitext: Bitext) -> list[Group]:
    """Pair the paragraphs. Where they do not pair up, runs of beads by length stand in for them."""
    zh = [range(*ends) for ends in pairwise([0, *bitext.zh_paragraphs, len(bitext.zh)])]
    other = [range(*ends) for ends in pairwise([0, *bitext.other_paragraphs, len(bitext.other)])]
    if len(zh) == len(other) and max(map(len, zh + other)) <= _LARGEST_BLOCK:
        return list(zip(zh, other, strict=True))
    beads = align_by_length(*bitext.lengths)
    runs = (beads[n : n + _STAND_IN_BLOCK] for n in range(0, len(beads), _STAND_IN_BLOCK))
    blocks = [([n for a, _ in run for n in a], [n for _, b in run for n in b]) for run in runs]
    return [block for block in blocks if all(block)]


def refine(bags: Bags, blocks: Sequence[Group], splitter: Splitter) -> list[Group]:
    """Split blocks until their number stops changing. What a split leaves stays one block."""
    blocks = list(blocks)
    while True:
        divisible = [n for n, block in enumerate(blocks) if min(map(len, block)) > 1]
        splits = list(splitter(bags, blocks, divisible)) if divisible else []
        if not splits:
            return blocks
        for number, part in splits:
            zh, other = blocks[number]
            blocks[number] = (
                [n for n in zh if n not in part[0]],
                [n for n in other if n not in part[1]],
            )
            blocks.append(part)


def strongest_pairs(
    bags: Bags, blocks: Sequence[Group], divisible: Sequence[int]
) -> Iterator[tuple[int, Group]]:
    """From each block, take the pair of segments whose words are most associated."""
    pairs = bags.cooccurrences(blocks).significant()
    shape = bags.zh.shape[1], bags.other.shape[1]
    pull = bags.zh @ csr_array((pairs.information, (pairs.rows, pairs.columns)), shape=shape)
    for number in divisible:
        zh, other = blocks[number]
        scores = (pull[list(zh)] @ bags.other[list(other)].T).toarray()
        if scores.max() > 0:
            row, column = np.unravel_index(scores.argmax(), scores.shape)
            yield number, ([zh[row]], [other[column]])
