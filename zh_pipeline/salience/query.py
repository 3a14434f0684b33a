"""How well each sentence answers a query, by characters, in either script."""

import numpy as np

from zh_pipeline.salience.concepts import FIRST_WORD_SYMBOL, Concepts, Incidence
from zh_pipeline.salience.default.vocabulary import vocabulary_of
from zh_pipeline.salience.document import Document
from zh_pipeline.text.script import fold


def relevance(document: Document, query: str) -> np.ndarray:
    """Sum the weights of the query's bigrams, words and lone characters in each sentence.

    The best sentence gets 1. All get 0 where the document holds nothing of the query.
    """
    asked = Concepts(fold(query).split())
    symbols, padded = asked.symbols, np.pad(asked.symbols, 1)
    alone = (padded[:-2] == 0) & (padded[2:] == 0)
    singles = symbols[(symbols >= FIRST_WORD_SYMBOL) | alone]
    scores = _matches(document, document.concepts.bigrams, asked.bigrams.keys)
    scores += _matches(document, document.concepts.ngrams(1), singles)
    return scores / scores.max() if scores.any() else scores


def _matches(document: Document, units: Incidence, keys: np.ndarray) -> np.ndarray:
    vocabulary = vocabulary_of(document.store)
    rows = vocabulary.rows(units.keys)
    telling = (vocabulary.rarity[rows] + 0.05) * (1.05 - vocabulary.spokenness[rows])
    weights = np.isin(units.keys, keys) * telling * np.log1p(len(document) / units.spread)
    return units.per_sentence(weights[units.concept])
