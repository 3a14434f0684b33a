"""ROUGE over characters, which needs no word boundaries."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import mean

import numpy as np

from zh_pipeline.text.script import fold

_NOT_LETTERS = re.compile(r"[\W_]+")
METRICS = tuple(f"rouge_{kind}_{part}" for kind in "12l" for part in "prf")


def letters(text: str) -> str:
    """Keep the letters and digits, which are all that ROUGE and budgets count."""
    return _NOT_LETTERS.sub("", text)


def ngrams(text: str, size: int) -> Counter[str]:
    """Count the runs of `size` characters."""
    return Counter(text[start : start + size] for start in range(len(text) - size + 1))


def common_subsequence_length(first: str, second: str) -> int:
    """The length of the longest common subsequence, with a row of the table in one integer."""
    places: dict[str, int] = {}
    for place, char in enumerate(first):
        places[char] = places.get(char, 0) | 1 << place
    row = full = (1 << len(first)) - 1
    for char in second:
        matches = row & places.get(char, 0)
        row = (row + matches | row - matches) & full
    return len(first) - row.bit_count()


def _against(summary: str, reference: str) -> list[float]:
    counts = []
    for size in (1, 2):
        got, wanted = ngrams(summary, size), ngrams(reference, size)
        counts.append(((got & wanted).total(), got.total(), wanted.total()))
    counts.append((common_subsequence_length(summary, reference), len(summary), len(reference)))
    return [
        hits / total if hits else 0.0
        for hits, predicted, expected in counts
        for total in (predicted, expected, (predicted + expected) / 2)
    ]


def rouge(summary: str, references: Sequence[str]) -> dict[str, float]:
    """Precision, recall and F of ROUGE-1, -2 and -L, averaged over the references."""
    scores = [_against(letters(summary.casefold()), letters(r.casefold())) for r in references]
    return dict(zip(METRICS, map(mean, zip(*scores, strict=True)), strict=True))


def sentence_precisions(sentences: Sequence[str], references: Sequence[str]) -> np.ndarray:
    """The ROUGE-2 precision of each sentence alone: what the trainable rankers learn from."""
    wanted = [ngrams(letters(fold(reference)), 2) for reference in references]
    precisions = np.zeros(len(sentences))
    for index, sentence in enumerate(sentences):
        got = ngrams(letters(fold(sentence)), 2)
        hits = sum(
            min(got[key], bigrams[key]) for bigrams in wanted for key in got.keys() & bigrams
        )
        precisions[index] = hits and hits / (got.total() * len(wanted))
    return precisions
