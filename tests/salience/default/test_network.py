import numpy as np
import pytest
from pytest import approx

from zh_pipeline.salience.default.features import Features
from zh_pipeline.salience.default.network import forward, initial_weights


@pytest.fixture
def case():
    rng = np.random.default_rng(0)
    weights = {k: rng.normal(size=w.shape) for k, w in initial_weights(3, 4, 5, 2, rng).items()}
    features = Features(rng.normal(size=(6, 3)), np.array([0, 0, 2, 5]), np.array([1, 3, 1, 2]))
    return weights, features, np.array([3, 1, 2])


def test_gradients_match_finite_differences(case):
    weights, features, sizes = case
    direction = np.arange(6) - 2.0
    scores, backward = forward(weights, features, sizes)
    for name, gradient in backward(direction).items():
        for place in np.ndindex(gradient.shape):
            nudged = weights[name].copy()
            nudged[place] += 1e-3
            change = forward(weights | {name: nudged}, features, sizes)[0] - scores
            assert change @ direction / 1e-3 == approx(gradient[place], abs=0.01, rel=0.01)


def test_documents_in_a_batch_do_not_see_each_other(case):
    weights, features, sizes = case
    last = Features(features.dense[4:], np.array([1]), np.array([2]))
    assert forward(weights, last, sizes[2:])[0] == approx(forward(*case)[0][4:])
