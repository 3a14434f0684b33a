"""The chance of each link in one sentence pair, from the lexicon and the words' places."""

import numpy as np

from zh_pipeline.alignment.hmm import both_posteriors
from zh_pipeline.alignment.languages import Language
from zh_pipeline.runtime.jit import compiled

# A particle or an article seldom has a counterpart, whatever it keeps company with.
_MARK, _PARTICLE, _FUNCTION, _CONTENT = range(4)
_ZH_PARTICLES = ("的", "了", "着")
_PARTICLE_WEIGHT = 0.5
_FLOOR = 0.2  # lets position alone link two words
_FINAL_MARKS = 300.0
_STRANGER_BELOW, _STRANGERS = 30.0, 5.0  # two words that match nothing, often a name, may match
_SPILL = 0.3  # onto an unlinked neighbour, as from "crack" to "down"


def zh_kind(key: str) -> int:
    """Classify a Chinese word."""
    if not key[-1:].isalnum():
        return _MARK
    return _PARTICLE if key in _ZH_PARTICLES else _FUNCTION if len(key) == 1 else _CONTENT


def other_kind(form: str, language: Language) -> int:
    """Classify a word of the translation."""
    word = language.canonical(form).lower()
    if word in language.function_words:
        return _PARTICLE if word in language.articles else _FUNCTION
    return _CONTENT if any(map(str.isalnum, word)) else _MARK


@compiled()
def pair_evidence(
    rows: np.ndarray,
    columns: np.ndarray,
    row_starts: np.ndarray,
    keys: np.ndarray,
    ratios: np.ndarray,
    zh_kinds: np.ndarray,
    other_kinds: np.ndarray,
    by_key: np.ndarray,
) -> np.ndarray:
    """Give each pair of tokens its ratio from a sparse table. `by_key` is zeros, and is left so."""
    evidence = np.empty((len(rows), len(columns)))
    row_best, column_best = np.zeros(len(rows)), np.zeros(len(columns))
    for place, row in enumerate(rows):
        for entry in range(row_starts[row], row_starts[row + 1]):
            by_key[keys[entry]] = ratios[entry]
        for column, key in enumerate(columns):
            evidence[place, column] = by_key[key] + _FLOOR
            row_best[place] = max(row_best[place], by_key[key])
            column_best[column] = max(column_best[column], by_key[key])
        for entry in range(row_starts[row], row_starts[row + 1]):
            by_key[keys[entry]] = 0
    for place, row in enumerate(rows):
        if zh_kinds[row] == _CONTENT and row_best[place] < _STRANGER_BELOW:
            for column, key in enumerate(columns):
                if other_kinds[key] == _CONTENT and column_best[column] < _STRANGER_BELOW:
                    evidence[place, column] += _STRANGERS
    if evidence.size and zh_kinds[rows[-1]] == _MARK and other_kinds[columns[-1]] == _MARK:
        evidence[-1, -1] += _FINAL_MARKS
    return evidence


@compiled()
def link_chances(evidence: np.ndarray, zh_kinds: np.ndarray, other_kinds: np.ndarray) -> np.ndarray:
    """Average the posteriors of both directions. The kinds are those of this pair's tokens."""
    rows, columns = evidence.shape
    if not evidence.size:
        return evidence
    chances, other_way = both_posteriors(evidence)
    free = np.ones(columns)
    for row in range(rows):
        for column in range(columns):
            weight = _PARTICLE_WEIGHT if zh_kinds[row] == _PARTICLE else 1.0
            weight *= _PARTICLE_WEIGHT if other_kinds[column] == _PARTICLE else 1.0
            chances[row, column] = weight * (chances[row, column] + other_way[row, column]) / 2
            free[column] -= chances[row, column]
    spilled = chances.copy()
    for column in range(columns):
        for near in (column - 1, column + 1):
            if 0 <= near < columns and other_kinds[column] == other_kinds[near] == _CONTENT:
                for row in range(rows):
                    spilled[row, column] += _SPILL * max(free[column], 0.0) * chances[row, near]
    return spilled
