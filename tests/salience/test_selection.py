import random

import numpy as np
import pytest

from zh_pipeline.salience.concepts import Concepts
from zh_pipeline.salience.rouge import ngrams
from zh_pipeline.salience.selection import LEAST_NOVELTY, REUSE, discount_covered, find_repeats


def random_sentences(seed):
    rng = random.Random(seed)
    return ["".join(rng.choices("天地人和", k=rng.randint(2, 12))) for _ in range(25)]


@pytest.mark.parametrize("seed", range(10))
def test_lazy_selection_matches_brute_force(seed):
    bigrams, rng = Concepts(random_sentences(seed)).bigrams, np.random.default_rng(seed)
    values, weights, rows = rng.random(25), rng.random(len(bigrams.keys)), bigrams.rows()
    left, expected = weights.copy(), {}
    while len(expected) < 25:
        gain, best = max(
            (values[i] * max(left[rows[i]].sum() / weights[rows[i]].sum(), LEAST_NOVELTY), i)
            for i in range(25)
            if i not in expected
        )
        expected[best] = gain
        left[rows[best]] *= REUSE
    gains = discount_covered(values, bigrams, weights)
    assert gains == pytest.approx([expected[i] for i in range(25)])


@pytest.mark.parametrize("seed", range(10))
def test_repeats_match_brute_force(seed):
    sentences, order = random_sentences(seed), random.Random(seed).sample(range(25), 25)
    kept, repeats = [], []
    for index in order:
        own = set(ngrams(sentences[index], 2))
        if any(5 * len(own & other) >= 4 * len(own) for other in kept):
            repeats.append(index)
        else:
            kept.append(own)
    assert find_repeats(order, Concepts(sentences)) == repeats


def test_sentences_without_bigrams_repeat_only_themselves():
    assert find_repeats([0, 1, 2, 3], Concepts(["好。", "对。", "好!", "ok"])) == [2]


def test_concepts_pass_over_wraps_but_not_punctuation():
    concepts = Concepts(["天\n地,人", "big data 𠮷", "data big", "big data"])
    assert concepts.lengths.tolist() == [3, 8, 7, 7]
    rows = [set(row.tolist()) for row in concepts.bigrams.rows()]
    assert list(map(len, rows)) == [1, 2, 1, 1]
    assert rows[3] < rows[1] and not rows[2] & rows[1]
