"""What the default classifier sees of a phrase pair."""

from collections.abc import Mapping

import numpy as np

from zh_pipeline.alignment.languages import LANGUAGES
from zh_pipeline.alignment.tokens import zh_key
from zh_pipeline.phrases.candidates import Candidates
from zh_pipeline.phrases.linking import Links
from zh_pipeline.phrases.measures import MEASURES, measure_side
from zh_pipeline.phrases.network import Inputs
from zh_pipeline.phrases.sentence import RELATIONS, TAGS, Sentence
from zh_pipeline.phrases.shapes import NAME, SHAPES, WEIGHTS, other_shapes, zh_shapes

_PLACES = 8  # on each side: before the phrase, its first token, its last, and after it
_FIRST_RELATION = (SHAPES + 1) * len(TAGS)
_FIRST_WORD = _FIRST_RELATION + len(RELATIONS)

NUMBERS = 2 * MEASURES + 7


def symbol_count(words: int) -> int:
    """Count the distinct symbols that `describe` can give, with so many known words."""
    return _PLACES * (_FIRST_WORD + words + 1)


def word_keys(candidates: Candidates) -> tuple[list[str], list[str]]:
    """Give both sides' tokens as the vocabulary lists them."""
    key = LANGUAGES[candidates.language].key
    return list(map(zh_key, candidates.zh.words)), list(map(key, candidates.other.words))


def describe(candidates: Candidates, links: Links, vocabulary: Mapping[str, int]) -> Inputs:
    """Measure each pair by its links and trees, and name the tokens at its four edges."""
    spans, sentences = candidates.spans, (candidates.zh, candidates.other)
    language = LANGUAGES[candidates.language]
    tables = np.stack(links[:3])
    tables[1:] = np.log1p(tables[1:]) / 6
    numbers = np.empty((len(spans), NUMBERS), np.float32)
    symbols = []
    for sentence, keys, is_zh in zip(sentences, word_keys(candidates), (True, False), strict=True):
        shapes = zh_shapes(sentence.words) if is_zh else other_shapes(sentence.words, language)
        own = spans if is_zh else spans[:, [2, 3, 0, 1]]
        numbers[:, slice(MEASURES) if is_zh else slice(MEASURES, 2 * MEASURES)] = measure_side(
            tables if is_zh else np.ascontiguousarray(tables.transpose(0, 2, 1)),
            np.ascontiguousarray(own),
            WEIGHTS[shapes],
            shapes >= NAME,
            sentence.heads,
            sentence.constituents,
        )
        by_token = _symbols(sentence, shapes, [vocabulary.get(key, -1) for key in keys])
        symbols.append(by_token[own[:, [0, 0, 1, 1]] + (-1, 0, -1, 0)])
    offsets = candidates.zh.offsets
    characters = offsets[spans[:, 1] - 1, 1] - offsets[spans[:, 0], 0]
    inner = spans[:, 2:] + (1, -1)  # the gaps next to the edges, which may offer a better cut
    numbers[:, -7:-3] = np.log1p(links.cohesion)[np.hstack([spans[:, 2:], inner])]
    numbers[:, -3] = np.log(characters) / 2
    numbers[:, -2] = np.log(characters / (spans[:, 3] - spans[:, 2]))
    numbers[:, -1] = candidates.language == "en"
    shifts = np.arange(_PLACES)[:, None] * (symbol_count(len(vocabulary)) // _PLACES)
    joined = np.concatenate(symbols, axis=1) + shifts
    return Inputs(numbers, joined.reshape(len(spans), 3 * _PLACES).astype(np.int32))


def _symbols(sentence: Sentence, shapes: np.ndarray, words: list[int]) -> np.ndarray:
    """Give each token's shape and tag, its relation, and its word. The last row is for no token."""
    symbols = np.empty((len(sentence) + 1, 3), np.int32)
    symbols[:-1, 0] = shapes * len(TAGS) + sentence.tags
    symbols[:-1, 1] = _FIRST_RELATION + sentence.relations
    symbols[:-1, 2] = np.add(words, _FIRST_WORD + 1)
    symbols[-1] = SHAPES * len(TAGS), _FIRST_RELATION, _FIRST_WORD
    return symbols
