"""Guess the punctuation of sentences that have none, for the rankers to read. It is never shown."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np

from zh_pipeline.speech.breaks import find_gaps
from zh_pipeline.text.patterns import HAN

_COMMA_CHANCE = 0.4
_CHARACTERS_A_MARK = 100  # prose has a mark in every ten or twenty
_SPACE_FOR_COMMA = re.compile(rf"(?<=[{HAN}]) +(?=[{HAN}])")
_QUESTION = re.compile(r"(?:吗|[对是]吧|什么|是不是|对不对|好不好)$")


def lacks_punctuation(folded: Sequence[str]) -> bool:
    """Say whether folded sentences have next to no commas or stops."""
    text = "".join(folded)
    return sum(map(text.count, "。,.?!")) * _CHARACTERS_A_MARK < len(text)


def punctuated(folded: Sequence[str]) -> list[str]:
    """Give commas and a stop to each folded sentence that does not end with a mark."""
    gaps = find_gaps("\n".join(folded))
    commas = gaps.offsets[gaps.chances[:, 0] < 1 - _COMMA_CHANCE]
    starts = list(accumulate((len(sentence) + 1 for sentence in folded), initial=0))
    edges = pairwise(np.searchsorted(commas, starts).tolist())
    return [
        _punctuated(sentence, (commas[first:last] - start).tolist())
        for sentence, start, (first, last) in zip(folded, starts, edges, strict=False)
    ]


def _punctuated(sentence: str, commas: list[int]) -> str:
    words = sentence.rstrip()
    marked, count = _SPACE_FOR_COMMA.subn(",", words)
    if not words[-1:].isalnum():
        return marked + sentence[len(words) :]
    if not count and "," not in words:
        cuts = [0, *(at for at in commas if at and words[at - 1].isalnum()), len(words)]
        marked = ",".join(words[start:end] for start, end in pairwise(cuts))
    return marked + ("?" if _QUESTION.search(words[-3:]) else "。") + sentence[len(words) :]
