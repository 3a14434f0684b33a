"""Join Vietnamese syllables into the lexicon's words, so that a link takes a word whole."""

from collections.abc import Mapping, Sequence

import numpy as np

from zh_pipeline.alignment.link_model import link_chances

_PAIR_POWER = 0.65  # two syllables of a word are not independent witnesses


def word_starts(keys: Sequence[str], compounds: Mapping[str, float]) -> list[int]:
    """Return where each word starts, under the pairing of syllables with the most cohesion."""
    size = len(keys)
    totals, steps = [0.0] * (size + 1), [1] * size
    for place in range(size - 2, -1, -1):
        totals[place] = totals[place + 1]
        cohesion = compounds.get(f"{keys[place]} {keys[place + 1]}")
        if cohesion and cohesion + totals[place + 2] > totals[place]:
            totals[place], steps[place] = cohesion + totals[place + 2], 2
    starts, place = [], 0
    while place < size:
        starts.append(place)
        place += steps[place]
    return starts


def word_chances(
    evidence: np.ndarray, zh_kinds: np.ndarray, kinds: np.ndarray, starts: Sequence[int]
) -> np.ndarray:
    """Do what `link_chances` does, over words, and give each syllable the chances of its word."""
    sizes = np.diff([*starts, len(kinds)])
    joined = np.multiply.reduceat(evidence, starts, axis=1) ** np.where(sizes > 1, _PAIR_POWER, 1)
    chances = link_chances(joined, zh_kinds, np.maximum.reduceat(kinds, starts))
    return np.repeat(chances, sizes, axis=1)
