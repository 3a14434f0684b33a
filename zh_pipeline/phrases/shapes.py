"""What a token looks like, which says how surely a translation has a counterpart for it."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from zh_pipeline.alignment.languages import Language

MARK, FUNCTION, CONTENT, NAME, NUMBER = range(5)
SHAPES = 5
WEIGHTS = np.array([0.0, 0.3, 1.0, 1.0, 1.0], np.float32)
"""How much a token of each shape counts in a phrase."""


def zh_shapes(words: Iterable[str]) -> np.ndarray:
    """Classify Chinese words. Latin letters count as a name, and one character as minor."""
    return np.array([_zh_shape(word) for word in words], np.int8)


def other_shapes(words: Iterable[str], language: Language) -> np.ndarray:
    """Classify the other side's tokens. A capital makes a name."""
    return np.array([_other_shape(word, language) for word in words], np.int8)


@lru_cache(maxsize=20_000)
def _other_shape(word: str, language: Language) -> int:
    return _shape(word, language.canonical(word) in language.function_words)


@lru_cache(maxsize=20_000)
def _zh_shape(word: str) -> int:
    if word < "\u2e80" or "\uff00" <= word < "\ufff0":  # of either width
        return _shape(word.upper(), False)
    return MARK if not word[0].isalnum() else FUNCTION if len(word) == 1 else CONTENT


def _shape(word: str, is_minor: bool) -> int:
    if not word[0].isalnum():
        return MARK
    if word[0].isdigit():
        return NUMBER
    return NAME if word[0].isupper() else FUNCTION if is_minor else CONTENT
