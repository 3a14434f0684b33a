"""One side of a matched pair: its tokens and its tree, as arrays."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

TAGS = tuple(
    "X ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB".split()
)
RELATIONS = tuple(
    """
    dep syllable root acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj det
    discourse flat iobj mark nmod nsubj nummod obj obl parataxis punct xcomp
    """.split()
)
SYLLABLE = RELATIONS.index("syllable")
"""Ties each later syllable of a Vietnamese word to its first."""
LONGEST = 16
"""The most tokens in a phrase."""


@dataclass(eq=False)
class Sentence:
    """A sentence, or a few run together. A token is a word, or in Vietnamese a syllable."""

    text: str
    offsets: np.ndarray
    """Where each token starts and ends in `text`."""
    tags: np.ndarray
    """Numbers in `TAGS`."""
    relations: np.ndarray
    """Numbers in `RELATIONS`."""
    heads: np.ndarray
    """A root is its own head, and so is every token where there is no tree."""

    def __len__(self) -> int:
        return len(self.offsets)

    @cached_property
    def words(self) -> list[str]:
        """The tokens as they were written."""
        return [self.text[start:end] for start, end in self.offsets.tolist()]

    @cached_property
    def marks(self) -> np.ndarray:
        """Flags the tokens that no phrase begins or ends with."""
        is_word = (word[0].isalnum() or word[-1].isalnum() or word in "%％" for word in self.words)
        return ~np.fromiter(is_word, bool, len(self))

    @cached_property
    def constituents(self) -> np.ndarray:
        """What the tree makes of each run, by its first token and its number of tokens."""
        from zh_pipeline.phrases.constituents import constituents  # late, as it imports numba

        is_case, is_conjunction = (self.relations == RELATIONS.index(r) for r in ("case", "cc"))
        loose = self.marks | is_conjunction
        return constituents(self.heads, self.relations == SYLLABLE, is_case, loose, LONGEST)

    def spelled(self, canonical: Callable[[str], str]) -> list[str]:
        """Give the tokens in one spelling, however they were typed."""
        return self.words if canonical(self.text) == self.text else list(map(canonical, self.words))

    def bounds(self, start: int, end: int) -> tuple[int, int]:
        """Give the character offsets of a run of tokens."""
        return int(self.offsets[start, 0]), int(self.offsets[end - 1, 1])

    def phrase(self, start: int, end: int) -> str:
        """Give the text of a run of tokens."""
        return self.text[slice(*self.bounds(start, end))]

    def to_plain(self) -> dict[str, Any]:
        """Give data that a `DocBin` can hold."""
        columns = np.column_stack([self.offsets, self.tags, self.relations, self.heads])
        return {"text": self.text, "tokens": columns.ravel().tolist()}

    @classmethod
    def from_plain(cls, plain: dict[str, Any]) -> "Sentence":
        """Undo `to_plain`."""
        return cls.of_columns(plain["text"], np.array(plain["tokens"]).reshape(-1, 5))

    @classmethod
    def of_columns(cls, text: str, columns: np.ndarray) -> "Sentence":
        """Take a row of start, end, tag, relation and head for each token."""
        tags, relations, heads = np.ascontiguousarray(columns[:, 2:].T, np.int32)
        return cls(text, columns[:, :2].astype(np.int32), tags, relations, heads)
