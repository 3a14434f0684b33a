"""A small network that scores each sentence in the light of its document.

A first layer reads a sentence's features and cue words. A second reads that beside its neighbours,
the opening sentence and the document's mean, which is how it tells one kind of text from another.
It is plain NumPy, forwards and backwards, so a summary waits for no framework to load.
"""

from collections.abc import Callable

import numpy as np

from zh_pipeline.salience.archive import Arrays
from zh_pipeline.salience.concepts import run_starts
from zh_pipeline.salience.default.features import Features

_VIEWS = 5  # itself, previous, next, opening, mean


def initial_weights(
    n_features: int, n_cues: int, width: int, cue_width: int, rng: np.random.Generator
) -> Arrays:
    """Draw the weights of an untrained network."""

    def layer(*shape: int) -> np.ndarray:
        return rng.normal(0, shape[0] ** -0.5, shape).astype(np.float32)

    return {
        "cue_vectors": np.zeros((n_cues, cue_width), np.float32),
        "first": layer(n_features + cue_width, width),
        "first_bias": np.zeros(width, np.float32),
        "second": layer(_VIEWS * width, width),
        "second_bias": np.zeros(width, np.float32),
        "output": layer(width),
    }


def forward(
    weights: Arrays, features: Features, sizes: np.ndarray
) -> tuple[np.ndarray, Callable[[np.ndarray], Arrays]]:
    """Score the sentences of documents laid end to end, with `sizes` sentences each.

    Also returns the function that turns the gradient of the scores into that of the weights.
    """
    n, cue_vectors = len(features.dense), weights["cue_vectors"]
    starts = np.cumsum(sizes) - sizes
    owner = np.repeat(np.arange(len(sizes)), sizes)
    joined = (owner[1:] == owner[:-1])[:, None]
    share = (1 / sizes).astype(np.float32)[:, None]

    bag_scale = (np.bincount(features.cue_sentences, minlength=n) + 4.0) ** -0.5
    bag_scale = bag_scale.astype(np.float32)[:, None]
    bags = np.zeros((n, cue_vectors.shape[1]), np.float32)
    runs = np.flatnonzero(run_starts(features.cue_sentences))
    bags[features.cue_sentences[runs]] = np.add.reduceat(cue_vectors[features.cues], runs)
    inputs = np.hstack([bags * bag_scale, features.dense])
    own = np.maximum(inputs @ weights["first"] + weights["first_bias"], 0)

    views = np.zeros((n, _VIEWS, own.shape[1]), own.dtype)
    views[:, 0] = own
    views[1:, 1] = own[:-1] * joined
    views[:-1, 2] = own[1:] * joined
    views[:, 3] = own[starts][owner]
    views[:, 4] = (np.add.reduceat(own, starts) * share)[owner]
    hidden = np.maximum(views.reshape(n, -1) @ weights["second"] + weights["second_bias"], 0)

    def backward(d_scores: np.ndarray) -> Arrays:
        d_hidden = np.outer(d_scores, weights["output"]) * (hidden > 0)
        d_views = (d_hidden @ weights["second"].T).reshape(views.shape)
        d_own = d_views[:, 0] + (np.add.reduceat(d_views[:, 4], starts) * share)[owner]
        d_own[:-1] += d_views[1:, 1] * joined
        d_own[1:] += d_views[:-1, 2] * joined
        d_own[starts] += np.add.reduceat(d_views[:, 3], starts)
        d_own *= own > 0
        d_bags = d_own @ weights["first"][: bags.shape[1]].T * bag_scale
        d_cues = [
            np.bincount(features.cues, column[features.cue_sentences], len(cue_vectors))
            for column in d_bags.T
        ]
        return {
            "cue_vectors": np.stack(d_cues, axis=1, dtype=np.float32),
            "first": inputs.T @ d_own,
            "first_bias": d_own.sum(axis=0),
            "second": views.reshape(n, -1).T @ d_hidden,
            "second_bias": d_hidden.sum(axis=0),
            "output": hidden.T @ d_scores,
        }

    return hidden @ weights["output"], backward
