"""An interpolated Kneser-Ney trigram model."""

import math
from collections import Counter
from collections.abc import Iterable

from zh_pipeline.phrases.results import Words

START, END = "<s>", "</s>"
_DISCOUNT = 0.8


class LanguageModel:
    """Gives the probability of a word after two others."""

    def __init__(self, sentences: Iterable[Words]) -> None:
        trigrams = Counter[Words]()
        for words in sentences:
            padded = (START, START, *words, END)
            trigrams.update(zip(padded, padded[1:], padded[2:], strict=False))
        # A shorter n-gram counts once for each word that it has been seen after.
        bigrams = Counter(gram[1:] for gram in trigrams)
        unigrams = Counter(gram[1:] for gram in bigrams)
        self._counts = {**trigrams, **bigrams, **unigrams}
        self._totals, self._kinds = Counter[Words](), Counter[Words]()
        for gram, count in self._counts.items():
            self._totals[gram[:-1]] += count
            self._kinds[gram[:-1]] += 1
        self._uniform = 1 / (len(unigrams) + 1)  # all unseen words count as one

    def probability(self, gram: Words) -> float:
        """Give the probability of the last word, after the others."""
        if not gram:
            return self._uniform
        shorter, context = self.probability(gram[1:]), gram[:-1]
        if not (total := self._totals.get(context)):
            return shorter
        seen = max(self._counts.get(gram, 0) - _DISCOUNT, 0)
        return (seen + _DISCOUNT * self._kinds[context] * shorter) / total

    def score(self, context: Words, words: Words) -> float:
        """Give the log probability of some words, after the two words of `context`."""
        run = (*context, *words)
        return sum(math.log(self.probability(run[n : n + 3])) for n in range(len(words)))
