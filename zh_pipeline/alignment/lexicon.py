"""A bilingual lexicon: the chance of each translation of each Chinese word and character."""

from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from zh_pipeline.alignment import storage
from zh_pipeline.alignment.languages import LANGUAGES, Language
from zh_pipeline.alignment.words import WordCutter

_STEPS_PER_NAT = 24  # a chance is stored in one byte, as its logarithm


@dataclass(eq=False)
class Lexicon:
    """Chinese words are folded (`text.script.fold`); the other language's are its keys."""

    language: Language
    zh_words: list[str]
    zh_frequencies: np.ndarray
    other_words: list[str]
    other_frequencies: np.ndarray
    translations: csr_array
    """P(other word | Chinese word)."""
    meanings: csr_array
    """P(other word | character), over all the words that hold the character."""
    readings: dict[str, str]
    """How a character is spelled in a name."""
    loan_readings: dict[str, str] = field(default_factory=dict)
    """How a character is read in loanwords, as 经 in kinh tế: keys, separated by spaces."""
    compounds: dict[str, float] = field(default_factory=dict)
    """Where a token is a syllable: the words of two, and how strongly each holds together."""

    @cached_property
    def zh_index(self) -> dict[str, int]:
        """The row of each Chinese word."""
        return {word: row for row, word in enumerate(self.zh_words)}

    @cached_property
    def other_index(self) -> dict[str, int]:
        """The column of each word of the other language."""
        return {word: column for column, word in enumerate(self.other_words)}

    @cached_property
    def syllables(self) -> frozenset[str]:
        """All the readings."""
        return frozenset(self.readings.values())

    @cached_property
    def cutter(self) -> WordCutter:
        """Cuts Chinese into this lexicon's words."""
        logarithms = np.log(self.zh_frequencies).tolist()
        return WordCutter(dict(zip(self.zh_words, logarithms, strict=True)))

    def to_bytes(self) -> bytes:
        """Serialize the lexicon."""
        return storage.dump(
            "lexicon",
            {
                "language": self.language.code,
                "zh_words": "\n".join(self.zh_words),
                "zh_log_frequencies": np.log(self.zh_frequencies).astype(np.float16),
                "other_words": "\n".join(self.other_words),
                "other_log_frequencies": np.log(self.other_frequencies).astype(np.float16),
                "translations": _pack(self.translations),
                "meanings": _pack(self.meanings),
                "readings": self.readings,
                "loan_readings": self.loan_readings,
                "compounds": list(self.compounds),
                "cohesions": np.array(list(self.compounds.values()), np.float16),
            },
        )

    @classmethod
    def from_bytes(cls, data: bytes, name: object = "lexicon") -> "Lexicon":
        """Read what `to_bytes` wrote. `name` says in messages where it came from."""
        with storage.parsed("lexicon", data, name) as saved:
            zh_words, other_words = saved["zh_words"].split("\n"), saved["other_words"].split("\n")
            shape = len(zh_words), len(other_words)
            return cls(
                LANGUAGES[saved["language"]],
                zh_words,
                np.exp(saved["zh_log_frequencies"].astype(np.float64)),
                other_words,
                np.exp(saved["other_log_frequencies"].astype(np.float64)),
                _unpack(saved["translations"], shape),
                _unpack(saved["meanings"], shape),
                saved["readings"],
                saved.get("loan_readings", {}),
                dict(
                    zip(
                        saved.get("compounds", ()),
                        map(float, saved.get("cohesions", ())),
                        strict=True,
                    )
                ),
            )


def read_lexicon(path: Path) -> Lexicon:
    """Read a lexicon file."""
    return Lexicon.from_bytes(storage.read(path), path)


@cache
def bundled_lexicon(language: str = "en") -> Lexicon:
    """Return the lexicon that comes with the package."""
    return read_lexicon(storage.BUNDLED / f"{language}.lexicon")


def _pack(table: csr_array) -> dict[str, np.ndarray]:
    steps = np.round(-_STEPS_PER_NAT * np.log(np.maximum(table.data, 1e-9)))
    sizes = np.diff(table.indptr)
    return {
        "sizes": sizes.astype(np.min_scalar_type(sizes.max())),
        "columns": table.indices.astype(np.min_scalar_type(table.shape[1])),
        "steps": steps.clip(0, 255).astype(np.uint8),
    }


def _unpack(packed: dict[str, Any], shape: tuple[int, int]) -> csr_array:
    chances = np.exp(-np.arange(256, dtype=np.float32) / _STEPS_PER_NAT)[packed["steps"]]
    starts = np.concatenate([[0], np.cumsum(packed["sizes"])]).astype(np.int32)
    table = csr_array((chances, packed["columns"].astype(np.int32), starts), shape=shape)
    table.check_format()
    return table
