from math import exp, log

import numpy as np
import pytest
from pytest import approx

from zh_pipeline.errors import InputError
from zh_pipeline.salience.paper.svm import SVM, decision_values, lexical_features


def test_lexical_features(document):
    pair, unseen = log(2 / 9 * (0.6 + 0.4 * 2 / 9)), log(1 / 9)
    features = lexical_features(document("A b", "我們"))  # spaCy's stop list has "A" and "我们"
    assert features == approx(np.array([[1, 1, pair, pair / 2], [0, 1, unseen, unseen]]))


def test_decision_values():
    model = {"support": np.eye(2), "coefficients": np.array([2, -1]), "gamma": 0.5, "intercept": 1}
    assert decision_values(model, np.array([[1.0, 0.0]])) == approx([2 - exp(-1) + 1])


@pytest.mark.parametrize("groups", [("lexical", "relevance"), ("pitch",)])
def test_it_learns_a_planted_cue(groups, store, document):
    rng = np.random.default_rng(0)

    def example():
        key = rng.integers(8)
        sentences = [" ".join(rng.choice(list("abcd"), 4)) for _ in range(8)]
        sentences[key] = "X Y Z a"
        made = document(*sentences)
        made.measures["pitch"] = rng.random(8) + 2 * (np.arange(8) == key)
        return made, key

    ranker = SVM(groups)
    ranker.fit([(example()[0], ["xyz"]) for _ in range(20)], store)
    for made, key in (example() for _ in range(5)):
        assert ranker(made).argmax() == key
    with pytest.raises(InputError, match="train it on"):
        SVM(["lexical"])(made)
