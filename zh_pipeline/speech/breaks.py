"""Where a writer would have put a comma or a stop in text that has neither.

The model is a logistic regression over the characters on both sides of each gap.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from zh_pipeline.text.letters import FIRST_UNSPACED, is_letter
from zh_pipeline.text.script import fold
from zh_pipeline.text.units import code_points

MODEL = Path(__file__).parents[1] / "models" / "speech" / "breaks.npy"
TABLE_BITS = 19
STEP = 1 / 24  # the weight that 1 stands for in the 8-bit table
COMMA, STOP = 1, 2
# The characters of each feature, by place: -1 is just before the gap, and 0 just after it.
_TEMPLATES = (
    *((place,) for place in range(-3, 3)),
    *((place, place + 1) for place in range(-3, 2)),
    *((place, place + 1, place + 2) for place in range(-3, 1)),
)
_REACH = 3
_MIXER = np.uint32(0x9E3779B1)
_CHUNK = 1 << 16


class Gaps(NamedTuple):
    """The offset of each letter that may open a clause, and what is likely to stand before it."""

    offsets: np.ndarray
    letters_before: np.ndarray
    chances: np.ndarray  # a row a gap: of no mark, a comma, and a stop
    letters: int


def symbols_of(text: str) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Give the characters, words and numbers of a text: symbols, offsets, and letters before."""
    codes = code_points(fold(text))
    offsets = np.flatnonzero(is_letter(codes))
    symbols = codes[offsets]
    spelt = symbols < FIRST_UNSPACED
    opens = np.ones(len(offsets), bool)
    spaces = np.cumsum(codes <= ord(" "))[offsets]
    in_word = (np.diff(offsets) <= 3) & (np.diff(spaces) == 0)  # over a point, hyphen or accent
    opens[1:] = ~(spelt[1:] & spelt[:-1] & in_word)
    symbols = np.where(spelt, 1 + (symbols > ord("9")), symbols)
    return symbols[opens].astype(np.uint32), offsets[opens], np.flatnonzero(opens)


def padded(symbols: np.ndarray) -> np.ndarray:
    """Add the margins that `feature_rows` reads."""
    return np.pad(symbols, _REACH)


def feature_rows(padded_symbols: np.ndarray, gaps: np.ndarray) -> np.ndarray:
    """Give the table's row for each feature (first axis) of each gap."""
    near = {place: padded_symbols[gaps + _REACH + place] for place in range(-_REACH, _REACH)}
    rows = np.empty((len(_TEMPLATES), len(gaps)), np.uint32)
    for number, places in enumerate(_TEMPLATES):
        rows[number] = number + 1
        for place in places:
            rows[number] = (rows[number] * _MIXER ^ near[place]) * _MIXER
    return rows >> (32 - TABLE_BITS)


def chances_of(scores: np.ndarray) -> np.ndarray:
    """Turn the scores of a comma and of a stop into the chances of no mark and of those two."""
    odds = np.exp(np.pad(scores, ((0, 0), (1, 0))))
    return odds / odds.sum(axis=1, keepdims=True)


@cache
def _table() -> np.ndarray:
    return np.load(MODEL, allow_pickle=False)


def find_gaps(text: str) -> Gaps:
    """Judge each gap of a text from its letters alone."""
    symbols, offsets, letters_before = symbols_of(text)
    window, chances = padded(symbols), np.empty((len(symbols), 3), np.float32)
    for start in range(0, len(symbols), _CHUNK):
        gaps = np.arange(start, min(start + _CHUNK, len(symbols)))
        scores = _table().take(feature_rows(window, gaps), axis=0).sum(axis=0, dtype=np.int16)
        chances[gaps] = chances_of(STEP * scores)
    return Gaps(offsets, letters_before, chances, int(is_letter(code_points(text)).sum()))
