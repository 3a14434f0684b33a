"""Tell letters and digits from the rest, over arrays of code points."""

from functools import cache

import numpy as np

FIRST_UNSPACED = 0x2E80  # alphabets lie below, Han and kana above
_PLANE = 0x10000


@cache
def _alphanumeric() -> np.ndarray:
    return np.char.isalnum(np.arange(_PLANE, dtype=np.uint32).view("U1"))


def is_letter(codes: np.ndarray) -> np.ndarray:
    """Flag the letters, digits and Han characters."""
    plane = codes >> 16
    return _alphanumeric()[codes * (plane == 0)] | (plane == 2) | (plane == 3)
