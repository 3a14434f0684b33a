"""What punctuation and paragraph breaks say about where a bead ends."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from zh_pipeline.alignment.search.lattice import Extents
from zh_pipeline.text.script import fold

_OPENERS, _CLOSERS = "\"'“‘", "\"'”’"
_PAUSE = re.compile(r"[,;:!?。.…—]+")
# Curly double quotes say which way they face; the others only by what stands around them.
_QUOTE = re.compile(
    r"""(?P<opens>“|(?:(?<![\w.,!?。…—])|(?<=:))["'‘](?=\w))|”|(?<=[.,!?。…—–-])["'’]"""
)
_PRIOR_BREAKS = 4.0


class Marks(NamedTuple):
    """For each segment of one side."""

    opens_quote: np.ndarray
    closes_quote: np.ndarray
    ends_in_quotation: np.ndarray
    asks: np.ndarray
    running_pauses: np.ndarray


def find_marks(segments: Sequence[str]) -> Marks:
    """Note each segment's quotation marks, its question mark and the number of its pauses."""
    rows, quoting = [], False
    for segment in segments:
        text = fold(segment).strip() or " "
        for quote in _QUOTE.finditer(text):
            quoting = quote.lastgroup == "opens"
        asks = text.rstrip(_CLOSERS + " )").endswith("?")
        pauses = max(1, len(_PAUSE.findall(text)))
        rows.append((text[0] in _OPENERS, text[-1] in _CLOSERS, quoting, asks, pauses))
    marks = Marks(*np.array(rows, int).T)
    return marks._replace(running_pauses=np.cumsum(np.append(0, marks.running_pauses)))


def mark_features(zh: Marks, other: Marks, beads: Extents) -> dict[str, np.ndarray]:
    """Compare the marks at the edges of each bead."""
    zh_last, other_last = beads.zh_ends - 1, beads.other_ends - 1
    zh_pauses = zh.running_pauses[beads.zh_ends] - zh.running_pauses[beads.zh_firsts]
    return {
        "same_marks": (zh.opens_quote[beads.zh_firsts] & other.opens_quote[beads.other_firsts])
        + (zh.closes_quote[zh_last] & other.closes_quote[other_last])
        + (zh.asks[zh_last] & other.asks[other_last]),
        "other_marks": (zh.closes_quote[zh_last] ^ other.closes_quote[other_last])
        + (zh.ends_in_quotation[zh_last] ^ other.ends_in_quotation[other_last]),
        # A translator may make a sentence of each clause, but seldom more.
        "too_few_pauses": np.maximum(0, beads.other_ends - beads.other_firsts - zh_pauses),
    }


def paragraph_scores(
    zh_breaks: np.ndarray, other_breaks: np.ndarray, found: Extents, beads: Extents
) -> np.ndarray:
    """Score the breaks at each bead's end by how well breaks have marked the ends of `found`.

    `zh_breaks[i]` is 1 if a paragraph begins at segment i. Breaks that do not agree between the
    sides, like those after every line, come to count for nothing.
    """
    usual, inside = [], []
    for breaks, firsts, ends in (zh_breaks, *found[:2]), (other_breaks, *found[2:]):
        rate = np.clip(breaks[1:-1].mean() if len(breaks) > 2 else 0, 1e-3, 1 - 1e-3)
        running = np.cumsum(breaks)
        within = (running[ends - 1] - running[firsts]).sum() + _PRIOR_BREAKS * rate
        within /= (ends - firsts - 1).sum() + _PRIOR_BREAKS
        usual.append([1 - rate, rate])
        inside.append([1 - within, within])
    at_ends = _PRIOR_BREAKS * np.outer(usual[0], usual[1])
    np.add.at(at_ends, (zh_breaks[found.zh_ends[:-1]], other_breaks[found.other_ends[:-1]]), 1)
    scores = np.log(at_ends / at_ends.sum() / np.outer(inside[0], inside[1])).clip(-4, 4)
    is_last = (beads.zh_ends == len(zh_breaks) - 1) | (beads.other_ends == len(other_breaks) - 1)
    return scores[zh_breaks[beads.zh_ends], other_breaks[beads.other_ends]] * ~is_last
