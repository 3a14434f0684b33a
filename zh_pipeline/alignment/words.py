"""Cut Chinese into the lexicon's words. Alignment needs no parser, so it starts quickly."""

import math
import re
from collections.abc import Mapping

from zh_pipeline.alignment.numerals import NUMERAL
from zh_pipeline.text.patterns import HAN

_LONGEST_WORD = 12
_RUN = re.compile(
    rf"(\d+(?:[.,]\d+)*[百千万亿]*)|([{HAN}]+)|(?:[^\W\d_{HAN}]|[\u0300-\u036f])+|[…—]+|\S"
)
_WORD_PENALTY = 3.0  # a listed word beats its characters even when the counts have missed it
_NUMERAL_COST = 14.0
_UNKNOWN_COST = 22.0
_WORD = re.compile(f"[{HAN}]{{1,{_LONGEST_WORD}}}")


def is_word(folded: str) -> bool:
    """Say whether the cutter could take this text as one listed word."""
    return bool(_WORD.fullmatch(folded))


class WordCutter:
    """Finds the likeliest sequence of words under their frequencies."""

    def __init__(self, log_frequencies: Mapping[str, float]) -> None:
        self._log_frequencies = log_frequencies
        self._openings = {word[:3] for word in log_frequencies if len(word) > 2}

    def spans(self, folded: str) -> list[tuple[int, int]]:
        """Return the words, numbers and marks of folded text."""
        spans = []
        for match in _RUN.finditer(folded):
            if match[2] and len(match[2]) > 1:
                start = match.start()
                for length in self.lengths(match[2]):
                    spans.append((start, start + length))
                    start += length
            else:
                spans.append(match.span())
        return spans

    def lengths(self, run: str) -> list[int]:
        """Return the length of each word in a run of Han characters."""
        lookup, size = self._log_frequencies.get, len(run)
        numeral_ends = {match.start(): match.end() for match in NUMERAL.finditer(run)}
        scores, steps = [0.0] * (size + 1), [1] * size
        for start in range(size - 1, -1, -1):
            best = lookup(run[start], -_UNKNOWN_COST) + scores[start + 1]
            reach = _LONGEST_WORD if run[start : start + 3] in self._openings else 2
            for end in range(start + 2, min(start + reach, size) + 1):
                score = lookup(run[start:end], -math.inf) + scores[end]
                if score > best:
                    best, steps[start] = score, end - start
            if (end := numeral_ends.get(start, 0)) and scores[end] - _NUMERAL_COST > best:
                best, steps[start] = scores[end] - _NUMERAL_COST, end - start
            scores[start] = best - _WORD_PENALTY
        lengths, start = [], 0
        while start < size:
            lengths.append(steps[start])
            start += steps[start]
        return lengths
