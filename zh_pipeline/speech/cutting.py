"""Cut text that has no stops into sentences."""

import math
from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from zh_pipeline.speech.breaks import COMMA, STOP, find_gaps
from zh_pipeline.text.letters import FIRST_UNSPACED
from zh_pipeline.text.sentences import grapheme_end
from zh_pipeline.text.units import code_points

USUAL_LETTERS = 22  # since stops are unlikely, sentences come out twice this long, as real ones are
MOST_LETTERS = 120
_SPREAD = 0.6  # of the logarithm of a sentence's length
_SURE = 0.02  # what a comma, a space or a cue's end leaves of the chance that there is no break
_INSIDE_A_CUE = -3.0
_AFTER_A_COMMA = -2.0  # at a cue's end, where the writer could have left the comma out
_LEAST_GAIN = -4.0
_STRETCH = 12  # symbols; the best gap of each is a candidate, however poor
_OPENERS = "「『“‘（(《〈【["


def sentence_cuts(text: str, cues: Mapping[int, float] | None = None) -> list[int]:
    """Give the offsets at which sentences open.

    `cues` has the offset at which each cue opens, with the log-odds that a sentence
    ends there, words aside.
    """
    gaps = find_gaps(text)
    if gaps.letters <= USUAL_LETTERS or len(gaps.offsets) < 2:
        return []
    codes = code_points(text)
    before = codes[gaps.offsets - 1]
    between_han = np.minimum(codes[gaps.offsets], codes[gaps.offsets - 2]) >= FIRST_UNSPACED
    is_marked = np.isin(before, code_points("，,；;")) | (before == ord(" ")) & between_han
    bonus = np.zeros(len(before))
    if cues is not None:
        at = np.searchsorted(gaps.offsets, list(cues)).clip(max=len(before) - 1)
        bonus[:] = _INSIDE_A_CUE
        bonus[at] = [g + _AFTER_A_COMMA * (text[o - 1] in "，,、：:") for o, g in cues.items()]
        is_marked[at] = True
    no_stop = gaps.chances[:, COMMA] + gaps.chances[:, 0] * np.where(is_marked, _SURE, 1)
    gains = np.log((gaps.chances[:, STOP] + 1e-9) / (no_stop + 1e-9)) + bonus
    is_candidate = gains > _LEAST_GAIN
    stretches = np.pad(gains, (0, -len(gains) % _STRETCH), constant_values=-np.inf)
    is_candidate[
        stretches.reshape(-1, _STRETCH).argmax(axis=1) + np.arange(0, len(gains), _STRETCH)
    ] = True
    kept = np.flatnonzero(is_candidate[1:]) + 1
    cuts = best_cuts(gaps.letters_before[kept].tolist(), gains[kept].tolist(), gaps.letters)
    offsets = gaps.offsets[kept[cuts]].tolist()
    return [grapheme_end(text, offset - (text[offset - 1] in _OPENERS)) for offset in offsets]


@cache
def _length_score(letters: int) -> float:
    return -((math.log(max(letters, 1) / USUAL_LETTERS) / _SPREAD) ** 2) / 2


def best_cuts(places: Sequence[int], gains: Sequence[float], letters: int) -> list[int]:
    """Choose among rising places the cuts with the most gain and the likeliest lengths.

    Gives their indices. No piece passes `MOST_LETTERS` unless it holds no place to cut.
    """
    edges, totals, previous = [0, *places, letters], [0.0], [0]
    earliest = 0
    for index, gain in enumerate([*gains, 0.0], 1):
        end = edges[index]
        while earliest < index - 1 and end - edges[earliest] > MOST_LETTERS:
            earliest += 1
        total, start = max(
            (totals[start] + _length_score(end - edges[start]), start)
            for start in range(earliest, index)
        )
        totals.append(total + gain)
        previous.append(start)
    cuts = [previous[-1]]
    while cuts[-1]:
        cuts.append(previous[cuts[-1]])
    return [cut - 1 for cut in reversed(cuts[:-1])]
