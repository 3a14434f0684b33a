"""Two lists of segments, with what the methods derive from them, and the beads that join them."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from zh_pipeline.alignment.lexicon import Lexicon
from zh_pipeline.alignment.table import Table, look_up
from zh_pipeline.alignment.tokens import Tokens, number_tokens, other_words, zh_words

_MOST_CHARACTERS = 4000  # a longer segment is judged by its two ends
_LATIN_WEIGHT = 0.4  # the length of a Latin letter or a digit, in Chinese characters

Group = tuple[Sequence[int], Sequence[int]]
"""The Chinese segments and the other segments of one bead."""


class Bead(NamedTuple):
    """Segments that translate each other. One side is empty where there is no counterpart."""

    zh: tuple[int, ...]
    other: tuple[int, ...]
    confidence: float


@dataclass(eq=False)
class Bitext:
    """A Chinese document and its translation, cut into segments."""

    zh: Sequence[str]
    other: Sequence[str]
    lexicon: Lexicon
    zh_paragraphs: Sequence[int] = ()
    """The segments that begin a paragraph, other than the first."""
    other_paragraphs: Sequence[int] = ()

    @cached_property
    def tokens(self) -> tuple[Tokens, Tokens]:
        """The words of both sides."""
        language = self.lexicon.language
        return number_tokens(
            (zh_words(_ends(text), self.lexicon) for text in self.zh),
            (other_words(_ends(text), language) for text in self.other),
            language,
        )

    @cached_property
    def table(self) -> Table:
        """What the lexicon says of these words."""
        return look_up(self.lexicon, *self.tokens)

    @cached_property
    def lengths(self) -> tuple[np.ndarray, np.ndarray]:
        """For both sides, the length of the text before each segment, and then of the whole."""
        return _running_lengths(self.zh, _LATIN_WEIGHT), _running_lengths(self.other, 1.0)


def _ends(text: str) -> str:
    half = _MOST_CHARACTERS // 2
    return text if len(text) <= _MOST_CHARACTERS else f"{text[:half]} {text[-half:]}"


def _running_lengths(segments: Sequence[str], ascii_weight: float) -> np.ndarray:
    texts = (" ".join(unicodedata.normalize("NFC", segment).split()) for segment in segments)
    lengths = [len(t) - (1 - ascii_weight) * len(t.encode("ascii", "ignore")) for t in texts]
    return np.concatenate([[0.0], np.cumsum(lengths)])
