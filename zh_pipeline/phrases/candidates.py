"""Phrase pairs that are put to a classifier."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from zh_pipeline.phrases.sentence import Sentence

if TYPE_CHECKING:
    from zh_pipeline.phrases.linking import Links

KINDS = ("true", "random", "boundary", "neighbour", "swapped")
"""A true pair; one from unrelated sentences; and three kinds of hard negative."""
TRUE, RANDOM, BOUNDARY, NEIGHBOUR, SWAPPED = range(len(KINDS))


@dataclass(eq=False)
class Candidates:
    """The phrase pairs proposed in one sentence pair."""

    zh: Sentence
    other: Sentence
    language: str
    spans: np.ndarray
    """Rows of Chinese start and end, then the other side's, in tokens."""
    kinds: np.ndarray | None = None
    """In labelled data, each pair's number in `KINDS`."""
    links: "Links | None" = None
    """The word links, where the miner has them already."""

    @property
    def labels(self) -> np.ndarray:
        """Whether each pair is true."""
        if self.kinds is None:
            raise ValueError("these candidates have no labels")
        return self.kinds == TRUE

    def to_plain(self) -> dict[str, Any]:
        """Give labelled candidates as data that a `DocBin` can hold."""
        return {
            "zh": self.zh.to_plain(),
            "other": self.other.to_plain(),
            "language": self.language,
            "spans": self.spans.ravel().tolist(),
            "kinds": np.asarray(self.kinds).tolist(),
        }

    @classmethod
    def from_plain(cls, plain: dict[str, Any]) -> "Candidates":
        """Undo `to_plain`."""
        zh, other = Sentence.from_plain(plain["zh"]), Sentence.from_plain(plain["other"])
        spans = np.array(plain["spans"], np.int32).reshape(-1, 4)
        return cls(zh, other, plain["language"], spans, np.array(plain["kinds"], np.int8))
