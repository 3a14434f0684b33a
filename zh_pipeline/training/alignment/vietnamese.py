"""Build the Vietnamese lexicon from dictionaries, parallel text and the English lexicon."""

import math
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array, diags_array

from zh_pipeline.alignment.languages import VIETNAMESE
from zh_pipeline.alignment.learning import Evidence, sentence_evidence
from zh_pipeline.alignment.lexicon import Lexicon, bundled_lexicon
from zh_pipeline.alignment.table import UNSEEN_FREQUENCY, sparse
from zh_pipeline.alignment.tokens import other_words
from zh_pipeline.text import vietnamese
from zh_pipeline.training.alignment.bitext import read_rows
from zh_pipeline.training.alignment.dictionary import read_names
from zh_pipeline.training.alignment.lexicon import final_lexicon, normalized, pruned
from zh_pipeline.training.alignment.vietnamese_dictionary import (
    read_compounds,
    read_glosses,
    read_loan_readings,
)

Pairs = Sequence[tuple[str, str]]

_ALT = {"train": "bitext/alt/train.zh-vi.tsv.xz", "test": "bitext/alt/test.zh-vi.tsv"}
_BIBLE = "bitext/bible/zh-vi.tsv.xz"
_EVERYDAY = ("bitext/tatoeba/zh-vi.tsv", "bitext/xcopa/zh-vi.tsv")
_VERSES = 12_000
_NAME_WEIGHT = 0.7  # against 1 for an entry of the Vietnamese dictionaries
_PIVOT_SHARE = 0.4
_PIVOT_KEPT, _LEAST_PIVOT = 12, 0.012
_MEANINGS_KEPT, _LEAST_MEANING = 100, 0.002
_LEAST_COHESION = 1.0


def read_alt(corpora: Path, split: str = "train") -> list[tuple[str, str]]:
    """Return the pairs of ALT's `train` or `test` file, in order."""
    return _read_pairs(corpora / _ALT[split])


def _read_pairs(path: Path) -> list[tuple[str, str]]:
    return [(row[0], row[1]) for row in read_rows(path)]


def build_lexicon(corpora: Path, alt_pairs: Pairs) -> Lexicon:
    """Build a lexicon that has seen nothing of ALT but `alt_pairs`."""
    return LexiconBuilder(corpora).build(alt_pairs)


class LexiconBuilder:
    """Reads all sources but ALT once, for lexicons that see different parts of ALT."""

    def __init__(self, corpora: Path, english: Lexicon | None = None) -> None:
        self._english = english or bundled_lexicon("en")
        self._seed = _seed_lexicon(corpora, self._english)
        verses = _read_pairs(corpora / _BIBLE)
        random.Random(0).shuffle(verses)
        everyday = [pair for name in _EVERYDAY for pair in _read_pairs(corpora / name)]
        self._compounds, self._texts = read_compounds(corpora), [*verses[:_VERSES], *everyday]
        self._start = final_lexicon(self._with_pivot([]), [])
        self._evidence = [sentence_evidence(self._start, p) for p in (verses[:_VERSES], everyday)]

    def build(self, alt_pairs: Pairs) -> Lexicon:
        """Return the lexicon that has learned from these pairs too."""
        news = [sentence_evidence(self._start, alt_pairs)] if alt_pairs else []
        evidence = [*self._evidence, *news, *news]  # or the Bible's old senses would prevail
        lexicon = final_lexicon(self._with_pivot(evidence), evidence)
        return replace(
            lexicon,
            meanings=pruned(lexicon.meanings, _MEANINGS_KEPT, _LEAST_MEANING),
            compounds=_cohesions(self._compounds, [*self._texts, *alt_pairs]),
        )

    def _with_pivot(self, evidence: Sequence[Evidence]) -> Lexicon:
        """Give each word the translations of the words that mean the same in English.

        The Vietnamese sources know a third of the words, and few of Taiwan's: 軟體 gets phần mềm
        from 软件, by way of software.
        """
        known, english = final_lexicon(self._seed, evidence), self._english.translations.copy()
        english.resize((len(known.zh_words), english.shape[1]))
        trust = np.sqrt(known.zh_frequencies) * (np.diff(known.translations.indptr) > 0)
        for body in evidence:
            for word, count in zip(body.zh_words, body.zh_counts, strict=True):
                if word in known.zh_index:
                    trust[known.zh_index[word]] *= 1 + np.log1p(count)
        meanings = normalized(pruned(english, 6, 0.02).power(1.5))
        synonyms = normalized((diags_array(trust) @ meanings.power(2)).T.tocsr())
        by_english = pruned(synonyms @ known.translations, 20, 0.005)
        pivot = pruned(meanings @ by_english, _PIVOT_KEPT, _LEAST_PIVOT)
        own = self._seed.translations.copy()
        own.resize(pivot.shape)
        share = np.where(np.diff(own.indptr) > 0, _PIVOT_SHARE, 1.0)
        return replace(known, translations=(1 - _PIVOT_SHARE) * own + diags_array(share) @ pivot)


def _cohesions(compounds: set[str], pairs: Pairs) -> dict[str, float]:
    """Give each compound the smoothed mutual information of its syllables, unless that is low."""
    counts: Counter[str] = Counter()
    for _, text in pairs:
        keys = list(map(vietnamese.key, other_words(text, VIETNAMESE)))
        counts.update([*keys, *map(" ".join, pairwise(keys))])
    size = counts.total() / 2
    cohesions = {
        word: math.log(
            size * (counts[word] + 0.2) / math.prod(counts[s] + 20 for s in word.split())
        )
        for word in sorted(compounds)
    }
    return {word: cohesion for word, cohesion in cohesions.items() if cohesion > _LEAST_COHESION}


def _seed_lexicon(corpora: Path, english: Lexicon) -> Lexicon:
    """Put the dictionaries' translations beside the English lexicon's words, in the same rows."""
    glosses = read_glosses(corpora)
    for word, name in read_names(corpora):  # Vietnamese spells most foreign names as English does
        for part in name:
            glosses[word][vietnamese.key(part)] += _NAME_WEIGHT / len(name)
    rows = {word: row for row, word in enumerate(dict.fromkeys([*english.zh_words, *glosses]))}
    columns: dict[str, int] = {}
    entries = [
        (rows[word], columns.setdefault(key, len(columns)), weight)
        for word, weights in glosses.items()
        for key, weight in weights.items()
    ]
    shape = len(rows), len(columns)
    frequencies = np.full(len(rows), english.zh_frequencies.min())
    frequencies[: len(english.zh_words)] = english.zh_frequencies
    return Lexicon(
        VIETNAMESE,
        list(rows),
        frequencies,
        list(columns),
        np.full(len(columns), UNSEEN_FREQUENCY),
        normalized(sparse(entries, shape)),
        csr_array(shape),
        english.readings,
        read_loan_readings(corpora),
    )
