"""Build the English lexicon from a dictionary, the encoder's neighbours and parallel text."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array, diags_array

from zh_pipeline.alignment.languages import ENGLISH
from zh_pipeline.alignment.learning import LEAST_CHANCE, Evidence, absorb
from zh_pipeline.alignment.lexicon import Lexicon
from zh_pipeline.alignment.table import sparse
from zh_pipeline.training.alignment.dictionary import Dictionary

_NEIGHBOUR_SHARE = 0.4
_NEIGHBOUR_TEMPERATURE = 0.04
_TRANSLATIONS_KEPT = 50
_MEANINGS_KEPT = 200


def seed_lexicon(
    dictionary: Dictionary, frequencies: Counter[str], neighbours: Mapping[str, np.ndarray]
) -> Lexicon:
    """Make a lexicon that has seen no running text."""
    zh_index = {word: row for row, word in enumerate(dictionary.glosses)}
    stems = [stem for glosses in dictionary.glosses.values() for stem in glosses]
    en_index = {s: n for n, s in enumerate(dict.fromkeys([*neighbours["en"].tolist(), *stems]))}
    shape = len(zh_index), len(en_index)
    glosses = sparse(
        (
            (zh_index[word], en_index[stem], weight)
            for word, weights in dictionary.glosses.items()
            for stem, weight in weights.items()
        ),
        shape,
    )
    # Some words are near to everything; each is marked down by how crowded its surroundings are.
    columns = neighbours["columns"]
    nearness = neighbours["cosines"] - neighbours["crowding"][columns] / 2
    weights = np.exp((nearness - nearness.max(axis=1, keepdims=True)) / _NEIGHBOUR_TEMPERATURE)
    rows = np.repeat([zh_index[word] for word in neighbours["zh"]], columns.shape[1])
    near = csr_array((weights.ravel(), (rows, columns.ravel())), shape=shape)
    translations = normalized(
        (1 - _NEIGHBOUR_SHARE) * normalized(glosses) + _NEIGHBOUR_SHARE * normalized(near)
    )
    counts = np.array([frequencies[word] + 2.0 for word in zh_index])
    lexicon = Lexicon(
        ENGLISH,
        list(zh_index),
        counts / counts.sum(),
        list(en_index),
        np.zeros(shape[1]),
        translations,
        csr_array(shape),
        dictionary.readings,
    )
    return _completed(lexicon, [])


def final_lexicon(seed: Lexicon, evidence: Sequence[Evidence]) -> Lexicon:
    """Mix what parallel text shows into the seed."""
    return _completed(absorb(seed, evidence), evidence)


def _completed(lexicon: Lexicon, evidence: Sequence[Evidence]) -> Lexicon:
    """Derive the characters' meanings and the other side's frequencies from the translations."""
    index, zh_frequencies = lexicon.zh_index, lexicon.zh_frequencies
    holders = sparse(
        (
            (index[char], row, zh_frequencies[row] ** 0.3 * (3 if char == word else 1 / len(word)))
            for row, word in enumerate(lexicon.zh_words)
            for char in word
            if char in index
        ),
        (len(index), len(index)),
    )
    observed = np.zeros(len(lexicon.other_words))
    for body in evidence:
        for word, count in zip(body.other_words, body.other_counts, strict=True):
            if word in lexicon.other_index:
                observed[lexicon.other_index[word]] += count / body.other_counts.sum()
    implied = zh_frequencies @ lexicon.translations
    frequencies = implied / implied.sum() + observed / max(len(evidence), 1) + 1e-8
    return replace(
        lexicon,
        other_frequencies=frequencies / frequencies.sum(),
        translations=pruned(lexicon.translations, _TRANSLATIONS_KEPT, LEAST_CHANCE),
        meanings=pruned(normalized(holders) @ lexicon.translations, _MEANINGS_KEPT, 0.0005),
    )


def normalized(table: csr_array) -> csr_array:
    """Scale each row to a sum of 1."""
    return (diags_array(1 / np.maximum(table.sum(axis=1), 1e-12)) @ table).tocsr()


def pruned(table: csr_array, most: int, least: float) -> csr_array:
    """Keep the `most` greatest values of each row, down to `least`."""
    cells = table.tocoo()
    order = np.lexsort((-cells.data, cells.row))
    ranks = np.arange(len(order)) - table.indptr[cells.row[order]]
    kept = order[(ranks < most) & (cells.data[order] >= least)]
    values = cells.data[kept].astype(np.float32)
    return csr_array((values, (cells.row[kept], cells.col[kept])), shape=table.shape)
