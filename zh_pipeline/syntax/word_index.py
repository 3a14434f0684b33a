"""Word lists as hashes, which the encoder's features match against a text."""

from functools import cached_property

import numpy as np


class WordIndex:
    """The sorted hashes of the words and their prefixes, with a bit for each list of a word."""

    def __init__(self, keys: np.ndarray, lists: np.ndarray) -> None:
        self.keys, self.lists = keys, lists

    @classmethod
    def build(cls, *word_lists: tuple[np.ndarray, np.ndarray]) -> "WordIndex":
        """Index lists that are each given as codes end to end, and the length of each word."""
        from zh_pipeline.syntax.kernels import LONGEST_MATCH, prefix_keys

        all_keys, all_bits = [], []
        for bit, (codes, lengths) in enumerate(word_lists):
            can_match = (lengths >= 2) & (lengths <= LONGEST_MATCH)
            keys = prefix_keys(codes[can_match.repeat(lengths)], lengths[can_match])
            bits = np.zeros(len(keys), np.uint8)
            bits[lengths[can_match].cumsum() - 1] = 1 << bit
            all_keys.append(keys)
            all_bits.append(bits)
        keys, places = np.unique(np.concatenate(all_keys), return_inverse=True)
        lists = np.zeros(len(keys), np.uint8)
        np.bitwise_or.at(lists, places, np.concatenate(all_bits))
        return cls(keys, lists)

    def match(self, codes: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        """Flag the listed words around each unit of some sentences laid end to end."""
        from zh_pipeline.syntax.kernels import match_words

        return match_words(codes, lengths, self.keys, self._buckets, self.lists)

    @cached_property
    def _buckets(self) -> np.ndarray:
        counts = np.bincount(self.keys >> 16, minlength=1 << 16)
        return np.append(0, counts.cumsum()).astype(np.int32)
