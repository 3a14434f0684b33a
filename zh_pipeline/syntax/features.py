"""What the encoder sees of each unit: its folded code, and the listed words around it."""

import io
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from zh_pipeline.text.script import fold
from zh_pipeline.text.units import SHAPES, code_points

N_CODES = 0x10000
N_MATCH_FEATURES = 24
_N_FOLDED = 0x20000
_EMOJI_CODE = SHAPES.index("☺") + 1
_RARE_HAN_CODE = 0xFFFD


class Features:
    """Folds codes and matches words.

    The folding is saved with the model, so that another release of OpenCC cannot change it.
    """

    def __init__(self, folding: np.ndarray, keys: np.ndarray, lists: np.ndarray) -> None:
        self._folding, self._keys, self._lists = folding, keys, lists

    @classmethod
    def build(cls, dictionary: Iterable[str] = (), corpus_words: Iterable[str] = ()) -> "Features":
        """Index two word lists: a dictionary's, and one cut as the treebank cuts words."""
        from zh_pipeline.syntax.kernels import LONGEST_MATCH, prefix_keys

        codes = [code for code in range(N_CODES) if not 0xD800 <= code <= 0xDFFF]
        folding = np.full(_N_FOLDED + 1, _EMOJI_CODE, np.int32)
        folding[codes] = code_points(fold("".join(map(chr, codes))))
        folding[folding >= N_CODES] = folding[_N_FOLDED] = _RARE_HAN_CODE

        all_keys, all_bits = [], []
        for bit, source in enumerate((dictionary, corpus_words)):
            words = [word for word in source if 2 <= len(word) <= LONGEST_MATCH]
            lengths = np.array([len(word) for word in words], np.int64)
            keys = prefix_keys(folding.take(code_points("".join(words)), mode="clip"), lengths)
            bits = np.zeros(len(keys), np.uint8)
            bits[lengths.cumsum() - 1] = 1 << bit
            all_keys.append(keys)
            all_bits.append(bits)
        keys, places = np.unique(np.concatenate(all_keys), return_inverse=True)
        lists = np.zeros(len(keys), np.uint8)
        np.bitwise_or.at(lists, places, np.concatenate(all_bits))
        return cls(folding, keys, lists)

    def fold(self, codes: np.ndarray) -> np.ndarray:
        """Map code points and shapes to the codes that the encoder knows."""
        return self._folding.take(codes, mode="clip")

    def __call__(self, codes: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, ...]:
        """Give the encoder's inputs for sentences laid end to end."""
        from zh_pipeline.syntax.kernels import match_words

        folded = self.fold(codes)
        return folded, match_words(folded, lengths, self._keys, self._buckets, self._lists), lengths

    @cached_property
    def _buckets(self) -> np.ndarray:
        counts = np.bincount(self._keys >> 16, minlength=1 << 16)
        return np.append(0, counts.cumsum()).astype(np.int32)

    def to_bytes(self) -> bytes:
        file = io.BytesIO()
        shifts = self._folding - np.arange(len(self._folding), dtype=np.int32)
        np.savez_compressed(file, shifts=shifts, keys=self._keys, lists=self._lists)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Features":
        saved = np.load(io.BytesIO(data))
        shifts = saved["shifts"]
        return cls(shifts + np.arange(len(shifts), dtype=np.int32), saved["keys"], saved["lists"])
