"""A small phrase-based decoder: a beam search in which two neighbouring phrases may swap."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from zh_pipeline.phrases.probabilities import ScoredPhrase
from zh_pipeline.phrases.results import Words
from zh_pipeline.training.phrases.language_model import END, START, LanguageModel

Option = tuple[float, Words]

# The untuned weights of Moses, but for the swap, which it prices by distance.
_TABLE_WEIGHT, _LANGUAGE_WEIGHT, _PHRASE_BONUS = 0.2, 0.5, 0.2
_SWAP_COST = 0.6
_UNKNOWN_COST = 20.0
_OPTIONS, _SWAPPED_OPTIONS, _BEAM = 5, 2, 6


class Decoder:
    """Translates Chinese words. `word_bonus` sets how long the translations are."""

    def __init__(
        self, table: Iterable[ScoredPhrase], model: LanguageModel, word_bonus: float = 1.0
    ) -> None:
        self._fluency = lru_cache(maxsize=500_000)(model.score)
        options: dict[Words, list[Option]] = defaultdict(list)
        for (zh, other, _), scores, _ in table:
            value = _TABLE_WEIGHT * sum(map(math.log, scores)) + word_bonus * len(other)
            options[zh].append((value + _PHRASE_BONUS, other))
        self._options = {
            zh: heapq.nlargest(_OPTIONS, own, lambda option: self._value(("", ""), option))
            for zh, own in options.items()
        }
        self._longest = max(map(len, self._options), default=1)

    def translate(self, words: Words) -> Words:
        """Return the best translation that the search finds."""
        stacks: list[dict[Words, Option]] = [{} for _ in range(len(words) + 1)]
        stacks[0][START, START] = 0.0, (START, START)
        for start in range(len(words)):
            steps = list(self._steps(words, start))
            for total, output in heapq.nlargest(_BEAM, stacks[start].values()):
                for end, option in steps:
                    longer, value = output + option[1], total + self._value(output[-2:], option)
                    if value > stacks[end].get(longer[-2:], (-math.inf,))[0]:
                        stacks[end][longer[-2:]] = value, longer
        finished = stacks[-1].values()
        return max(finished, key=lambda o: o[0] + self._value(o[1][-2:], (0.0, (END,))))[1][2:]

    def _value(self, context: Words, option: Option) -> float:
        return option[0] + _LANGUAGE_WEIGHT * self._fluency(context, option[1])

    def _steps(self, words: Words, start: int) -> Iterator[tuple[int, Option]]:
        for middle, firsts in self._phrases(words, start):
            yield from ((middle, option) for option in firsts)
            can_swap = (
                middle < len(words) and words[start][0].isalnum() and words[middle][0].isalnum()
            )
            for end, seconds in self._phrases(words, middle) if can_swap else ():
                for value, first in firsts[:_SWAPPED_OPTIONS]:
                    for other_value, second in seconds[:_SWAPPED_OPTIONS]:
                        yield end, (value + other_value - _SWAP_COST, second + first)

    def _phrases(self, words: Words, start: int) -> Iterator[tuple[int, list[Option]]]:
        """An unknown word is copied if it is in figures or Latin letters, and else left out."""
        for end in range(start + 1, min(len(words), start + self._longest) + 1):
            if options := self._options.get(words[start:end]):
                yield end, options
            elif end == start + 1:
                copied = (words[start].lower(),) if words[start].isascii() else ()
                yield end, [(-_UNKNOWN_COST, copied)]
