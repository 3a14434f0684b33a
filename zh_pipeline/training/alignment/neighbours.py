"""Ask the encoder which English words lie nearest to each Chinese word.

A dictionary gives one or two glosses where a novelist's translator has ten words to pick from.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from zh_pipeline.runtime.encoder import Encoder
from zh_pipeline.text import english
from zh_pipeline.training.alignment.dictionary import Dictionary

_ENGLISH_STEMS = 18_000
_LEAST_COUNT = 2
_NEIGHBOURS = 40
_BLOCK = 2000


def word_lists(
    dictionary: Dictionary, frequencies: Counter[str], sentences: Iterable[str]
) -> tuple[list[str], list[str]]:
    """Choose the Chinese and English words that are common enough to be worth encoding."""
    counts = dictionary.english_words.copy()
    counts.update(text[start:end] for text in sentences for start, end in english.token_spans(text))
    zh = [word for word in dictionary.glosses if frequencies[word] >= _LEAST_COUNT]
    return zh, _common_spellings(counts, _ENGLISH_STEMS)


def _common_spellings(counts: Counter[str], limit: int) -> list[str]:
    """Pick the commonest spelling of each of the commonest stems."""
    by_stem: dict[str, Counter[str]] = defaultdict(Counter)
    for word, count in counts.items():
        if word.isalpha() and word.isascii() and len(word) > 1:
            by_stem[english.stem(word)][word] += count * (3 if word.islower() else 1)
    ranked = sorted(by_stem.values(), key=lambda forms: -forms.total())
    return [forms.most_common(1)[0][0] for forms in ranked[:limit]]


def nearest_words(encoder: Encoder, zh: Sequence[str], en: Sequence[str]) -> dict[str, np.ndarray]:
    """Return each Chinese word's neighbours and cosines, and how crowded each English word is."""
    zh_vectors, en_vectors = encoder.sentences(zh), encoder.sentences(en)
    columns, cosines = [], []
    closest = np.zeros((10, len(en)), np.float32)
    for start in range(0, len(zh), _BLOCK):
        block = zh_vectors[start : start + _BLOCK] @ en_vectors.T
        columns.append(np.argpartition(-block, _NEIGHBOURS, axis=1)[:, :_NEIGHBOURS].copy())
        cosines.append(np.take_along_axis(block, columns[-1], axis=1))
        closest = np.partition(np.vstack([closest, block]), -10, axis=0)[-10:].copy()
    return {
        "zh": np.array(zh),
        "en": np.array([english.stem(word) for word in en]),
        "columns": np.vstack(columns),
        "cosines": np.vstack(cosines),
        "crowding": closest.mean(axis=0),
    }
