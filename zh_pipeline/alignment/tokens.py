"""Segments as arrays of token numbers."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np
from scipy.sparse import csr_array

from zh_pipeline.alignment.languages import Language
from zh_pipeline.alignment.lexicon import Lexicon
from zh_pipeline.text.patterns import HAN
from zh_pipeline.text.script import fold

_WRAP = re.compile(rf"(?<=[{HAN}])[ \t\r]*\n[ \t\u3000]*(?=[{HAN}])")

Spans = list[tuple[int, int]]


@dataclass(eq=False)
class Tokens:
    """The tokens of a list of segments. Tokens with the same key share a number."""

    keys: list[str]
    forms: list[str]
    """One way in which each key was written."""
    numbers: np.ndarray
    starts: np.ndarray
    """Where each segment starts in `numbers`, and where the last one ends."""

    @classmethod
    def of(cls, segments: Iterable[Sequence[str]], key: Callable[[str], str]) -> "Tokens":
        """Number the tokens of each segment."""
        by_form: dict[str, int] = {}
        written: list[int] = []
        starts = [0]
        for tokens in segments:
            written += [by_form.setdefault(token, len(by_form)) for token in tokens]
            starts.append(len(written))
        by_key: dict[str, int] = {}
        merged = [by_key.setdefault(key(form), len(by_key)) for form in by_form]
        forms = dict(zip(reversed(merged), reversed(by_form), strict=True))
        numbers = np.array(merged, np.int32)[np.array(written, np.int32)]
        return cls(list(by_key), [forms[n] for n in range(len(forms))], numbers, np.array(starts))

    def __len__(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def counts(self) -> np.ndarray:
        """How often each key occurs."""
        return np.bincount(self.numbers, minlength=len(self.keys)).astype(np.float64)

    def bags(self, firsts: np.ndarray | None = None, ends: np.ndarray | None = None) -> csr_array:
        """Count the keys of each segment, or of each run of segments from `firsts` to `ends`."""
        if firsts is None or ends is None:
            numbers, starts = self.numbers.copy(), self.starts.copy()
        else:
            sizes = self.starts[ends] - self.starts[firsts]
            starts = np.concatenate([[0], np.cumsum(sizes)])
            places = np.arange(starts[-1]) + np.repeat(self.starts[firsts] - starts[:-1], sizes)
            numbers = self.numbers[places]
        shape = len(starts) - 1, len(self.keys)
        bags = csr_array((np.ones(len(numbers), np.float32), numbers, starts), shape=shape)
        bags.sum_duplicates()
        return bags


def zh_spans(text: str, lexicon: Lexicon) -> Spans:
    """Find the words of Chinese text, even those that a line break cuts in two."""
    if "\n" not in text:
        return lexicon.cutter.spans(fold(text))
    lines = _WRAP.split(text)
    gaps = [0, *accumulate(len(gap) for gap in _WRAP.findall(text))]
    shifts = [gap for line, gap in zip(lines, gaps, strict=True) for _ in line]
    spans = lexicon.cutter.spans(fold("".join(lines)))
    return [(start + shifts[start], end + shifts[end - 1]) for start, end in spans]


def zh_words(text: str, lexicon: Lexicon) -> list[str]:
    """Cut Chinese text into words, as they were written."""
    return [text[start:end] for start, end in zh_spans(text, lexicon)]


def other_words(text: str, language: Language) -> list[str]:
    """Cut the other language's text into words, as they were written."""
    return [text[start:end] for start, end in language.token_spans(text)]


def zh_key(word: str) -> str:
    """Give the form under which the lexicon lists a Chinese word."""
    return "".join(fold(word).split())


def number_tokens(
    zh: Iterable[Sequence[str]], other: Iterable[Sequence[str]], language: Language
) -> tuple[Tokens, Tokens]:
    """Number the tokens of both sides. A token of several words has their keys, joined."""

    def other_key(written: str) -> str:
        token = language.canonical(written)
        if token.isalpha():
            return language.key(token)
        pieces = (
            [token]
            if token.startswith(("'", "’")) and len(token) < 4
            else other_words(token, language)
        )
        words = [piece for piece in pieces if piece[-1].isalnum()]
        return " ".join(map(language.key, words or pieces))

    return Tokens.of(zh, zh_key), Tokens.of(other, other_key)


def content_tokens(
    zh: Iterable[str], other: Iterable[str], lexicon: Lexicon
) -> tuple[Tokens, Tokens]:
    """Cut and number both sides' segments, leaving out the punctuation."""
    return number_tokens(
        (_without_marks(zh_words(text, lexicon)) for text in zh),
        (_without_marks(other_words(text, lexicon.language)) for text in other),
        lexicon.language,
    )


def _without_marks(tokens: list[str]) -> list[str]:
    return [token for token in tokens if token[0].isalnum()]
