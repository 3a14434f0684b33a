import numpy as np

from zh_pipeline.syntax.targets import Targets


def test_gradient_equals_finite_differences():
    rng = np.random.default_rng(0)
    targets, scores = Targets.best_guesses(rng.normal(size=(4, 5))), rng.normal(size=(4, 5))
    loss, gradient = targets.loss(scores, 0.5)
    for cell in np.ndindex(scores.shape):
        nudged = scores.copy()
        nudged[cell] += 1e-6
        assert abs((targets.loss(nudged, 0.5)[0] - loss) / 1e-6 - gradient[cell]) < 1e-4


def test_unannotated_items_teach_nothing():
    targets = Targets.gold(np.array([1, -1]), np.array([True, False]))
    _, gradient = targets.loss(np.zeros((2, 3)), 1.0)
    assert gradient[0, 1] < 0
    assert not gradient[1].any()


def test_guesses_stay_within_fewer_classes_than_are_kept():
    guesses = Targets.best_guesses(np.array([[0.0, 1.0]]))
    assert guesses.classes.tolist() == [[1, 0, 1]]
    assert guesses.weights[0, 2] == 0
