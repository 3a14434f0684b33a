"""A document's concepts: the pairs of neighbouring characters, and which sentences hold them.

A Latin word or a number counts as one character, so English is read in pairs of words.
"""

from collections.abc import Sequence

import numpy as np

from zh_pipeline.text.letters import FIRST_UNSPACED, is_letter
from zh_pipeline.text.units import code_points

SYMBOL_BITS = 21
FIRST_WORD_SYMBOL = 0x110000  # words are hashed to the numbers above Unicode


def pair_key(first: np.ndarray, second: np.ndarray | int) -> np.ndarray:
    """One number for each pair of symbols. Symbol 0 stands for no symbol."""
    return first.astype(np.int64, copy=False) << SYMBOL_BITS | second


def run_starts(values: np.ndarray) -> np.ndarray:
    """Mark each value that differs from the one before it."""
    starts = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return starts


def _symbols(codes: np.ndarray, lettered: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Give the symbols and their offsets. Punctuation is 0; spaces and wraps are passed over."""
    symbols = codes * lettered
    kept = codes > ord(" ")
    spelt = np.flatnonzero(lettered & (codes < FIRST_UNSPACED))
    if len(spelt):
        opens_word = run_starts(spelt - np.arange(len(spelt)))
        firsts = np.flatnonzero(opens_word)
        place = np.arange(len(spelt)) - firsts[np.cumsum(opens_word) - 1]
        hashes = np.add.reduceat((codes[spelt] + 40_503 * place) ** 3, firsts)
        symbols[spelt[firsts]] = FIRST_WORD_SYMBOL + hashes % 983_017
        kept[spelt[~opens_word]] = False
    offsets = np.flatnonzero(kept)
    return symbols[offsets], offsets


class Incidence:
    """Which sentences hold which keys: one entry for each pair, sorted by key, then sentence."""

    def __init__(self, keys: np.ndarray, sentences: np.ndarray, n_sentences: int) -> None:
        order = np.argsort(keys, kind="stable")
        keys, sentences = keys[order], sentences[order]
        new_key = run_starts(keys)
        entries = np.flatnonzero(new_key | run_starts(sentences))
        self.n_sentences = n_sentences
        self.keys = keys[new_key]
        self.sentence = sentences[entries]
        self.is_first = new_key[entries]
        self.concept = np.cumsum(self.is_first) - 1
        self.spread = np.bincount(self.concept)  # how many sentences hold each key

    def per_sentence(self, values: np.ndarray | None = None) -> np.ndarray:
        """Sum a value of each entry over each sentence, or count the entries."""
        return np.bincount(self.sentence, values, self.n_sentences).astype(float)

    def per_concept(self, values: np.ndarray) -> np.ndarray:
        """Sum a value of each entry over each key."""
        return np.bincount(self.concept, values, len(self.keys))

    def rows(self) -> list[np.ndarray]:
        """The concept numbers of each sentence."""
        ordered = self.concept[np.argsort(self.sentence, kind="stable")]
        ends = np.cumsum(np.bincount(self.sentence, minlength=self.n_sentences)).tolist()
        return [ordered[start:end] for start, end in zip([0, *ends], ends, strict=False)]


class Concepts:
    """Folded sentences as arrays of characters, symbols and bigrams."""

    def __init__(self, sentences: Sequence[str]) -> None:
        self.n_sentences = n = len(sentences)
        self.codes = code_points("".join(f"{sentence}|" for sentence in sentences)).astype(np.int64)
        self.sentence_of_code = np.repeat(np.arange(n), [len(s) + 1 for s in sentences])
        lettered = is_letter(self.codes)
        self.lengths = np.bincount(self.sentence_of_code[lettered], minlength=n)
        self.symbols, offsets = _symbols(self.codes, lettered)
        self.sentence_of_symbol = self.sentence_of_code[offsets]
        self.bigrams = self.ngrams(2)

    def ngrams(self, size: int, *, to_punctuation: bool = False) -> Incidence:
        """Index the runs of one to three symbols that cross no punctuation.

        With `to_punctuation`, a run's last place may hold a mark.
        """
        count = max(len(self.symbols) - size + 1, 0)
        keys = self.symbols[:count]
        whole = keys > 0
        for shift in range(1, size):
            following = self.symbols[shift : shift + count]
            keys = pair_key(keys, following)
            if not (to_punctuation and shift == size - 1):
                whole &= following > 0
        return Incidence(keys[whole], self.sentence_of_symbol[:count][whole], self.n_sentences)
