"""Pair documents by what they say."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, diags_array

from zh_pipeline.alignment.languages import Language, detect_language
from zh_pipeline.alignment.search.anchors import best_matches
from zh_pipeline.alignment.table import look_up
from zh_pipeline.alignment.tokens import content_tokens
from zh_pipeline.phrases.miner import Miner
from zh_pipeline.phrases.texts import cut_sentences

_RETRIEVED, _TRIED = 16, 3  # for each Chinese document
_BATCH = 5000  # cosines
_TERMS = 200  # of each, which keeps the time linear
_LEAST_CHANCE = 0.02
_LEAST_MATCHED = 0.04  # of the shorter document's sentences, so that a shared footer is not enough


def pair_documents(miner: Miner, zh: Sequence[str], others: Sequence[str]) -> list[tuple[int, int]]:
    """Give each Chinese document the most similar free one with which it shares sentences."""
    languages = [miner.language or detect_language(text) for text in others]
    options = []
    for language in dict.fromkeys(languages) if zh else ():
        places = [place for place, own in enumerate(languages) if own is language]
        similar = _similar(miner, zh, [others[place] for place in places], language)
        options += [(cosine, row, places[column]) for cosine, row, column in similar]
    pairs: dict[int, int] = {}
    taken = set()
    for _, row, column in sorted(options, key=lambda option: -option[0]):
        if row not in pairs and column not in taken:
            sides = cut_sentences(zh[row]), cut_sentences(others[column])
            if len(miner.match(*sides, languages[column])) > _LEAST_MATCHED * min(map(len, sides)):
                pairs[row] = column
                taken.add(column)
    return sorted(pairs.items())


def _similar(
    miner: Miner, zh_texts: Sequence[str], texts: Sequence[str], language: Language
) -> list[tuple[float, int, int]]:
    """Compare tf-idf vectors, the Chinese ones translated word by word."""
    lexicon = miner.lexicon_for(language)
    zh, other = content_tokens(zh_texts, texts, lexicon)
    chances = look_up(lexicon, zh, other).mixed()
    chances.data[chances.data < _LEAST_CHANCE] = 0
    chances.eliminate_zeros()
    held = other.bags()
    rarity = np.log((len(texts) + 1) / np.bincount(held.indices, minlength=held.shape[1]).clip(1))
    wanted, held = (
        _unit_rows(c.log1p() @ diags_array(rarity)) for c in (zh.bags() @ chances, held)
    )
    damping = (np.diff(held.indptr) + 20.0) ** -0.5
    rows, columns = best_matches(_heaviest(wanted), held.T.tocsr(), damping, _RETRIEVED).T
    cosines = np.zeros(len(rows))
    for first in range(0, len(rows), _BATCH):
        part = slice(first, first + _BATCH)
        cosines[part] = wanted[rows[part]].multiply(held[columns[part]]).sum(axis=1)
    order = np.lexsort((-cosines, rows))
    best = order[np.arange(len(rows)) - rows.searchsorted(rows) < _TRIED]
    return list(zip(*(part[best].tolist() for part in (cosines, rows, columns)), strict=True))


def _unit_rows(table: csr_array) -> csr_array:
    return (diags_array((table.power(2).sum(axis=1) + 1e-12) ** -0.5) @ table).tocsr()


def _heaviest(table: csr_array) -> csr_array:
    kept = table.copy()
    for weights in np.split(kept.data, kept.indptr[1:-1]):
        weights[np.argsort(-weights)[_TERMS:]] = 0
    kept.eliminate_zeros()
    return kept
