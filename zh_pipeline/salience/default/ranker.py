"""The default ranker: a learned score, times concept coverage, times novelty."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from zh_pipeline.errors import InputError
from zh_pipeline.salience.archive import Arrays
from zh_pipeline.salience.default.features import concept_weights, describe
from zh_pipeline.salience.default.fitting import make_lesson, train
from zh_pipeline.salience.default.network import forward, initial_weights
from zh_pipeline.salience.default.vocabulary import VOCABULARY, vocabulary_of
from zh_pipeline.salience.document import Document, Labelled
from zh_pipeline.salience.fitness import fit_sentences, stands_alone
from zh_pipeline.salience.sections import USUAL_LETTERS, find_sections
from zh_pipeline.salience.selection import discount_covered
from zh_pipeline.salience.store import Store

NETWORK = "network"
CONFIDENCE = 0.7  # the network's say beside coverage, which holds in genres that it has not met
LENGTH_PREFERENCE = 0.9
FULL_LENGTH = 120  # letters; a longer sentence is not preferred for it
DEPENDENCE_PENALTY = 0.7
_WIDTH, _CUE_WIDTH = 32, 8


@dataclass(frozen=True)
class DefaultRanker:
    """The learned ranker. Training starts from the bundled weights unless `from_scratch`.

    Left to itself, training takes 4 epochs on a large set and up to 20 on a small one.
    """

    epochs: int | None = None
    from_scratch: bool = False
    seed: int = 0

    def __call__(self, document: Document) -> np.ndarray:
        """Give each sentence its gain at the moment that greedy selection takes it."""
        bigrams, lengths = document.concepts.bigrams, document.concepts.lengths
        weights = concept_weights(bigrams, vocabulary_of(document.store))
        coverage = (bigrams.per_sentence(weights[bigrams.concept]) + 0.1) / (lengths + 5)
        values = coverage * lengths.clip(max=FULL_LENGTH) ** LENGTH_PREFERENCE
        for source in document.sources:
            values[source] *= _odds_by_section(document.part(source))
        return np.where(values > 0, discount_covered(values, bigrams, weights), -np.inf)

    def fit(self, examples: Iterable[Labelled], store: Store) -> None:
        """Train the network, and keep it in `store`."""
        vocabulary, rng = vocabulary_of(store), np.random.default_rng(self.seed)
        lessons = [lesson for example in examples if (lesson := make_lesson(*example, vocabulary))]
        if not lessons:
            raise InputError("no document has two sentences and shares any words with its summary")
        if self.from_scratch:
            n_features = lessons[0].features.dense.shape[1]
            weights = initial_weights(n_features, vocabulary.n_cues, _WIDTH, _CUE_WIDTH, rng)
        else:
            weights = _weights_of(store)
        epochs = self.epochs or min(max(4_000 // len(lessons), 4), 20)
        store.put(NETWORK, train(weights, lessons, epochs, rng))
        store.put(VOCABULARY, vocabulary.to_arrays())  # the weights mean nothing with another


def _weights_of(store: Store) -> Arrays:
    return store.get(NETWORK, dict)


def _odds_by_section(document: Document) -> np.ndarray:
    """Judge a long source both as a whole and topic by topic, so that each topic is heard."""
    odds = _learned_odds(document)
    if document.concepts.lengths.sum() > 2 * USUAL_LETTERS:
        for section in find_sections(document):
            rows = slice(section.start, section.stop)
            if (own := _learned_odds(document.part(rows))).any():
                odds[rows] = np.sqrt(odds[rows] * own / own[own > 0].mean())
        odds /= odds.max() or 1
    return odds


def _learned_odds(document: Document) -> np.ndarray:
    """Score one source's sentences against its best; those unfit for a summary get 0."""
    odds, chosen = np.zeros(len(document)), fit_sentences(document)
    if len(chosen):
        features = describe(document, chosen, vocabulary_of(document.store))
        scores, _ = forward(_weights_of(document.store), features, np.array([len(chosen)]))
        leans = [not stands_alone(document.folded[i]) for i in chosen.tolist()]
        odds[chosen] = np.exp(CONFIDENCE * (scores - scores.max()).astype(float))
        odds[chosen[leans]] *= DEPENDENCE_PENALTY
    return odds
