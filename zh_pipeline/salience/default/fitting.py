"""Train the default ranker's network on documents and their summaries."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from zh_pipeline.salience.archive import Arrays
from zh_pipeline.salience.default.features import Features, describe
from zh_pipeline.salience.default.network import forward
from zh_pipeline.salience.default.vocabulary import Vocabulary
from zh_pipeline.salience.document import Document
from zh_pipeline.salience.fitness import fit_sentences
from zh_pipeline.salience.rouge import sentence_precisions

BATCH_SIZE = 16
LEARNING_RATE = 4e-3
CUE_DROPOUT = 0.3
WEIGHT_DECAY = 0.1
CUE_DECAY = 0.5
SHARPNESS = 2.0


class Lesson(NamedTuple):
    """One document's features, with each sentence's length weight and share of the credit."""

    features: Features
    exposure: np.ndarray
    target: np.ndarray


def make_lesson(
    document: Document, references: Sequence[str], vocabulary: Vocabulary
) -> Lesson | None:
    """Credit sentences by how much of each the references hold; None if there is no choice."""
    chosen = fit_sentences(document)
    precisions = sentence_precisions(document.sentences, references)[chosen]
    if len(chosen) < 2 or not precisions.any():
        return None
    exposure = document.concepts.lengths[chosen].clip(max=60).astype(np.float32)
    credit = precisions**SHARPNESS * exposure
    return Lesson(describe(document, chosen, vocabulary), exposure, credit / credit.sum())


def _gradients(weights: Arrays, batch: Sequence[Lesson], rng: np.random.Generator) -> Arrays:
    """Differentiate the cross-entropy between a softmax over each document and its credit."""
    sizes = np.array([len(lesson.target) for lesson in batch])
    starts = np.cumsum(sizes) - sizes
    dense, rows, cues = zip(*(lesson.features for lesson in batch), strict=True)
    all_rows = np.concatenate([row + start for row, start in zip(rows, starts, strict=True)])
    kept = rng.random(len(all_rows)) >= CUE_DROPOUT * 2 * rng.random()
    features = Features(np.vstack(dense), all_rows[kept], np.concatenate(cues)[kept])
    scores, backward = forward(weights, features, sizes)
    odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes))
    odds *= np.concatenate([lesson.exposure for lesson in batch])
    shares = odds / np.repeat(np.add.reduceat(odds, starts), sizes)
    target = np.concatenate([lesson.target for lesson in batch])
    return backward(((shares - target) / len(batch)).astype(np.float32))


def train(
    weights: Arrays, lessons: Sequence[Lesson], epochs: int, rng: np.random.Generator
) -> Arrays:
    """Give the weights after AdamW with a rate that falls to zero."""
    from thinc.api import Adam

    weights = {name: array.copy() for name, array in weights.items()}
    order = np.concatenate([rng.permutation(len(lessons)) for _ in range(epochs)])
    optimizer = Adam(LEARNING_RATE, use_averages=False)
    for start in range(0, len(order), BATCH_SIZE):
        optimizer.learn_rate = rate = LEARNING_RATE * (1 - start / len(order))
        batch = [lessons[index] for index in order[start : start + BATCH_SIZE]]
        for name, gradient in _gradients(weights, batch, rng).items():
            decay = CUE_DECAY if name == "cue_vectors" else WEIGHT_DECAY
            weights[name], _ = optimizer((0, name), weights[name] * (1 - rate * decay), gradient)
    return weights
