"""What the default ranker knows of the language before it sees a summary."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from zh_pipeline.salience.archive import Arrays
from zh_pipeline.salience.store import Store

VOCABULARY = "characters"


@dataclass(frozen=True)
class Vocabulary:
    """Sorted keys of characters and bigrams, with their weights and cue numbers.

    `rarity` runs from 0 (everywhere) to 1, and `spokenness` from 0 to 1 (found only in talk).
    `cues` numbers the everyday words whose effect the network learns, and is 0 elsewhere: no name
    or title is among them. The last row stands for every key that is not listed.
    """

    keys: np.ndarray
    rarity: np.ndarray
    spokenness: np.ndarray
    cues: np.ndarray

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        """Undo `to_arrays`."""
        rarity, spokenness = (arrays[name].astype(np.float32) for name in ("rarity", "spokenness"))
        return cls(np.cumsum(arrays["key_steps"]), rarity, spokenness, arrays["cues"])

    def to_arrays(self) -> Arrays:
        """Give arrays that compress well."""
        return {
            "key_steps": np.diff(self.keys, prepend=0),
            "rarity": self.rarity.astype(np.float16),
            "spokenness": self.spokenness.astype(np.float16),
            "cues": self.cues,
        }

    def rows(self, keys: np.ndarray) -> np.ndarray:
        """Find the row of each key."""
        rows = np.searchsorted(self.keys[:-1], keys)
        return np.where(self.keys[rows] == keys, rows, len(self.keys) - 1)

    @property
    def n_cues(self) -> int:
        """The size of a table with a row for each cue number."""
        return int(self.cues.max()) + 1


def vocabulary_of(store: Store) -> Vocabulary:
    """Load a store's vocabulary."""
    return store.get(VOCABULARY, Vocabulary.from_arrays)
