"""Sentences and their phrases as arrays of word numbers."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from zh_pipeline.alignment.languages import LANGUAGES
from zh_pipeline.alignment.tokens import zh_key
from zh_pipeline.errors import InputError
from zh_pipeline.phrases.candidates import RANDOM, TRUE, Candidates

UNKNOWN, EDGE = range(2)
"""`EDGE` stands before a phrase's first word and after its last."""
_RESERVED = ["<unknown>", "<edge>"]
_LEAST_COUNT = 2


def side_keys(candidates: Candidates, side: int) -> list[str]:
    """Fold the words of the Chinese (0) or of the translation (1)."""
    if side == 0:
        return list(map(zh_key, candidates.zh.words))
    return list(map(LANGUAGES[candidates.language].key, candidates.other.words))


def for_training(batch: Iterable[Candidates], kinds: Sequence[int] | None) -> list[Candidates]:
    """Keep the pairs of some kinds, or of all, and the sentences that have any."""
    kept = []
    for candidates in batch:
        chosen = slice(None) if kinds is None else np.isin(np.asarray(candidates.kinds), kinds)
        spans, labels = candidates.spans[chosen], np.asarray(candidates.kinds)[chosen]
        if len(spans):
            kept.append(replace(candidates, spans=spans, kinds=labels))
    return kept


def trained_kinds(hard_negatives: bool) -> Sequence[int] | None:
    """The paper's negatives are pairs that are not parallel, and none is hard."""
    return None if hard_negatives else (TRUE, RANDOM)


def check_language(batch: Iterable[Candidates], language: str) -> None:
    """Refuse a language that a classifier has not learned."""
    if others := {candidates.language for candidates in batch} - {language}:
        names = LANGUAGES[language].name, LANGUAGES[min(others)].name
        raise InputError("this phrase classifier is for {}, not {}".format(*names))


class Vocabulary:
    """The words of one side, the commonest first."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = list(words)
        self.numbers = {word: number for number, word in enumerate(words)}

    @classmethod
    def of(cls, batch: Iterable[Candidates], side: int, more: Iterable[str] = ()) -> "Vocabulary":
        """List the words that recur, and then `more`. The rest teach what unknown words mean."""
        sentences = {tuple(side_keys(candidates, side)): None for candidates in batch}
        counts = Counter(word for sentence in sentences for word in sentence)
        recurring = [word for word, count in counts.most_common() if count >= _LEAST_COUNT]
        return cls(list(dict.fromkeys([*_RESERVED, *recurring, *more])))

    def arrays(self, batch: Sequence[Candidates], side: int) -> tuple[np.ndarray, ...]:
        """Give all words end to end, each sentence's length, the distinct phrases, and each pair's.

        A phrase is a row of its sentence, its first word among all words, and its length.
        """
        sentences = [side_keys(candidates, side) for candidates in batch]
        words = [self.numbers.get(word, UNKNOWN) for sentence in sentences for word in sentence]
        lengths = np.array(list(map(len, sentences)))
        owners = np.repeat(np.arange(len(batch)), [len(candidates.spans) for candidates in batch])
        starts, ends = np.concatenate([c.spans[:, 2 * side : 2 * side + 2] for c in batch]).T
        rows = np.column_stack(
            [owners, (lengths.cumsum() - lengths)[owners] + starts, ends - starts]
        )
        phrases, of_pair = np.unique(rows, axis=0, return_inverse=True)
        return np.array(words), lengths, phrases, of_pair
